"""What stands on a page. Lengths are in points, and `y` is a baseline measured from the top."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeVar

from styleseam.document import UNSPACED

RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
WIDE = f"{UNSPACED}\u3000-\u303f\uff01-\uff65"
"""Japanese and Chinese letters and punctuation, as the inside of a character class."""

LIST_MARKER = re.compile(
    r"(?:[•◦▪▫■●○‣⁃∙·*\uf000-\uf0ff]|\(?(?:\d{1,2}|[a-z]|[ivx]{1,4})[.)]|\[[\w+]{1,8}\])\s"
)
_SENTENCE_END = re.compile(r"""[.!?…:؟。！？][\s"'”’»«“)\]」』）]*$|[」』]$|[-—–]["”’]$""")

Key = TypeVar("Key", bound=Hashable)
Fault = Literal["scan", "recognised", "garbled", "misspelt", "vertical"]


class Style(NamedTuple):
    size: float
    bold: bool
    mono: bool


@dataclass(slots=True)
class Run:
    """A few characters in one place and style: a word, a number, a sign or a right-to-left letter."""

    text: str
    x0: float
    x1: float
    y: float
    style: Style
    spaced: bool
    """Whether white space comes before it."""
    apart: bool = False
    """For a hyphen: whether it was drawn by a command of its own."""


@dataclass(slots=True, eq=False)
class Line:
    """Text on one baseline. On a right-to-left page, `x0` and `x1` are measured from the right."""

    text: str
    x0: float
    x1: float
    y: float
    style: Style
    page: int
    order: int
    """Its place among the lines of its page, as they were drawn."""
    lead: float
    """The width of its first word."""
    backwards: bool = False
    """Whether it runs against the direction of its page."""
    marked: bool = False
    """Whether it starts with a raised note mark."""
    labelled: bool = False
    """Whether it starts with a bullet or number that a list has set apart."""
    hyphens: tuple[bool, ...] = ()
    """`Run.apart` for each hyphen that touches the word before it."""
    cells: tuple["Line", ...] = ()
    """Its parts, if wide gaps divide it."""
    indent: float = 0
    slack: float = 0
    """The room left between its end and the margin."""
    drop: float | None = None
    """How far it lies below the line before; None at the top of a page or column."""
    role: str | None = None

    @property
    def size(self) -> float:
        return self.style.size

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def ends_sentence(self) -> bool:
        return _SENTENCE_END.search(self.text[-8:]) is not None

    @property
    def starts_lower(self) -> bool:
        return self.text[0].islower() and not LIST_MARKER.match(self.text)

    def leaves_room(self, following: "Line", inset: float = 0) -> bool:
        """Whether the first word of `following` would have fitted, with the margin moved in by `inset`."""
        return self.slack - inset > following.lead + (0.7 if self.style.mono else 0.4) * self.size


@dataclass(slots=True)
class Page:
    number: int
    width: float
    height: float
    lines: list[Line]
    fault: Fault | None = None


def commonest(weighted: Iterable[tuple[Key, float]], default: Key) -> Key:
    totals: dict[Key, float] = defaultdict(float)
    for key, weight in weighted:
        totals[key] += weight
    return max(totals, key=totals.__getitem__, default=default)


def body_size(lines: Iterable[Line]) -> float:
    return commonest(((line.size, len(line.text)) for line in lines), 12.0)


def same_size(one: float, other: float) -> bool:
    return abs(one - other) <= 0.04 * one
