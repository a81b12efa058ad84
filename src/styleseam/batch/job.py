"""What is done to each document, wherever it runs: bytes in, a rendered report out."""

import hashlib
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal

from styleseam.analysis import Analysis, Failure
from styleseam.detector import Detector
from styleseam.document import Notice, UnitKind
from styleseam.errors import StyleseamError
from styleseam.models.folder import bundled_names, load_model
from styleseam.models.manifest import MANIFEST
from styleseam.readers import read_bytes
from styleseam.reports.csv import render_csv
from styleseam.reports.json import render_json
from styleseam.reports.page import Look
from styleseam.reports.summary import Entry
from styleseam.reports.text import render_text
from styleseam.version import __version__

Format = Literal["text", "json", "jsonl", "csv", "html", "docx"]

FILE_FORMATS = ("html", "docx")
"""The formats in which each document has a report file of its own."""


@dataclass(frozen=True)
class Task:
    source: str
    data: bytes


@dataclass(frozen=True)
class Outcome:
    entry: Entry
    report: bytes
    """Empty for a failure in a format that cannot hold one."""
    failure: Failure | None
    warnings: tuple[Notice, ...]
    index_row: dict[str, Any] | None
    """The fields of an `IndexRow`, in the formats that have an index."""


@dataclass(frozen=True, kw_only=True)
class Job:
    """The settings of one `detect` command."""

    model: str
    false_alarm: float
    unit: UnitKind | None
    language: str | None
    encoding: str | None
    keep: tuple[str, ...]
    ignore: tuple[str, ...]
    format: Format
    text: bool
    show_text: bool
    alone: bool
    """Whether there is one document, whose report then stands without a summary or an index."""
    look: Look = field(default_factory=Look)

    def detector(self) -> Detector:
        return Detector(
            self.model,
            false_alarm=self.false_alarm,
            unit=self.unit,
            language=self.language,
            encoding=self.encoding,
            keep=self.keep,
            ignore=self.ignore,
        )

    def flags(self) -> dict[str, Any]:
        """What must not differ between the parts of one batch, by flag. Stored with the batch."""
        return {
            "--model": self.model if self.model in bundled_names() else self._model_digest(),
            "--false-alarm": self.false_alarm,
            "--unit": self.unit,
            "--language": self.language,
            "--encoding": self.encoding,
            "--keep": sorted(set(self.keep)),
            "--ignore": sorted({_digest(Path(path)) for path in self.ignore}),
            "--format": self.format,
            "--no-text": not self.text,
            "--show-text": self.show_text,
        }

    def release(self) -> str:
        """Names the code and the weights, which together decide the scores."""
        return f"{__version__} (model {self._model_digest()[:12]})"

    def _model_digest(self) -> str:
        return _digest(load_model(self.model).folder / MANIFEST)

    def work(self, detector: Detector, task: Task) -> Outcome:
        try:
            analysis = detector.detect(read_bytes(task.data, task.source, detector.read_options))
            return self._outcome(analysis, self._render(analysis, task))
        except StyleseamError as error:
            return self.fail(task.source, error.code, error.message)
        except MemoryError:
            return self.fail(task.source, "out-of-memory", f"{task.source}: not enough memory to analyse it")
        except Exception as error:  # A fault of ours or of a library must not cost the rest of a batch.
            cause = " ".join(f"{type(error).__name__}: {error}".split())[:200]
            return self.fail(task.source, "internal-error", f"{task.source}: a fault in styleseam ({cause})")

    def fail(self, source: str, code: str, message: str) -> Outcome:
        failure = Failure(source, code, encodable(message))
        return self._outcome(failure, self._record(failure))

    def _render(self, analysis: Analysis, task: Task) -> bytes:
        if self.format == "html":
            from styleseam.reports.html import render_html

            return render_html(analysis).encode()
        if self.format == "docx":
            from styleseam.reports.word import render_docx

            return render_docx(analysis, task.data if task.source.lower().endswith(".docx") else None)
        if self.format == "text":
            report = render_text(
                analysis, self.look, quote=self.text, show_text=self.show_text, caveats=self.alone
            )
            return (report if self.alone else f"{report}\n\n").encode(self.look.encoding)
        return self._record(analysis)

    def _record(self, result: Analysis | Failure) -> bytes:
        if self.format == "csv":
            return render_csv(result).encode()
        if self.format == "jsonl":
            return f"{render_json(result, text=self.text)}\n".encode()
        return render_json(result, text=self.text).encode() if self.format == "json" else b""

    def _outcome(self, result: Analysis | Failure, report: bytes) -> Outcome:
        index_row = None
        if self.format in FILE_FORMATS and not self.alone:
            from styleseam.reports.index import IndexRow

            index_row = asdict(IndexRow.of(result, None))
        if isinstance(result, Failure):
            return Outcome(Entry.of(result), report, result, (), index_row)
        return Outcome(Entry.of(result), report, None, result.warnings, index_row)


def encodable(text: str) -> str:
    """`text` with the bytes of a file name that were not UTF-8 spelled out."""
    return text.encode(errors="backslashreplace").decode()


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
