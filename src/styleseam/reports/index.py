"""The sortable index of a folder's reports."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal
from urllib.parse import quote

from styleseam.analysis import Analysis, Failure, Verdict
from styleseam.reports import wording

_OUTCOMES: dict[Verdict | Literal["error"], str] = {
    "style-change": "with a change of style",
    "no-change-found": "with no change found",
    "inconclusive": "inconclusive",
    "error": "not read",
}


@dataclass(frozen=True, slots=True, kw_only=True)
class IndexRow:
    """One document, without its text. A batch stores these as JSON, so a new field needs a default."""

    source: str
    href: str | None
    """The path of the document's report, relative to the index, with forward slashes."""
    verdict: Verdict | Literal["error"]
    note: str
    words: int | None = None
    differing: int | None = None
    """Words in the passages that differ."""
    score: float | None = None
    p_value: float | None = None
    false_alarm: float | None = None

    @classmethod
    def of(cls, result: Analysis | Failure, href: str | None) -> "IndexRow":
        source = result.source or "Pasted text"
        if isinstance(result, Failure):
            return cls(
                source=source, href=href, verdict="error", note=result.message.removeprefix(f"{source}: ")
            )
        passages = [result.segments[index] for index in wording.flagged(result)]
        notes = [wording.REASONS[result.reason]] if result.reason else []
        for items, noun in (passages, "passage"), (result.warnings, "warning"):
            notes += [wording.count(len(items), noun)] if items else []
        return cls(
            source=source,
            href=href,
            verdict=result.verdict,
            note=", ".join(notes),
            words=result.words,
            differing=None if result.reason else sum(passage.words for passage in passages),
            score=result.score,
            p_value=result.p_value,
            false_alarm=result.false_alarm,
        )


def summary(rows: Sequence[IndexRow]) -> list[str]:
    """What a set of documents came to, and how many of its flags chance alone would give."""
    counts = Counter(row.verdict for row in rows)
    parts = ", ".join(f"{counts[verdict]:,} {said}" for verdict, said in _OUTCOMES.items() if counts[verdict])
    lines = [f"{wording.count(len(rows), 'document')}{parts and ': '}{parts}."]
    if rates := [row.false_alarm for row in rows if row.p_value is not None and row.false_alarm]:
        lines.append(wording.chance_line(len(rates), fmean(rates)))
    elif any(row.score is not None for row in rows):
        lines.append("How many flags chance alone would give is not known for this model.")
    return lines


def render_index(rows: Iterable[IndexRow]) -> str:
    """The index, in order of name: a ranking of people by suspicion is never the first thing shown."""
    # A batch in any format imports IndexRow, and should not wait for Jinja.
    from styleseam.reports.markup import asset, render

    ordered = sorted(rows, key=lambda row: row.source.casefold())
    return render(
        "index.html",
        style=asset("base.css", "index.css"),
        script=asset("sort.js"),
        rows=ordered,
        url=lambda path: quote(os.fsencode(path)),
        verdicts=list(_OUTCOMES),
        summary=summary(ordered),
        rates=sorted({row.false_alarm for row in ordered if row.p_value is not None and row.false_alarm}),
    )
