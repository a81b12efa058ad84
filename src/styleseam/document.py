"""A document as it was read: its units, and what is left out of the analysis."""

import re
from dataclasses import dataclass
from typing import Literal

UnitKind = Literal["paragraph", "sentence", "line"]
Span = tuple[int, int]
"""Start and end in code points; the end is excluded."""

UNSPACED = "\u3041-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f"
"""Kana and Han characters, as the inside of a character class."""

_UNSPACED_CHARACTER = re.compile(f"[{UNSPACED}]")
_SPACED_WORD = re.compile(rf"[^\W_{UNSPACED}][^\s{UNSPACED}]*")


def count_words(text: str) -> int:
    """Count words. In scripts written without spaces, two characters make one."""
    return len(_SPACED_WORD.findall(text)) + (len(_UNSPACED_CHARACTER.findall(text)) + 1) // 2


@dataclass(frozen=True, slots=True)
class Notice:
    """A warning: something the user should know that did not stop the analysis."""

    code: str
    message: str


@dataclass(frozen=True, slots=True)
class Unit:
    """A paragraph, sentence or line. `start` and `end` index `Document.text`."""

    text: str
    start: int
    end: int
    page: int | None = None
    excluded: str | None = None
    """Why the whole unit is not scored."""
    masked: tuple[Span, ...] = ()
    """Ordered, disjoint parts of `text` that are not the author's prose, such as citations and URLs."""
    continues: bool = False
    """Whether this is a later sentence of the paragraph that the unit before it belongs to."""

    @property
    def own_text(self) -> str:
        """`text` with the masked parts blanked by spaces, so that offsets still hold."""
        parts, position = [], 0
        for start, end in self.masked:
            parts += [self.text[position:start], " " * (end - start)]
            position = end
        return "".join([*parts, self.text[position:]])


@dataclass(frozen=True, slots=True, kw_only=True)
class Document:
    """All the text of one input, in reading order."""

    units: tuple[Unit, ...]
    unit: UnitKind
    sha256: str
    source: str | None = None
    language: str | None = None
    """An ISO 639-1 code; None when there is too little text to tell."""
    language_given: bool = False
    """Whether the user named the language, and so accepts one that the model was not measured on."""
    warnings: tuple[Notice, ...] = ()

    @property
    def text(self) -> str:
        return "\n".join(unit.text for unit in self.units)
