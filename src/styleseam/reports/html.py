"""The report on one document, as a single HTML file with no script."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise
from string import ascii_lowercase

from styleseam.analysis import AnalysedUnit, Analysis, Evidence, Segment
from styleseam.reports import overview, wording
from styleseam.reports.markup import asset, direction, render, rows

TONES = 4
"""How many tones the style sheet has for authors other than the main one."""
_CONTEXT = 36
_LONGEST_PHRASE = 60
"""A longer example, such as a whole sentence, is cut when quoted and is underlined without a highlight."""

Mark = tuple[int, int, str]
"""Start and end within a unit, and the key of the habit that it shows."""


@dataclass(frozen=True, slots=True)
class Quote:
    """An example of a habit, with the words around it."""

    unit: int
    before: str
    text: str
    after: str
    long: bool = False


@dataclass(frozen=True, slots=True)
class Habit:
    key: str
    evidence: Evidence
    quotes: list[Quote]


@dataclass(frozen=True, slots=True)
class Passage:
    number: int
    segment: Segment
    habits: list[Habit]


@dataclass(frozen=True, slots=True)
class Piece:
    """A part of a unit that is shown in one way. `keys` names the habits whose example ends with it."""

    text: str
    masked: bool
    marked: bool
    long: bool
    keys: str


def render_html(analysis: Analysis) -> str:
    """The whole report. It fetches nothing and runs nothing."""
    passages = _passages(analysis)
    marks: dict[int, list[Mark]] = defaultdict(list)
    for passage in passages:
        for habit in passage.habits:
            for index, start, end in habit.evidence.examples:
                marks[index].append((start, end, habit.key))
    words: Counter[int] = Counter()
    for segment in analysis.segments:
        words[segment.author] += segment.words
    main = analysis.main_author
    others = [author for author in words if author != main]
    return render(
        "report.html",
        style=report_style(),
        analysis=analysis,
        name=analysis.source or "Pasted text",
        passages=passages,
        passage_at={passage.segment.first: passage for passage in passages},
        segment_at={segment.first: segment for segment in analysis.segments} if passages else {},
        author_words=words,
        tones={None: 0, main: 0} | {author: 1 + rank % TONES for rank, author in enumerate(others)},
        bands=overview.bands(analysis),
        stems=overview.stems(analysis),
        left_out=Counter(unit.excluded for unit in analysis.units if unit.excluded),
        rows=rows(analysis.units),
        pieces=lambda index: _pieces(analysis.units[index], marks.get(index, [])),
        direction=direction,
        text_direction=direction(max((unit.text for unit in analysis.units), key=len, default="")),
    )


def report_style() -> str:
    return asset("base.css", "report.css")


def _passages(analysis: Analysis) -> list[Passage]:
    passages = {
        index: Passage(number, analysis.segments[index], [])
        for number, index in enumerate(wording.flagged(analysis), 1)
    }
    for evidence in analysis.evidence:
        if passage := passages.get(evidence.segment):
            key = f"{passage.number}{ascii_lowercase[len(passage.habits) % len(ascii_lowercase)]}"
            apart = dict.fromkeys([*evidence.examples[:1], *evidence.examples[-1:]])
            quotes = [_quote(analysis, *example) for example in apart]
            passage.habits.append(Habit(key, evidence, quotes))
    return list(passages.values())


def _quote(analysis: Analysis, index: int, start: int, end: int) -> Quote:
    text = analysis.units[index].text
    before, after = text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
    if start > _CONTEXT:
        before = "…\xa0" + before.split(" ", 1)[-1]
    if end - start > _LONGEST_PHRASE:
        return Quote(index, "", text[start : start + _LONGEST_PHRASE].rsplit(" ", 1)[0], "\xa0…", long=True)
    if end + _CONTEXT < len(text):
        after = after.rsplit(" ", 1)[0] + "\xa0…"
    return Quote(index, before, text[start:end], after)


def _pieces(unit: AnalysedUnit, marks: list[Mark]) -> list[Piece]:
    """Cut a unit wherever an example or a masked part begins or ends. Examples may overlap."""
    spans = [(start, end, "long" if end - start > _LONGEST_PHRASE else "short") for start, end, _ in marks]
    spans += [(start, end, "masked") for start, end in unit.masked]
    steps: dict[int, Counter[str]] = defaultdict(Counter)
    for start, end, kind in spans:
        steps[start][kind] += 1
        steps[end][kind] -= 1
    pieces = []
    inside: Counter[str] = Counter()
    for start, end in pairwise(sorted({0, len(unit.text), *steps})):
        inside.update(steps[start])
        short, long = inside["short"] > 0, inside["long"] > 0
        keys = " ".join(dict.fromkeys(key for _, stop, key in marks if stop == end))
        pieces.append(Piece(unit.text[start:end], inside["masked"] > 0, short or long, not short, keys))
    return pieces
