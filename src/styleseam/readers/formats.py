"""From a file's name and bytes to the reader of its format."""

import os
import re
from pathlib import Path, PurePath

from styleseam.errors import InputError
from styleseam.readers.blocks import Block, Reading
from styleseam.readers.characters import visible
from styleseam.readers.limits import MAX_FILE_BYTES, check_size, check_words, password_error, within_limit
from styleseam.readers.misuse import undo_misused_markup
from styleseam.readers.plain import read_lines, read_plain, reflow

_FORMATS = {
    **dict.fromkeys([".txt", ".text"], "text"),
    **dict.fromkeys([".md", ".markdown"], "md"),
    **dict.fromkeys([".html", ".htm", ".xhtml"], "html"),
    **dict.fromkeys([".docx", ".docm"], "docx"),
    ".odt": "odt",
    ".pdf": "pdf",
}
EXTENSIONS = frozenset(_FORMATS)

_NAMES = {
    "docx": "a Word file",
    "odt": "an OpenDocument text",
    "pdf": "a PDF",
    "html": "a web page",
    "doc": "an old Word (.doc) or other Office file",
    "rtf": "a Rich Text (.rtf) file",
    "pages": "an Apple Pages file",
}
_SAVE_AS = "open it in Word or LibreOffice and save it as .docx, or run: soffice --convert-to docx FILE"
_HOW_TO_CONVERT = {
    "doc": _SAVE_AS,
    "rtf": _SAVE_AS,
    "pages": "open it in Pages and choose File > Export To > Word",
}
_WEB_PAGE = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)\b", re.IGNORECASE)
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_ENCODINGS = [
    *("ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"),
    *("cp1252", "kz1048", "koi8_r", "cp1253", "cp1255", "cp1256"),
    *("cp932", "euc_jp", "iso2022_jp"),
]
"""The detector tries code pages in the order of their names, and keeps the first of two that fit alike.

So none may come before cp1252: cp1250 would turn ñ into ń, and cp1251 would let Shift JIS take English with
curly apostrophes. kz1048 stands in for cp1251, and has the same Russian letters. mac_roman is missing
because it would often win over cp1252 in English with one accent.
"""


def load(path: str | os.PathLike[str]) -> bytes:
    """The bytes of a file, unless it is missing, unreadable or over the limit."""
    source, file = os.fspath(path), Path(path)
    try:
        if file.is_dir():
            _format_named(source, folder=True)
        with file.open("rb") as stream:
            size = os.fstat(stream.fileno()).st_size
            check_size(size, source)
            # A pipe has no size.
            return stream.read() if size else stream.read(MAX_FILE_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError, ValueError) as error:
        raise InputError("not-found", f"{source}: no such file") from error
    except OSError as error:
        raise InputError("unreadable", f"{source}: cannot read: {error.strerror or error}") from error


def read_blocks(data: bytes, source: str, *, encoding: str | None = None, lines: bool = False) -> Reading:
    """Read a file in any format. With `lines`, each line of a text file is one block."""
    check_size(len(data), source)
    kind = _format(data, source)
    if kind == "pdf":
        from styleseam.readers.pdf import read_pdf

        reading = read_pdf(data, source)
        reading = Reading(list(within_limit(reading.blocks, source)), reading.warnings)
    elif kind == "text":
        reading = read_string(_decode(data, source, encoding), source, lines=lines)
    elif kind == "md":
        from styleseam.readers.markdown import read_markdown

        text = _decode(data, source, encoding)
        check_words(text, source)
        reading = Reading(read_markdown(text, source, lines=lines))
    else:
        reading = Reading(reflow(undo_misused_markup(_formatted_blocks(kind, data, source, encoding))))
    if not any(visible(block.text).strip() for block in reading.blocks):
        raise InputError("empty", f"{source}: the file holds no text")
    return reading


def read_string(text: str, source: str, *, lines: bool) -> Reading:
    check_words(text, source)
    return Reading(read_lines(text) if lines else read_plain(text))


def _formatted_blocks(kind: str, data: bytes, source: str, encoding: str | None) -> list[Block]:
    if kind == "docx":
        from styleseam.readers.docx import read_docx

        blocks = read_docx(data, source)
    elif kind == "odt":
        from styleseam.readers.odt import read_odt

        blocks = read_odt(data, source)
    else:
        from styleseam.readers.html import read_html

        blocks = read_html(_decode(data, source, encoding), source)
    return list(within_limit(blocks, source))


def _format(data: bytes, source: str) -> str:
    """The format that the name promises, once the contents agree. With no extension, the contents decide."""
    named, found = _format_named(source), _format_found(data, source)
    if not data:
        raise InputError("empty", f"{source}: the file is empty")
    if found in _HOW_TO_CONVERT:
        code = "wrong-format" if named else "unsupported-format"
        raise InputError(code, f"{source}: this is really {_NAMES[found]}; {_HOW_TO_CONVERT[found]}")
    if named is None:
        return found or "text"
    if found and found != named and (named, found) != ("md", "html"):
        raise InputError(
            "wrong-format", f"{source}: this is really {_NAMES[found]}; rename it to end in .{found}"
        )
    if named in ("docx", "odt") and not data.startswith(b"PK"):
        if PurePath(source).name.startswith("~$"):
            raise InputError("wrong-format", f"{source}: this is Word's lock file for an open document")
        raise InputError("wrong-format", f"{source}: this is not {_NAMES[named]}, although its name says so")
    return named


def _format_named(source: str, *, folder: bool = False) -> str | None:
    suffix = PurePath(source).suffix.lower()
    if (kind := suffix[1:]) in _HOW_TO_CONVERT:
        raise InputError(
            "unsupported-format", f"{source}: cannot read {_NAMES[kind]}; {_HOW_TO_CONVERT[kind]}"
        )
    if folder:
        raise InputError("unreadable", f"{source}: this is a folder, not a file")
    if suffix not in _FORMATS and re.fullmatch(r"\.[a-z][a-z\d]{0,4}", suffix):
        raise InputError(
            "unsupported-format",
            f"{source}: cannot read {suffix} files; save it as .txt, .md, .docx, .odt, .pdf or .html",
        )
    return _FORMATS.get(suffix)


def _format_found(data: bytes, source: str) -> str | None:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        # Word wraps a file with a password in its old container.
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise password_error(source)
        return "doc"
    if data.startswith(b"PK\x03\x04"):
        if b"mimetypeapplication/vnd.oasis.opendocument.text" in data[:100]:
            return "odt"
        return "docx" if b"word/document" in data else "pages" if b"Index/Document.iwa" in data else None
    if data.startswith(b"%PDF-"):
        return "pdf"
    if data.startswith(b"{\\rtf"):
        return "rtf"
    return "html" if _WEB_PAGE.match(data[:1000]) else None


def _decode(data: bytes, source: str, encoding: str | None) -> str:
    if encoding is None:
        from charset_normalizer import from_bytes

        best = from_bytes(data, steps=100, threshold=0.5, cp_isolation=_ENCODINGS).best()
        text = None if best is None else str(best)
    else:
        try:
            text = data.decode(encoding)
        except UnicodeError as error:
            raise InputError(
                "bad-encoding", f"{source}: the file is not in the encoding {encoding}"
            ) from error
    if text is None or len(_CONTROL.findall(text, 0, 10_000)) > max(2, 0.01 * min(len(text), 10_000)):
        advice = "if it is text in an encoding such as gb18030, name that with --encoding"
        raise InputError("binary", f"{source}: this is a binary file; {advice}")
    return text
