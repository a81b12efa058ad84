"""What each format's reader hands to the steps that all formats share."""

from dataclasses import dataclass, field

from styleseam.document import Notice


@dataclass(frozen=True, slots=True)
class Block:
    """One paragraph, heading, table cell or note."""

    text: str
    page: int | None = None
    excluded: str | None = None
    """The reason that markup or layout shows: `heading`, `title-page`, `contents`, `quotation`,
    `references`, `table`, `caption`, `code` or `footnote`."""


@dataclass(frozen=True, slots=True)
class Reading:
    """The blocks of one file, in reading order."""

    blocks: list[Block]
    warnings: list[Notice] = field(default_factory=list)
