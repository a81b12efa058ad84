"""From files, bytes and text to a `Document`."""

import hashlib
import os
from collections.abc import Iterable

from styleseam.document import Document, UnitKind
from styleseam.errors import UsageError
from styleseam.readers.assemble import assemble, revise
from styleseam.readers.formats import EXTENSIONS, load, read_blocks, read_string
from styleseam.readers.limits import MAX_FILE_BYTES
from styleseam.readers.options import REASONS, ReadOptions

__all__ = [
    "EXTENSIONS",
    "MAX_FILE_BYTES",
    "REASONS",
    "ReadOptions",
    "load",
    "read",
    "read_bytes",
    "read_file",
    "read_text",
    "revise",
]


def read(
    path: str | os.PathLike[str],
    *,
    unit: UnitKind | None = None,
    language: str | None = None,
    encoding: str | None = None,
    keep: Iterable[str] = (),
    ignore: Iterable[str | os.PathLike[str]] = (),
) -> Document:
    """Read a text, Markdown, Word, OpenDocument, PDF or HTML file."""
    if not isinstance(path, str | os.PathLike):
        raise UsageError("bad-option", f"read takes the path of a file, not {type(path).__name__}")
    options = ReadOptions(unit=unit, language=language, encoding=encoding, keep=keep, ignore=ignore)
    return read_file(path, options)


def read_file(path: str | os.PathLike[str], options: ReadOptions) -> Document:
    return read_bytes(load(path), os.fspath(path), options)


def read_bytes(data: bytes, source: str, options: ReadOptions) -> Document:
    """Read an upload or standard input. The extension of `source` names the format, if it has one."""
    reading = read_blocks(data, source, encoding=options.encoding, lines=options.unit == "line")
    return assemble(reading, options, source=source, sha256=hashlib.sha256(data).hexdigest())


def read_text(text: str, options: ReadOptions, *, source: str | None = None) -> Document:
    """Read plain text. Unlike an empty file, an empty text is no error: it has no units."""
    reading = read_string(text, source or "the text", lines=options.unit == "line")
    digest = hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()
    return assemble(reading, options, source=source, sha256=digest)
