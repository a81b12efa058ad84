"""The summary that ends the text report on several documents."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from styleseam.analysis import Analysis, Failure
from styleseam.reports import wording
from styleseam.reports.page import Look, Page
from styleseam.reports.text import TITLE, VERDICT_STYLES, add_caveats

FAILED = "error"

_GROUPS = wording.HEADLINES | {FAILED: "Could not be analysed"}


@dataclass(frozen=True)
class Entry:
    """What the summary says of one document."""

    source: str
    verdict: str
    """A verdict, or `FAILED`."""
    detail: str
    calibrated: bool = False

    @classmethod
    def of(cls, result: Analysis | Failure) -> "Entry":
        source = result.source or ""
        if isinstance(result, Failure):
            return cls(source, FAILED, result.message.removeprefix(f"{source}: "))
        detail = wording.REASONS[result.reason] if result.reason else wording.explanation(result)
        return cls(source, result.verdict, detail, result.p_value is not None)


def render_summary(entries: Callable[[], Iterable[Entry]], false_alarm: float, look: Look) -> Iterator[str]:
    """Give the summary piece by piece. `entries` is read several times, so that it is never held whole."""
    totals = Counter(entry.verdict for entry in entries())
    page = Page(look)
    page.add((TITLE, "dim"), (f"summary of {wording.count(totals.total(), 'document')}", "bold"))
    for verdict, title in _GROUPS.items():
        if totals[verdict] or verdict in ("style-change", "no-change-found"):
            page.section((f"{title}: {totals[verdict]:,}", VERDICT_STYLES.get(verdict, "bold red")))
        for entry in entries() if verdict != "no-change-found" else ():
            if entry.verdict == verdict:
                page.add((entry.source, "bold"), f": {entry.detail}", lead="  - ")
                yield page.take()
    if calibrated := sum(entry.calibrated for entry in entries()):
        page.section(wording.chance_line(calibrated, false_alarm))
    add_caveats(page)
    yield page.take()
