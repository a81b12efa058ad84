"""A spreadsheet row for each document."""

import csv
import io
import re

from styleseam.analysis import Analysis, Failure
from styleseam.reports import wording
from styleseam.reports.plain import visible

# A resumed batch appends rows under the header of the release that began it.
COLUMNS = (
    "source",
    "verdict",
    "reason",
    "score",
    "p_value",
    "stitched_rate",
    "authors",
    "words",
    "flagged_words",
    "passages",
    "language",
    "warnings",
    "error",
    "message",
    "model",
    "model_version",
    "unit",
    "false_alarm",
    "sha256",
)
HEADER = ",".join(COLUMNS) + "\r\n"

# Where the decimal mark is a comma, a spreadsheet also starts a cell after each semicolon.
_FORMULA_START = re.compile(r"(^(?=\s*[=+\-@＝＋－＠].)|(?<=;)(?=[=+\-@]))")


def render_csv(result: Analysis | Failure) -> str:
    """One row, with its line ending."""
    if isinstance(result, Failure):
        cells: dict[str, object] = {"verdict": "error", "error": result.code, "message": result.message}
    else:
        cells = _cells(result)
    cells["source"] = result.source
    row = io.StringIO()
    csv.DictWriter(row, COLUMNS).writerow({column: _inert(cell) for column, cell in cells.items()})
    return row.getvalue()


def _cells(analysis: Analysis) -> dict[str, object]:
    passages = [analysis.segments[index] for index in wording.flagged(analysis)]
    return {
        "verdict": analysis.verdict,
        "reason": analysis.reason,
        "score": analysis.score,
        "p_value": analysis.p_value,
        "stitched_rate": analysis.stitched_rate,
        "authors": analysis.authors,
        "words": analysis.words,
        "flagged_words": None if analysis.reason else sum(passage.words for passage in passages),
        "passages": " | ".join(wording.place(analysis, passage) for passage in passages),
        "language": analysis.language,
        "warnings": " ".join(dict.fromkeys(warning.code for warning in analysis.warnings)),
        "model": analysis.model_name,
        "model_version": analysis.model_version,
        "unit": analysis.unit,
        "false_alarm": analysis.false_alarm,
        "sha256": analysis.sha256,
    }


def _inert(cell: object) -> object:
    return _FORMULA_START.sub("'", visible(cell)) if isinstance(cell, str) else cell
