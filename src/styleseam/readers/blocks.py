"""What each format's reader hands to the steps that all formats share."""

from dataclasses import dataclass, field
from typing import NamedTuple

from styleseam.document import Notice


class Mark(NamedTuple):
    """A part of a block's text that is not the author's prose, and why."""

    start: int
    end: int
    reason: str


@dataclass(frozen=True, slots=True)
class Block:
    """One paragraph, heading, table cell or note."""

    text: str
    page: int | None = None
    excluded: str | None = None
    """The reason that markup or layout shows: `heading`, `title-page`, `contents`, `quotation`,
    `references`, `table`, `caption`, `code` or `footnote`."""
    indent: float = 0
    """How far all of its lines stand from the margin, in points. It is 0 for an item of a list."""
    prominent: bool = False
    """Whether all of it is bold or centred."""
    item: bool = False
    """Whether the markup makes it an item of a list."""
    marks: tuple[Mark, ...] = ()
    continues: bool = False
    """Whether it is a later sentence of the block before it. Like `marks`, the shared steps set it."""


@dataclass(frozen=True, slots=True)
class Reading:
    """The blocks of one file, in reading order."""

    blocks: list[Block]
    warnings: list[Notice] = field(default_factory=list)
