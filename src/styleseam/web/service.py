"""Analysing a submission, through the same library calls as `styleseam detect`."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import PurePosixPath
from urllib.parse import quote

from starlette.responses import Response

from styleseam.analysis import Analysis
from styleseam.detector import Detector
from styleseam.document import Document
from styleseam.errors import StyleseamError, UsageError
from styleseam.models.folder import Model, bundled_names, load_model
from styleseam.readers import ReadOptions, read_bytes, read_text
from styleseam.reports.html import render_html
from styleseam.reports.json import render_json
from styleseam.reports.word import render_docx
from styleseam.web.intake import Submission, Upload
from styleseam.web.refusals import Refusal

DOCX = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"

_load_once = cache(load_model)


def analyse(submission: Submission, default: Model) -> Analysis:
    options = submission.options
    with _refusing(submission):
        detector = Detector(
            _model(options.model, default),
            false_alarm=options.false_alarm,
            unit=options.unit,
            language=options.language,
            encoding=options.encoding,
            keep=options.keep,
            ignore=[_read(item, ReadOptions()) for item in submission.ignore],
        )
        analysis = detector.detect(_read(submission.document, detector.read_options))
    return replace(analysis, source=submission.source)


def answer(submission: Submission, default: Model) -> Response:
    """The result, in the format that was asked for."""
    analysis, document, options = analyse(submission, default), submission.document, submission.options
    if options.format == "json":
        return Response(render_json(analysis, text=not options.no_text), media_type="application/json")
    name = f"{PurePosixPath(analysis.source or 'text').stem}.styleseam.{options.format}"
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
    if options.format == "html":
        return Response(render_html(analysis), headers=headers, media_type="text/html")
    is_word = isinstance(document, Upload) and document.name.lower().endswith(".docx")
    original = document.data if isinstance(document, Upload) and is_word else None
    with _refusing(submission):
        return Response(render_docx(analysis, original), headers=headers, media_type=DOCX)


@contextmanager
def _refusing(submission: Submission) -> Iterator[None]:
    try:
        yield
    except StyleseamError as error:
        raise Refusal.of(error, submission.source) from None


def _model(name: str | None, default: Model) -> Model:
    """A request names a model and never a folder, so that it cannot probe the server's disk."""
    if name is None or name == default.manifest.name:
        return default
    if name not in bundled_names():
        raise UsageError("unknown-model", f"model: choose one of {', '.join(bundled_names())}")
    return _load_once(name)


def _read(item: str | Upload, options: ReadOptions) -> Document:
    return read_text(item, options) if isinstance(item, str) else read_bytes(item.data, item.name, options)
