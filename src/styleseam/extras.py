"""Optional dependencies."""

from collections.abc import Iterator
from contextlib import contextmanager

from styleseam.errors import UsageError


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Turn a failed import inside the block into an error that says what to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise UsageError(
            "missing-extra",
            f"{purpose} needs the '{extra}' extra ({error.name} is not installed); "
            f'run pip install ".[{extra}]" in the styleseam checkout',
        ) from error
