"""Word files, as they look with every tracked change accepted. Headers, footers and comments are not read."""

import posixpath
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import Any

from styleseam.errors import InputError
from styleseam.readers.blocks import Block
from styleseam.readers.characters import tidy
from styleseam.readers.docx_styles import Styles, is_on
from styleseam.readers.package import Element, Package, attributes_of, name_of

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_UNSEEN = frozenset({"del", "moveFrom", "pPr", "rPr", "sdtPr", "tblPr", "tcPr", "sectPr", "rt"})
_GALLERIES = {"Table of Contents": "contents", "Bibliographies": "references", "Cover Pages": "title-page"}
_LIST_FIELD = re.compile(r"\s*(?:(TOC)\b|BIBLIOGRAPHY|ADDIN .{0,30}(?:_BIBL|REFLIST|Bibliography))")

_Notes = Mapping[tuple[str, str], Sequence[Block]]


def read_docx(data: bytes, source: str) -> Iterator[Block]:
    return (block for block, _ in _read(Package(data, source), source))


def paragraphs_of(data: bytes, source: str, body: Element, texts: Sequence[str]) -> list[list[Element]]:
    """For each unit of a Word file, the `w:p` elements that hold its text; a note has none.

    `body` is the file's `w:body` as the caller parsed it, and `texts` are the texts of all its units.
    """
    pairs = list(_read(Package(data, source), source, body))
    # Reading splits and joins paragraphs, but keeps every letter and digit in its order.
    ends = list(accumulate(_letters(tidy(block.text)) for block, _ in pairs))
    return [
        [
            paragraph
            for block, paragraphs in pairs[bisect_right(ends, start) : bisect_left(ends, end) + 1]
            for paragraph in paragraphs
            if end > start and _letters(block.text)
        ]
        for start, end in pairwise(accumulate(map(_letters, texts), initial=0))
    ]


def _letters(text: str) -> int:
    return sum(map(str.isalnum, text))


def _read(package: Package, source: str, body: Element = None) -> Iterator[tuple[Block, list[Element]]]:
    main = _related(package, "").get("officeDocument", "word/document.xml")
    if main not in package.names or not main.startswith("word/"):
        raise InputError("wrong-format", f"{source}: this is an archive, but it holds no Word document")
    parts = _related(package, main)
    if "aFChunk" in parts:
        advice = "open it in Word and save it again"
        raise InputError("unsupported-format", f"{source}: its text is in an embedded file; {advice}")
    styles = Styles(package.elements(parts.get("styles", ""), "styles"))
    notes = {
        (kind, attributes_of(note).get("id", "")): [
            block for block, _ in _Walker(styles, {}).blocks(note, "footnote")
        ]
        for kind in ("footnote", "endnote")
        for note in package.elements(parts.get(f"{kind}s", ""), f"{kind}s")
    }
    walker = _Walker(styles, notes)
    yield from walker.blocks(package.elements(main, "body") if body is None else body, None)
    yield from walker.rest()


def _related(package: Package, part: str) -> dict[str, str]:
    """The parts that `part` refers to, by their kind."""
    folder, name = posixpath.split(part)
    links = package.elements(posixpath.join(folder, "_rels", f"{name}.rels"), "Relationships")
    return {
        link.get("Type", "").rpartition("/")[2]: posixpath.join(folder, link.get("Target", "")).lstrip("/")
        for link in links
    }


@dataclass(slots=True)
class _Paragraph:
    """What has been gathered of one paragraph."""

    elements: list[Element] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)
    bold: bool = True
    reason: str | None = None
    boxes: list[Element] = field(default_factory=list)
    notes: list[Block] = field(default_factory=list)


@dataclass(slots=True)
class _Field:
    code: str = ""
    shown: bool = False
    """Whether the code is over, and the text that the reader sees has begun."""


class _Walker:
    def __init__(self, styles: Styles, notes: _Notes) -> None:
        self._styles, self._notes = styles, dict(notes)
        self._fields: list[_Field] = []
        self._open = _Paragraph()

    def blocks(
        self, elements: Iterable[Element], reason: str | None
    ) -> Iterator[tuple[Block, list[Element]]]:
        for element in elements:
            name = name_of(element)
            if name == "p":
                yield from self._paragraph(element, reason)
            elif name == "tbl":
                yield from self.blocks(element, reason or "table")
            elif name == "sdt":
                yield from self.blocks(_shown_children(element), _control_reason(element) or reason)
            elif name not in _UNSEEN and (name != "tr" or element.find("{*}trPr/{*}del") is None):
                yield from self.blocks(_shown_children(element), reason)

    def rest(self) -> Iterator[tuple[Block, list[Element]]]:
        """Text that waits for a paragraph mark, the last one having been deleted."""
        yield Block("".join(self._open.pieces)), self._open.elements

    def _paragraph(self, element: Element, reason: str | None) -> Iterator[tuple[Block, list[Element]]]:
        properties = element.find("{*}pPr")
        look = self._styles.paragraph(properties)
        self._open.elements.append(element)
        self._gather(element, look.bold)
        # Where the paragraph mark itself was deleted, the text runs into the next paragraph.
        if properties is not None and properties.find("{*}rPr/{*}del") is not None and reason is None:
            return
        done, self._open = self._open, _Paragraph()
        yield (
            Block(
                "".join(done.pieces),
                excluded=look.reason or done.reason or reason if reason in (None, "table") else reason,
                indent=0 if look.item else look.indent,
                prominent=look.centred or (done.bold and bool(done.pieces)),
                item=look.item,
            ),
            done.elements,
        )
        yield from ((note, []) for note in done.notes)
        for box in done.boxes:
            yield from self.blocks(box, reason)

    def _gather(self, parent: Element, bold: bool) -> None:
        for element in _shown_children(parent):
            name = name_of(element)
            if name == "t":
                self._add(element.text or "", bold)
            elif name == "br" and attributes_of(element).get("type") == "page":
                self._add("\n\n", True)
            elif name in _CHARACTERS:
                self._add(_CHARACTERS[name], True)
            elif name == "r":
                properties = element.find("{*}rPr")
                if properties is None or not is_on(properties.find("{*}vanish")):
                    self._gather(element, self._styles.is_bold(properties, bold))
                else:
                    for mark in element.iterfind("{*}fldChar"):
                        self._field(attributes_of(mark).get("fldCharType"))
            elif name == "fldChar":
                self._field(attributes_of(element).get("fldCharType"))
            elif name == "instrText" and self._fields:
                self._fields[-1].code = (self._fields[-1].code + (element.text or ""))[:100]
            elif name in ("footnoteReference", "endnoteReference"):
                key = name.removesuffix("Reference"), attributes_of(element).get("id", "")
                self._open.notes += self._notes.pop(key, ())
            elif name == "oMath":
                self._add(f"\\({''.join(text.text or '' for text in element.iter('{*}t')) or ' '}\\)", True)
            elif name == "txbxContent":
                self._open.boxes.append(element)
            elif name not in _UNSEEN:
                self._gather(element, bold)

    def _add(self, text: str, bold: bool) -> None:
        recent = self._fields[-20:]
        if all(each.shown for each in recent):
            self._open.pieces.append(text)
            self._open.bold &= bold or not text.strip()
            for each in recent:
                if text.strip() and (match := _LIST_FIELD.match(each.code)):
                    self._open.reason = "contents" if match[1] else "references"

    def _field(self, event: str | None) -> None:
        if event == "begin":
            self._fields.append(_Field())
        elif self._fields and event == "separate":
            self._fields[-1].shown = True
        elif self._fields:
            self._fields.pop()


def _shown_children(element: Element) -> Any:
    """Word stores a text box once for new readers and once for old, and a prompt in an empty form field."""
    name = name_of(element)
    if name == "sdt" and is_on(element.find("{*}sdtPr/{*}showingPlcHdr")):
        return ()
    return element[:1] if name == "AlternateContent" else element


def _control_reason(control: Element) -> str | None:
    """The reason for one of Word's building blocks, such as a cover page."""
    if control.find("{*}sdtPr/{*}bibliography") is not None:
        return "references"
    return _GALLERIES.get(attributes_of(control.find("{*}sdtPr/*/{*}docPartGallery")).get("val", ""))
