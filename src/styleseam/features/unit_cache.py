"""Measuring each distinct unit once and, if the user asks for it, keeping the result between runs."""

import hashlib
import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from styleseam.errors import OutputError
from styleseam.progress import track

VARIABLE = "STYLESEAM_CACHE"
FILE = "units-1.sqlite"
CHUNK = 256


def measure_once(
    units: Sequence[str], measure: Callable[[list[str]], list[bytes]], *, method: str, description: str
) -> list[bytes]:
    """Give `measure`'s result for each unit. `method` must name everything else that it depends on."""
    keys = {unit: hashlib.sha256(ascii((method, unit)).encode()).digest() for unit in units}
    results: dict[str, bytes] = {}
    with _store() as store:
        for unit, key in keys.items():
            if row := store.execute("SELECT value FROM units WHERE key = ?", (key,)).fetchone():
                results[unit] = row[0]
        # Units of like length share a batch, so that little of it is padding.
        missing = sorted((unit for unit in keys if unit not in results), key=len)
        chunks = [missing[start : start + CHUNK] for start in range(0, len(missing), CHUNK)]
        for chunk in track(chunks, description) if len(chunks) > 1 else chunks:
            results.update(zip(chunk, measure(chunk), strict=True))
            rows = [(keys[unit], results[unit]) for unit in chunk]
            with store:
                store.executemany("INSERT OR REPLACE INTO units VALUES (?, ?)", rows)
    return [results[unit] for unit in units]


@contextmanager
def _store() -> Iterator[sqlite3.Connection]:
    folder = os.environ.get(VARIABLE)
    try:
        if folder:
            Path(folder).mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(Path(folder, FILE) if folder else ":memory:", timeout=600)) as store:
            store.execute("CREATE TABLE IF NOT EXISTS units (key BLOB PRIMARY KEY, value BLOB)")
            yield store
    except (sqlite3.Error, OSError) as error:
        raise OutputError("cannot-write", f"{VARIABLE}={folder}: cannot use the cache: {error}") from error
