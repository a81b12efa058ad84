"""From the paths on a command line to the documents that they stand for."""

import os
import sqlite3
import stat
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from styleseam.batch.job import Task, encodable
from styleseam.errors import OutputError
from styleseam.readers import EXTENSIONS, MAX_FILE_BYTES, load
from styleseam.reports.text import TITLE

STDIN = "-"
REPORT_SUFFIXES = {"html": ".styleseam.html", "docx": ".styleseam.docx"}

# These are someone's work, so each gets a row that says how to convert it.
_TO_CONVERT = frozenset({".doc", ".rtf", ".pages"})
_GENERATOR = b'<meta name="generator" content="styleseam'


@dataclass(frozen=True)
class Input:
    path: str
    stamp: str = ""
    """Size and time of modification, when it was found."""

    @property
    def source(self) -> str:
        return encodable(self.path)

    @property
    def location(self) -> Path:
        """The same however the path was spelled. A link to a file counts as a file of its own."""
        path = Path(self.path)
        return Path(os.path.realpath(path.parent), path.name)

    def load(self) -> Task:
        data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if self.path == STDIN else load(self.path)
        return Task(self.source, data)


class Inputs:
    """Each document once, in order. The list lives in a temporary database, so memory stays flat."""

    def __init__(self, paths: Sequence[str], *, not_documents: Iterable[str | Path | int]) -> None:
        """A folder search passes over `not_documents`, which are paths or file descriptors."""
        self.passed_over: Counter[str] = Counter()
        self._not_documents = {identity(path) for path in not_documents} - {None}
        self._db = sqlite3.connect("")
        self._db.execute("CREATE TABLE inputs (path BLOB, stamp TEXT, location BLOB UNIQUE, identity TEXT)")
        self._db.execute("CREATE INDEX by_identity ON inputs (identity)")
        try:
            for path in paths:
                for found in self._search(path) if is_folder(path) else [path]:
                    self._add(found)
        except sqlite3.Error as error:
            raise OutputError("cannot-write", f"the temporary folder: cannot write: {error}") from error

    def __iter__(self) -> Iterator[Input]:
        for path, stamp in self._db.execute("SELECT path, stamp FROM inputs ORDER BY rowid"):
            yield Input(os.fsdecode(path), stamp)

    def __len__(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM inputs").fetchone()[0])

    def holds(self, path: Path) -> bool:
        """Whether `path` is an input, under this name or any other."""
        found = self._db.execute("SELECT 1 FROM inputs WHERE identity = ?", [identity(path)])
        return found.fetchone() is not None

    def close(self) -> None:
        self._db.close()

    def _add(self, path: str) -> None:
        stamp = ""
        with suppress(OSError):
            status = Path(path).stat()
            stamp = f"{status.st_size} {status.st_mtime_ns}"
        location = b"" if path == STDIN else os.fsencode(Input(path).location)
        self._db.execute(
            "INSERT OR IGNORE INTO inputs VALUES (?, ?, ?, ?)",
            [os.fsencode(path), stamp, location, identity(0 if path == STDIN else path)],
        )

    def _search(self, top: str) -> Iterator[str]:
        folders = [Path(top)]
        while folders:
            folder = folders.pop()
            try:
                names = sorted(os.listdir(folder))  # noqa: PTH208 (names take less memory than paths)
            except OSError:
                yield str(folder)  # Loading it gives the error, in its place among the results.
                continue
            inner = []
            for path in (folder / name for name in names):
                if reason := self._reason_to_pass_over(path):
                    self.passed_over[reason] += 1
                elif is_folder(str(path)):
                    inner.append(path)
                else:
                    yield str(path)
            folders += reversed(inner)

    def _reason_to_pass_over(self, path: Path) -> str | None:
        if path.name.startswith((".", "~$")) or path.name == "__MACOSX":
            return "hidden or temporary"
        if is_folder(str(path)):
            return "linked to another folder" if path.is_symlink() else None
        if path.suffix.lower() not in EXTENSIONS | _TO_CONVERT:
            return "in a format that is not read"
        with suppress(OSError):  # A broken link or a locked file is kept, and gets an error row.
            if not stat.S_ISREG(path.stat().st_mode) and path.suffix.lower() not in _TO_CONVERT:
                return "in a format that is not read"
            if identity(path) in self._not_documents:
                return "used by this command"
            if is_report(path):
                return "written by styleseam"
        return None


def is_folder(path: str) -> bool:
    """Pages can save a document as a folder, which is still one document."""
    return path != STDIN and os.path.isdir(path) and Path(path).suffix.lower() != ".pages"  # noqa: PTH112


def is_report(path: Path) -> bool:
    if path.name.endswith(tuple(REPORT_SUFFIXES.values())):
        return True
    with path.open("rb") as file:
        start = file.read(1000)
    return start.startswith(TITLE.encode()) or _GENERATOR in start


def identity(file: str | Path | int) -> str | None:
    """The same for every name of one file on disk. None for anything else."""
    try:
        status = os.stat(file)  # noqa: PTH116 (it may be a file descriptor)
    except OSError:
        return None
    return f"{status.st_dev} {status.st_ino}" if stat.S_ISREG(status.st_mode) else None
