"""Analyses built by hand, so that reports can be tested on results that no model need give."""

from itertools import groupby, pairwise

from styleseam.analysis import AnalysedUnit, Analysis, Boundary, Segment
from styleseam.document import count_words


def analysis_of(*parts, **fields):
    """Each part is a text and its author, or the reason it is left out, and optionally fields of the unit."""
    units, start = [], 0
    for text, label, *more in parts:
        author, excluded = (None, label) if isinstance(label, str) else (label, None)
        unit = {"page": None, "author": author, "excluded": excluded} | (more[0] if more else {})
        units.append(AnalysedUnit(text, start, start + len(text), **unit))
        start += len(text) + 1
    scored = [index for index, unit in enumerate(units) if unit.author]
    runs = [(author, list(run)) for author, run in groupby(scored, lambda index: units[index].author)]
    changes = [(left, right, units[left].author != units[right].author) for left, right in pairwise(scored)]
    verdict = {"verdict": "inconclusive", "reason": "too-short"}
    if runs:
        verdict = {
            "verdict": "style-change" if len(runs) > 1 else "no-change-found",
            "score": 0.9,
            "p_value": 0.02 if len(runs) > 1 else 0.4,
            "authors": len({author for author, _ in runs}),
        }
    defaults = {
        "source": "essay.docx",
        "sha256": "ab" * 32,
        "model_name": "prose",
        "model_version": "1",
        "unit": "paragraph",
        "false_alarm": 0.05,
        "language": "en",
        "words": sum(count_words(unit.text) for unit in units if not unit.excluded),
        "units": tuple(units),
        "boundaries": tuple(
            Boundary(left, right, 0.9 if change else 0.1, change) for left, right, change in changes
        ),
        "segments": tuple(
            Segment(run[0], run[-1], author, sum(count_words(units[index].text) for index in run))
            for author, run in runs
        ),
    }
    return Analysis(**defaults | verdict | fields)
