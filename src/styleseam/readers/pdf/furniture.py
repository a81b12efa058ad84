"""Drop running heads, page numbers and line numbers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from styleseam.readers.pdf.layout import Line, Page, body_size

_NUMBER = re.compile(r"\d+")
_PAGE_NUMBER = re.compile(
    r"\W*(?:(?:page|p\.|seite|página|стр\.?|صفحة)\s*)?(?:\d{1,4}|(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3}))"
    r"(?:\s*(?:/|of|von|de|sur|из|من)\s*\d{1,4})?[^\w.!?\"”]*",
    re.IGNORECASE,
)
_EDGE = 0.18
"""The share of a page's height, at either end, in which furniture may stand."""
_MARGIN = 0.075
_ROWS = 3
_STEP = 3
"""Baselines within about this many points are at the same height."""


@dataclass(slots=True, eq=False)
class _Row:
    """The lines on one baseline near the top or the foot of a page."""

    page: Page
    lines: list[Line]
    height: int
    """Its distance from that edge in steps; negative at the foot."""
    clear: bool = False
    """Whether extra space parts it, or a row further in, from the body."""

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    def signs(self) -> Iterator[tuple[int, str | int]]:
        """What it would share with a running head on another page: its words, or the page's numbering."""
        yield self.height, _NUMBER.sub("", self.text).strip().casefold()
        for line in self.lines:
            words = line.text.split()
            for word in {words[0], words[-1].partition("/")[0]}:
                if word.isdecimal() and len(word) < 5:
                    yield self.height, int(word) - self.page.number


def drop_furniture(pages: list[Page]) -> None:
    size = body_size(line for page in pages for line in page.lines)
    for page in pages:
        _drop_line_numbers(page)
    edges = [_edge(page, top) for page in pages for top in (True, False)]
    rows = [row for edge in edges for row in edge]
    seen = Counter(sign for row in rows for sign in set(row.signs()))
    repeated = {
        row
        for row in rows
        if any(sum(seen[height + step, sign] for step in (-1, 0, 1)) > 1 for height, sign in row.signs())
    }
    # Heads that change with the chapter stand at the height of those that repeat.
    votes: dict[int, int] = defaultdict(int)
    for page in pages:
        for height in {round(min(line.y, line.y - page.height, key=abs) / _STEP) for line in page.lines}:
            votes[height] -= 1
    for row in repeated:
        votes[row.height] += 2
    for edge in edges:
        for row in edge:
            if not _is_furniture(row, size, repeated=row in repeated, usual=votes[row.height] >= 0):
                break
            _drop(row.page, set(row.lines))


def _is_furniture(row: _Row, size: float, *, repeated: bool, usual: bool) -> bool:
    first, page = row.lines[0], row.page
    if first.size > 1.25 * size or first.marked:
        return False
    if _PAGE_NUMBER.fullmatch(row.text):
        return row.clear or repeated
    short = sum(line.width for line in row.lines) < 0.6 * page.width
    in_margin = abs(row.height) * _STEP < _MARGIN * page.height
    small = first.size < 0.95 * size
    if not (in_margin or small) and (first.ends_sentence or first.width > 0.6 * page.width):
        return False  # Even pages that repeat each other keep their prose.
    if usual and (row.clear or (repeated and short and not first.ends_sentence)):
        return repeated or not first.ends_sentence
    # With too few pages to compare, a head still shows by standing in the margin.
    numbered = (row.height, 0) in row.signs()
    plain = first.size < 1.05 * size and not (first.style.bold or first.ends_sentence or first.starts_lower)
    return row.clear and in_margin and (numbered or (plain and (short or small)))


def _edge(page: Page, top: bool) -> list[_Row]:
    """The outermost rows at one end of a page, from the outside in."""
    rows: list[list[Line]] = []
    for line in sorted(page.lines, key=lambda line: line.y, reverse=not top):
        if rows and abs(line.y - rows[-1][0].y) < 0.3 * line.size:
            rows[-1].append(line)
        else:
            rows.append([line])
    steps = [abs(one[0].y - other[0].y) for one, other in pairwise(rows)]
    drawn = [b.y - a.y for a, b in pairwise(page.lines) if 0.9 * a.size < b.y - a.y < 3.2 * a.size]
    edge: list[_Row] = []
    for index, lines in enumerate(rows[:_ROWS]):
        distance = lines[0].y if top else lines[0].y - page.height
        if abs(distance) > _EDGE * page.height:
            break
        edge.append(_Row(page, sorted(lines, key=lambda line: line.x0), round(distance / _STEP)))
        pitch = median(drawn) if len(drawn) > 2 else 1.3 * lines[0].size
        if index == len(steps) or steps[index] > min(pitch + 0.4 * lines[0].size, 2.6 * lines[0].size):
            for row in edge:
                row.clear = True
    return edge


def _drop_line_numbers(page: Page) -> None:
    """Drop numbers that count up in the margin, as in a manuscript sent for review."""
    numbers = [line for line in page.lines if line.text.isdecimal() and len(line.text) < 6]
    worded = [line for line in page.lines if not line.text.isdecimal()]
    if len(numbers) < 3 or not worded:
        return
    left, right = min(line.x0 for line in worded), max(line.x1 for line in worded)
    numbers = sorted((line for line in numbers if line.x1 < left or line.x0 > right), key=lambda line: line.y)
    steps = [int(b.text) - int(a.text) for a, b in pairwise(numbers)]
    if len(steps) > 1 and sum(step in (1, 5, 10) for step in steps) >= 0.7 * len(steps):
        _drop(page, set(numbers))


def _drop(page: Page, lines: set[Line]) -> None:
    page.lines = [line for line in page.lines if line not in lines]
