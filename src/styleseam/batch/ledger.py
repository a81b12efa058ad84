"""The bookkeeping of a batch: an SQLite file beside the output that lists what the output holds.

A result is entered only after it has been written, so a kill in between leaves a result that the ledger
does not know, which `--resume` drops and makes again. SQLite's lock keeps two runs off one output.
"""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from styleseam.batch.inputs import Input
from styleseam.batch.job import Outcome
from styleseam.errors import OutputError, UsageError
from styleseam.reports.summary import Entry

FORMAT = 1

_AFRESH = "leave out --resume to start afresh"
_DAMAGED = (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT)
_SCHEMA = """
DROP TABLE IF EXISTS batch;
DROP TABLE IF EXISTS results;
CREATE TABLE batch (flags TEXT, release TEXT);
CREATE TABLE results (
    location BLOB UNIQUE,  -- relative to the ledger, so that a batch can be moved with its inputs
    stamp TEXT,
    source TEXT, verdict TEXT, detail TEXT, calibrated INTEGER,
    index_row TEXT,
    report TEXT COLLATE NOCASE,  -- in a folder of reports: the file
    end INTEGER, crc INTEGER  -- in one output file: where the record ends, and its CRC-32
);
CREATE INDEX by_source ON results (source);
CREATE INDEX by_report ON results (report);
"""


def ledger_path(output: Path) -> Path:
    output = Path(os.path.realpath(output))
    return output.parent / f".{output.name}.styleseam-batch"


@contextmanager
def open_ledger(output: Path | None, *, resume: bool) -> Iterator["Ledger"]:
    """Lock the ledger of `output`. With None, make one that lasts only as long as the block."""
    try:
        try:
            ledger = Ledger(output)
        except sqlite3.Error as error:
            if resume or output is None or error.sqlite_errorcode not in _DAMAGED:
                raise
            ledger_path(output).unlink()
            ledger = Ledger(output)
        with closing(ledger):
            yield ledger
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise OutputError("output-busy", f"{output}: another styleseam is writing to it") from error
        name = ledger_path(output) if output else "the temporary folder"
        if error.sqlite_errorcode in _DAMAGED:
            raise OutputError("damaged-batch", f"{name}: the bookkeeping is damaged; {_AFRESH}") from error
        raise OutputError("cannot-write", f"{name}: cannot write: {error}") from error


class Ledger:
    def __init__(self, output: Path | None) -> None:
        self._output = output
        self._path = ledger_path(output) if output else None
        self._db = sqlite3.connect(self._path or "", timeout=1)
        # Exclusive locking lets the write-ahead log work without shared memory, and so on a network drive.
        self._db.executescript(
            "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
            "BEGIN EXCLUSIVE; COMMIT;"
        )

    def holds_batch(self) -> bool:
        return self._format() != 0

    def begin(self, flags: dict[str, Any], release: str) -> None:
        """Forget any earlier batch."""
        with self._db:
            self._db.executescript(f"BEGIN; {_SCHEMA} PRAGMA user_version = {FORMAT};")
            self._db.execute("INSERT INTO batch VALUES (?, ?)", [json.dumps(flags), release])

    def reopen(self, flags: dict[str, Any]) -> str:
        """Check that the batch can go on with `flags`, and give the release that began it."""
        if not self.holds_batch():
            raise self.cannot_resume("it exists, but the bookkeeping of a batch is not beside it")
        if self._format() > FORMAT:
            raise self.cannot_resume("a newer styleseam began it")
        stored, release = self._db.execute("SELECT flags, release FROM batch").fetchone()
        if differing := [flag for flag, value in json.loads(stored).items() if flags[flag] != value]:
            raise self.cannot_resume(f"it was begun with a different {' and '.join(differing)}")
        return str(release)

    def cannot_resume(self, cause: str) -> UsageError:
        return UsageError("cannot-resume", f"{self._output}: cannot resume: {cause}; {_AFRESH}")

    def add(
        self, item: Input, outcome: Outcome, *, report: str | None = None, end: int = 0, crc: int = 0
    ) -> None:
        entry = outcome.entry
        row = [self._location(item), item.stamp, entry.source, entry.verdict, entry.detail, entry.calibrated]
        with self._db:
            self._db.execute(
                "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                [*row, json.dumps(outcome.index_row), report, end, crc],
            )

    def stamp_when_done(self, item: Input) -> str | None:
        """None if the output does not hold the document yet."""
        row = self._db.execute(
            "SELECT stamp FROM results WHERE location = ? OR source = ?", [self._location(item), item.source]
        ).fetchone()
        return None if row is None else str(row[0])

    def entries(self) -> Iterator[Entry]:
        rows = self._db.execute("SELECT source, verdict, detail, calibrated FROM results ORDER BY source")
        return (
            Entry(source, verdict, detail, bool(calibrated)) for source, verdict, detail, calibrated in rows
        )

    def records(self) -> Iterator[tuple[int, int]]:
        """The end and checksum of each record, in the order of the output."""
        return self._db.execute("SELECT end, crc FROM results ORDER BY rowid")

    def forget_records_after(self, end: int) -> None:
        with self._db:
            self._db.execute("DELETE FROM results WHERE end > ?", [end])

    def reports(self) -> Iterator[tuple[str | None, dict[str, Any]]]:
        """Each document's report file, if it has one, and its row of the index."""
        rows = self._db.execute("SELECT report, index_row FROM results ORDER BY source")
        return ((report, json.loads(index_row)) for report, index_row in rows)

    def has_report(self, report: str) -> bool:
        return self._db.execute("SELECT 1 FROM results WHERE report = ?", [report]).fetchone() is not None

    def forget_report(self, report: str) -> None:
        with self._db:
            self._db.execute("DELETE FROM results WHERE report = ?", [report])

    def close(self) -> None:
        if self._path and not self.holds_batch():
            self._db.close()
            self._path.unlink()
        self._db.close()

    def _format(self) -> int:
        return int(self._db.execute("PRAGMA user_version").fetchone()[0])

    def _location(self, item: Input) -> bytes | None:
        if self._path is None:
            return None
        same_drive = item.location.drive == self._path.drive
        return os.fsencode(os.path.relpath(item.location, self._path.parent) if same_drive else item.location)
