"""From files, bytes and text to a `Document`."""

import hashlib
import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from styleseam.document import Document, Unit, UnitKind

EXTENSIONS = frozenset({".txt", ".md"})
MAX_FILE_BYTES = 100_000_000


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """How to read. A `unit` of None means paragraphs, or the unit that a document already has."""

    unit: UnitKind | None = None
    language: str | None = None
    encoding: str | None = None
    keep: Iterable[str] = ()
    ignore: Iterable[str | os.PathLike[str]] = ()


def read(
    path: str | os.PathLike[str],
    *,
    unit: UnitKind | None = None,
    language: str | None = None,
    encoding: str | None = None,
    keep: Iterable[str] = (),
    ignore: Iterable[str | os.PathLike[str]] = (),
) -> Document:
    """Read a file."""
    options = ReadOptions(unit=unit, language=language, encoding=encoding, keep=keep, ignore=ignore)
    return read_file(path, options)


def read_file(path: str | os.PathLike[str], options: ReadOptions) -> Document:
    return read_bytes(Path(path).read_bytes(), os.fspath(path), options)


def read_bytes(data: bytes, source: str, options: ReadOptions) -> Document:
    """Read an upload or standard input. The extension of `source` names the format."""
    return read_text(data.decode(options.encoding or "utf-8"), options, source=source)


def read_text(text: str, options: ReadOptions, *, source: str | None = None) -> Document:
    units, start = [], 0
    for line in filter(str.strip, text.splitlines()):
        units.append(Unit(line, start, start + len(line)))
        start += len(line) + 1
    return Document(
        units=tuple(units),
        unit=options.unit or "paragraph",
        sha256=hashlib.sha256(text.encode()).hexdigest(),
        source=source,
        language=options.language or "en",
        language_given=options.language is not None,
    )


def revise(document: Document, options: ReadOptions) -> Document:
    """Apply further options to a document that has already been read."""
    return document
