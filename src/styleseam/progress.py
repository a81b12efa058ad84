"""Progress of long work, on standard error."""

import time
from collections.abc import Iterable, Iterator, Sized
from typing import TypeVar

from rich.console import Console
from rich.progress import track as track_on_terminal

T = TypeVar("T")

LOG_EVERY_SECONDS = 30.0


def track(items: Iterable[T], description: str, total: int | None = None) -> Iterator[T]:
    """Yield `items` under a progress bar or, when no terminal is watching, an occasional line."""
    if total is None and isinstance(items, Sized):
        total = len(items)
    console = Console(stderr=True, markup=False, highlight=False)
    if console.is_terminal:
        yield from track_on_terminal(items, description, total, console=console, transient=True)
        return
    last = time.monotonic()
    for done, item in enumerate(items, 1):
        yield item
        if time.monotonic() - last >= LOG_EVERY_SECONDS:
            console.print(f"{description}: {done}" + (f" of {total}" if total else ""))
            last = time.monotonic()
