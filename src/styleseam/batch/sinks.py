"""Where the results of a batch go, one by one: a stream, one file, or a folder of reports."""

import os
import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from io import RawIOBase
from itertools import count
from pathlib import Path, PurePosixPath

from styleseam.batch.inputs import REPORT_SUFFIXES, Input, Inputs, is_folder, is_report
from styleseam.batch.job import Job, Outcome
from styleseam.batch.ledger import Ledger
from styleseam.errors import UsageError
from styleseam.files import atomic_file, write_text, writing
from styleseam.reports import csv
from styleseam.reports.summary import render_summary

INDEX = "index.html"

_LONGEST_NAME_BYTES = 200


def frame(job: Job, *, in_file: bool) -> tuple[bytes, bytes, bytes]:
    """What comes before the records, between two of them, and after the last."""
    if job.format == "csv":
        # Without the byte order mark, Excel misreads every name that is not ASCII.
        return csv.HEADER.encode("utf-8-sig" if in_file else "utf-8"), b"", b""
    if job.format == "json":
        return (b"", b"", b"\n") if job.alone else (b"[\n", b",\n", b"\n]\n")
    return b"", b"", b""


class Sink(ABC):
    def __init__(self, job: Job, ledger: Ledger) -> None:
        self.job = job
        self.ledger = ledger

    def recover(self) -> None:  # noqa: B027 (a stream has nothing to recover)
        """Before resuming: have the ledger forget whatever the output has lost."""

    @abstractmethod
    def add(self, item: Input, outcome: Outcome) -> None:
        """Write one result, then enter it in the ledger."""

    @abstractmethod
    def finish(self) -> None:
        """Write what follows the last result."""

    def _summary(self) -> Iterator[bytes]:
        if self.job.format == "text":
            for piece in render_summary(self.ledger.entries, self.job.false_alarm, self.job.look):
                yield piece.encode(self.job.look.encoding)


class StreamSink(Sink):
    """Standard output, a pipe or a device."""

    def __init__(self, job: Job, ledger: Ledger, write: Callable[[bytes], None]) -> None:
        super().__init__(job, ledger)
        self._write = write
        self._lead, self._between, self._closing = frame(job, in_file=False)

    def add(self, item: Input, outcome: Outcome) -> None:
        self._write(self._lead + outcome.report)
        self._lead = self._between
        self.ledger.add(item, outcome)

    def finish(self) -> None:
        self._write(self._closing)
        for piece in self._summary():
            self._write(piece)


class FileSink(Sink):
    """One file, which after every result is valid in its format and holds whole records alone."""

    def __init__(self, job: Job, ledger: Ledger, path: Path) -> None:
        super().__init__(job, ledger)
        self._path = path
        self._opening, self._between, self._closing = frame(job, in_file=True)
        self._end = 0

    def recover(self) -> None:
        with writing(self._path), self._path.open("rb") as file:
            for end, crc in self.ledger.records():
                record = file.read(end - self._end)
                if self._end + len(record) < end:
                    break
                if zlib.crc32(record) != crc:
                    raise self.ledger.cannot_resume("it has been changed since styleseam wrote it")
                self._end = end
        self.ledger.forget_records_after(self._end)

    def add(self, item: Input, outcome: Outcome) -> None:
        record = (self._between if self._end else self._opening) + outcome.report
        self._append([record])
        self._end += len(record)
        self.ledger.add(item, outcome, end=self._end, crc=zlib.crc32(record))

    def finish(self) -> None:
        self._append(self._summary())

    def _append(self, pieces: Iterator[bytes] | list[bytes]) -> None:
        """Put `pieces` after the last record, in the place of whatever is there."""
        with writing(self._path), self._path.open("ab", buffering=0) as file:
            try:
                file.truncate(self._end)
                for piece in pieces:
                    write_all(file, piece)
                write_all(file, self._closing)
            except BaseException:
                with suppress(OSError):
                    file.truncate(self._end)
                    write_all(file, self._closing if self._end else b"")
                raise


def write_all(file: RawIOBase, data: bytes) -> None:
    rest = memoryview(data)
    while rest:
        rest = rest[file.write(rest) :]


class FolderSink(Sink):
    """A report for each document, laid out as the inputs are, and an index."""

    def __init__(self, job: Job, ledger: Ledger, folder: Path, paths: Sequence[str], inputs: Inputs) -> None:
        super().__init__(job, ledger)
        self._folder = folder
        self._inputs = inputs
        tops = [Path(path).resolve() if is_folder(path) else Input(path).location.parent for path in paths]
        self._shared_parts = len(os.path.commonprefix([top.parts for top in tops]))  # noqa: RUF071
        index = folder / INDEX
        with writing(index):
            if index.exists() and (inputs.holds(index) or not is_report(index)):
                raise UsageError("output-exists", f"{index}: the index would overwrite it; choose another -o")

    def recover(self) -> None:
        with writing(self._folder):
            lost = [name for name, _ in self.ledger.reports() if name and not (self._folder / name).is_file()]
            for name in lost:
                self.ledger.forget_report(name)
            for draft in self._folder.rglob(".styleseam-*.partial"):
                if draft.is_file():
                    draft.unlink()

    def add(self, item: Input, outcome: Outcome) -> None:
        name = None if outcome.failure else self._free_name(item)
        if name:
            with atomic_file(self._folder / name) as file:
                file.write(outcome.report)
        self.ledger.add(item, outcome, report=name)

    def finish(self) -> None:
        from styleseam.reports.index import IndexRow, render_index

        rows = (replace(IndexRow(**fields), href=name) for name, fields in self.ledger.reports())
        write_text(self._folder / INDEX, render_index(rows))

    def _free_name(self, item: Input) -> str:
        *folders, name = map(_tidy, item.location.parts[max(1, self._shared_parts) :])
        # A folder named like a report or the index would stand in its way.
        folders = [
            f"{folder}_" if folder.lower().endswith((".html", ".docx")) else folder for folder in folders
        ]
        stem = PurePosixPath(*folders, name.removesuffix(f".{self.job.format}") or name)
        suffix = REPORT_SUFFIXES[self.job.format]
        names = (f"{stem}{f' ({number})' if number > 1 else ''}{suffix}" for number in count(1))
        return next(
            name
            for name in names
            if not self.ledger.has_report(name) and not self._inputs.holds(self._folder / name)
        )


def _tidy(name: str) -> str:
    """A name that any browser can link to, with room for a suffix."""
    name = "".join(char if char.isprintable() and char != "\\" else "_" for char in name)
    return name.encode()[:_LONGEST_NAME_BYTES].decode(errors="ignore")
