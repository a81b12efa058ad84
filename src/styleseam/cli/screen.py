"""What `detect` shows while it runs: results on standard output; progress and warnings on standard error."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn, TimeRemainingColumn

from styleseam.batch.job import Outcome
from styleseam.cli.console import complain
from styleseam.files import writing
from styleseam.progress import LOG_EVERY_SECONDS
from styleseam.reports.page import Look

_NARROWEST, _WIDEST = 30, 100
_ABOUT_THE_MODEL = ("research-model", "uncalibrated-language")


def look_of_standard_output() -> Look:
    console = Console()
    return Look(
        width=min(max(console.width, _NARROWEST), _WIDEST) if console.is_terminal else Look.width,
        colour=console.color_system is not None and not console.no_color and not console.legacy_windows,
        encoding=console.encoding,
    )


class Terminal:
    def __init__(self, *, warnings: bool) -> None:
        """`warnings=False` is for when the reports, which hold them too, go to the same screen."""
        self._warnings = warnings
        self._said_once: set[str] = set()
        self._bar: Progress | None = None
        self._done = self._total = 0
        self._logged = time.monotonic()

    def write(self, data: bytes) -> None:
        with self._bar_hidden(sys.stdout.isatty()), writing("standard output"):
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()

    def note(self, message: str) -> None:
        with self._bar_hidden(True):
            complain(message)

    def finished(self, outcome: Outcome) -> None:
        if outcome.failure:
            self.note(outcome.failure.message)
        for warning in outcome.warnings if self._warnings else ():
            if warning.code not in _ABOUT_THE_MODEL:
                source = outcome.entry.source
                self.note(f"warning: {source}: {warning.message.removeprefix(f'{source}: ')}")
            elif warning.message not in self._said_once:
                self._said_once.add(warning.message)
                self.note(f"warning: {warning.message}")
        self._done += 1
        if self._bar:
            self._bar.update(self._bar.task_ids[0], completed=self._done)
        elif self._done < self._total and time.monotonic() - self._logged >= LOG_EVERY_SECONDS:
            self._logged = time.monotonic()
            self.note(f"analysed {self._done:,} of {self._total:,}")

    @contextmanager
    def working(self, done: int, total: int) -> Iterator[None]:
        self._done, self._total = done, total
        console = Console(stderr=True)
        if not (sys.stderr.isatty() and console.is_interactive):
            yield
            return
        figures = [MofNCompleteColumn(), TimeRemainingColumn()] if total > 1 else [TimeElapsedColumn()]
        self._bar = Progress(
            "Analysing",
            BarColumn(),
            *figures,
            console=console,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        self._bar.add_task("", completed=done, total=total if total > 1 else None)
        try:
            with self._bar:
                yield
        finally:
            self._bar = None

    @contextmanager
    def _bar_hidden(self, in_the_way: bool) -> Iterator[None]:
        bar = self._bar if in_the_way else None
        if bar:
            bar.stop()
        yield
        if bar:
            bar.start()
