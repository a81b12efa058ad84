"""One `detect` command, from its paths to its output."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from styleseam.batch.cluster import ray_pool
from styleseam.batch.inputs import Input, Inputs, identity
from styleseam.batch.job import FILE_FORMATS, Job, Outcome
from styleseam.batch.ledger import Ledger, ledger_path, open_ledger
from styleseam.batch.local import local_pool
from styleseam.batch.pool import Pool
from styleseam.batch.sinks import INDEX, FileSink, FolderSink, Sink, StreamSink, frame, write_all
from styleseam.errors import InputError, OutputError, StyleseamError, UsageError
from styleseam.files import atomic_file, writing
from styleseam.readers import EXTENSIONS
from styleseam.reports.summary import FAILED
from styleseam.reports.wording import count

_STANDARD_OUTPUT = 1


class Screen(Protocol):
    """How a run reaches its user."""

    def write(self, data: bytes) -> None:
        """Put results on standard output."""

    def note(self, message: str) -> None: ...

    def finished(self, outcome: Outcome) -> None:
        """Tell of one document's error or warnings, and count it."""

    def working(self, done: int, total: int) -> AbstractContextManager[None]:
        """Show progress during the block."""


@dataclass(frozen=True, kw_only=True)
class Run:
    job: Job
    paths: Sequence[str]
    output: Path | None
    jobs: int | None
    resume: bool
    ray: str | None
    screen: Screen

    def run(self) -> bool:
        """Whether every document was analysed. Nothing is written until a first result is in hand."""
        with closing(self._find_inputs()) as inputs:
            return self._run_alone(inputs) if self.job.alone else self._run_batch(inputs)

    def _find_inputs(self) -> Inputs:
        ours: list[str | Path | int] = [_STANDARD_OUTPUT, *self.job.ignore]
        if self.output and identity(ledger_path(self.output)):
            ours.append(self.output)
        inputs = Inputs(self.paths, not_documents=ours)
        ignored = {identity(path) for path in self.job.ignore} - {None}
        if self.output and (inputs.holds(self.output) or identity(self.output) in ignored):
            raise UsageError("output-is-input", f"{self.output}: it is also an input; choose another -o")
        if inputs.passed_over:
            reasons = ", ".join(f"{files:,} {reason}" for reason, files in inputs.passed_over.most_common())
            self.screen.note(f"passed over {count(inputs.passed_over.total(), 'file')}: {reasons}")
        if not inputs:
            formats = ", ".join(sorted(EXTENSIONS))
            raise InputError("no-documents", f"{', '.join(self.paths)}: no documents found ({formats})")
        return inputs

    def _run_alone(self, inputs: Inputs) -> bool:
        with self.screen.working(0, 1):
            outcome = self._outcome_alone(inputs)
        if outcome.report:
            opening, _, ending = frame(self.job, in_file=self.output is not None)
            if self.output:
                with atomic_file(self.output) as file:
                    file.write(opening + outcome.report + ending)
            else:
                self.screen.write(opening + outcome.report + ending)
        self.screen.finished(outcome)
        if self.output and not outcome.failure:
            self.screen.note(f"wrote {self.output}")
        return outcome.failure is None

    def _outcome_alone(self, inputs: Inputs) -> Outcome:
        """Starting a worker would double the wait for one essay, so it takes --jobs or --ray to get one."""
        (item,) = inputs
        detector = self.job.detector()
        if self.jobs or self.ray:
            with self._pool() as pool:
                return next(pool.results(iter([item]), 1))[1]
        try:
            return self.job.work(detector, item.load())
        except StyleseamError as error:
            return self.job.fail(item.source, error.code, error.message)

    def _run_batch(self, inputs: Inputs) -> bool:
        self.job.detector()  # A bad option or model is refused here, before any worker starts.
        with ExitStack() as stack:
            kept = self._kept_output()
            stack.enter_context(_offering_resume(kept is not None))
            ledger = stack.enter_context(open_ledger(kept, resume=self.resume))
            sink = self._sink(stack, ledger, inputs)
            begun = self.resume and kept is not None and _has_results(kept, ledger)
            todo, left = self._reopen(ledger, sink, inputs) if begun else (iter(inputs), len(inputs))
            if left:
                pool = stack.enter_context(self._pool())
                with self.screen.working(len(inputs) - left, len(inputs)):
                    for item, outcome in pool.results(todo, left):
                        if not begun:
                            ledger.begin(self.job.flags(), self.job.release())
                            begun = True
                        sink.add(item, outcome)
                        self.screen.finished(outcome)
            sink.finish()
            totals = Counter(entry.verdict for entry in ledger.entries())
        if self.output:
            written = self.output / INDEX if self.job.format in FILE_FORMATS else self.output
            self.screen.note(
                f"wrote {written}: {count(totals.total(), 'document')}, "
                f"{totals['style-change']:,} with a change of style, {totals[FAILED]:,} failed"
            )
        return not totals[FAILED]

    def _kept_output(self) -> Path | None:
        """The output, if a ledger can be kept beside it."""
        if self.output is None or _is_device(self.output):
            if self.resume:
                raise UsageError("bad-option", "--resume needs -o with a file or a folder")
            return None
        folder = ledger_path(self.output).parent
        with writing(self.output):
            folder.mkdir(parents=True, exist_ok=True)
        if self.resume or os.access(folder, os.W_OK) or not self.output.exists():
            return self.output
        self.screen.note(f"this batch cannot be resumed, since its bookkeeping cannot be written in {folder}")
        return None

    def _sink(self, stack: ExitStack, ledger: Ledger, inputs: Inputs) -> Sink:
        output = self.output
        if output is None:
            return StreamSink(self.job, ledger, self.screen.write)
        if self.job.format in FILE_FORMATS:
            return FolderSink(self.job, ledger, output, self.paths, inputs)
        if not _is_device(output):
            return FileSink(self.job, ledger, output)
        with writing(output):
            device = stack.enter_context(output.open("wb", buffering=0))

        def write(data: bytes) -> None:
            with writing(output):
                write_all(device, data)

        return StreamSink(self.job, ledger, write)

    def _reopen(self, ledger: Ledger, sink: Sink, inputs: Inputs) -> tuple[Iterator[Input], int]:
        """The documents that the output lacks, and their number."""
        release = ledger.reopen(self.job.flags())
        sink.recover()
        left = modified = 0
        for item in inputs:
            stamp = ledger.stamp_when_done(item)
            left += stamp is None
            modified += stamp not in (None, item.stamp)
        self.screen.note(f"resuming: {len(inputs) - left:,} of {count(len(inputs), 'document')} already done")
        if left and release != self.job.release():
            self.screen.note(f"warning: the batch was begun by styleseam {release}, whose scores may differ")
        if modified:
            self.screen.note(
                f"warning: the old results are kept for {count(modified, 'file')} modified since"
            )
        return (item for item in inputs if ledger.stamp_when_done(item) is None), left

    def _pool(self) -> AbstractContextManager[Pool[Any]]:
        if self.ray is None:
            return local_pool(self.job, self.jobs or 1)
        return ray_pool(self.job, self.ray, self.jobs)


@contextmanager
def _offering_resume(resumable: bool) -> Iterator[None]:
    hint = "; to go on, run the same command with --resume" if resumable else ""
    try:
        yield
    except KeyboardInterrupt:
        raise StyleseamError("interrupted", f"interrupted{hint}") from None
    except OutputError as error:
        if error.code != "cannot-write":
            raise
        raise OutputError(error.code, error.message + hint) from error


def _is_device(path: Path) -> bool:
    return path.exists() and not path.is_file() and not path.is_dir()


def _has_results(output: Path, ledger: Ledger) -> bool:
    if output.is_dir():  # It may hold other files, which starting afresh leaves alone.
        return ledger.holds_batch() and any(output.iterdir())
    return output.is_file() and output.stat().st_size > 0
