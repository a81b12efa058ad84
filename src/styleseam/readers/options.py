"""The user's choices about reading, checked once."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, get_args

from styleseam.document import Document, UnitKind
from styleseam.errors import InputError, UsageError
from styleseam.readers.characters import tidy
from styleseam.readers.formats import load, read_blocks
from styleseam.readers.language import OTHER_LANGUAGE, language_code
from styleseam.readers.template import Template, phrases_of

REASONS = (
    *("heading", "title-page", "contents", "quotation", "references", "table", "caption", "code", "footnote"),
    *("citation", "url", "formula", OTHER_LANGUAGE),
)
"""What `keep` can put back."""


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """How to read. A `unit` of None means paragraphs, or the unit that a document already has."""

    unit: UnitKind | None = None
    language: str | None = None
    encoding: str | None = None
    keep: Iterable[str] = ()
    ignore: Iterable[str | os.PathLike[str] | Document] = ()
    template: Template | None = field(default=None, repr=False)
    """The text of the `ignore` files. It is filled in here, and travels with every copy."""

    def __post_init__(self) -> None:
        if self.unit is not None and self.unit not in get_args(UnitKind):
            raise UsageError("bad-option", f"the unit is paragraph, sentence or line, not {self.unit!r}")
        if self.language is not None:
            object.__setattr__(self, "language", language_code(self.language))
        if self.encoding is not None:
            _check_encoding(self.encoding)
        object.__setattr__(self, "keep", tuple(sorted({_reason(name) for name in _items(self.keep, "keep")})))
        sources = _items(self.ignore, "ignore")
        object.__setattr__(self, "ignore", sources)
        if sources != (self.template.sources if self.template else ()):
            object.__setattr__(self, "template", _read_template(sources) if sources else None)


def _items(value: Any, option: str) -> tuple[str | Document, ...]:
    try:
        items = [value] if isinstance(value, str | os.PathLike | Document) else value or ()
        return tuple(item if isinstance(item, Document) else os.fsdecode(item) for item in items)
    except TypeError:
        raise UsageError("bad-option", f"{option} takes a name or a list of names, not {value!r}") from None


def _reason(name: object) -> str:
    """Accept `Headings` and `title_page` as well."""
    singular = str(name).strip().lower().replace("_", "-").replace(" ", "-").removesuffix("s")
    for reason in REASONS:
        if reason.removesuffix("s") == singular:
            return reason
    raise UsageError("bad-option", f"cannot keep {name!r}: choose from {', '.join(REASONS)}")


def _check_encoding(name: str) -> None:
    try:
        "a".encode(name)
    except (LookupError, TypeError, ValueError):
        raise UsageError("bad-option", f"unknown encoding {name!r}: try utf-8, utf-16 or cp1252") from None


def _read_template(sources: tuple[str | Document, ...]) -> Template:
    return Template(sources, frozenset().union(*(phrases_of(_paragraphs(source)) for source in sources)))


def _paragraphs(source: str | Document) -> list[str]:
    if isinstance(source, Document):
        return [unit.text for unit in source.units]
    if "\n" in source:
        raise UsageError("bad-option", "ignore takes the path of a file, not its text")
    try:
        return [tidy(block.text) for block in read_blocks(load(source), source).blocks]
    except InputError as error:
        raise UsageError(error.code, f"cannot use the file to ignore: {error.message}") from error
