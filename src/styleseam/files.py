"""Writing files and folders so that none is ever seen half written."""

import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from styleseam.errors import OutputError


@contextmanager
def writing(target: Path | str) -> Iterator[None]:
    """Turn an operating-system failure inside the block into an error that names `target`."""
    try:
        yield
    except OSError as error:
        raise OutputError("cannot-write", f"{target}: cannot write: {error.strerror or error}") from error


@contextmanager
def atomic_file(path: Path) -> Iterator[BinaryIO]:
    """Open a file that takes the place of `path` only if the block succeeds."""
    with writing(path):
        if path.exists() and not path.is_file():
            # A device or a pipe, such as /dev/stdout, must be written to and never replaced.
            with path.open("wb") as file:
                yield file
            return
        path = path.resolve()
        draft = _beside(path)
        try:
            with draft.open("xb") as file:
                yield file
            if path.exists():
                shutil.copymode(path, draft)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with atomic_file(path) as file:
        file.write(text.encode())


@contextmanager
def atomic_folder(path: Path) -> Iterator[Path]:
    """Give an empty folder that takes the place of `path` only if the block succeeds."""
    with writing(path):
        path = path.resolve()
        draft, old = _beside(path), _beside(path)
        draft.mkdir()
        try:
            yield draft
            if path.exists():
                path.rename(old)
            draft.rename(path)
        finally:
            if old.exists() and not path.exists():
                old.rename(path)
            shutil.rmtree(draft, ignore_errors=True)
            shutil.rmtree(old, ignore_errors=True)


def _beside(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path.with_name(f".styleseam-{uuid.uuid4().hex[:12]}.partial")
