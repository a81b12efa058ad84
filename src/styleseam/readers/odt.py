"""OpenDocument text, with every tracked change accepted. Headers, footers and comments are not read."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from styleseam.errors import InputError
from styleseam.readers.blocks import Block
from styleseam.readers.limits import password_error
from styleseam.readers.package import Element, Package, attributes_of, name_of
from styleseam.readers.styles import points, style_reason

_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
_UNSEEN = frozenset(
    {
        "tracked-changes",
        "annotation",
        "note-citation",
        "ruby-text",
        "number",
        "title",
        "desc",
        "binary-data",
        "forms",
    }
)
_CONTAINERS = {
    **dict.fromkeys(
        ["table-of-content", "illustration-index", "table-index", "alphabetical-index"], "contents"
    ),
    "bibliography": "references",
    "note": "footnote",
    "table": "table",
}
_ANCHORED = frozenset({"note", "frame", "custom-shape", "rect", "ellipse", "g", "caption"})
"""What stands inside a paragraph without being part of its text."""
_SPACE = re.compile(r"[ \t\r\n]+")


def read_odt(data: bytes, source: str) -> Iterator[Block]:
    package = Package(data, source)
    for entry in package.elements("META-INF/manifest.xml", "manifest"):
        if entry.find("{*}encryption-data") is not None:
            raise password_error(source)
    walker = _Walker()
    elements = chain(
        package.elements("styles.xml", "styles"),
        package.elements("content.xml", "automatic-styles", "body", "text"),
    )
    kinds = set()
    for element in elements:
        if (parent := name_of(element.getparent())) == "text":
            yield from walker.blocks([element], None, item=False)
        elif parent == "body":
            kinds.add(name_of(element))
        elif name_of(element) == "style":
            walker.add_style(element)
    if "text" not in kinds:
        raise InputError("wrong-format", f"{source}: this is an archive, but it holds no OpenDocument text")


class _Walker:
    def __init__(self) -> None:
        self._own: dict[str, dict[str, str]] = {}
        self._inherited: dict[str, dict[str, str]] = {}

    def add_style(self, style: Element) -> None:
        settings: dict[str, str] = {}
        for element in (*style, style):
            settings |= attributes_of(element)
        name = settings.get("name", "")
        if reason := style_reason(settings.get("display-name", name)):
            settings["reason"] = reason
        if settings.get("family") in ("paragraph", "text"):
            self._own[name] = settings

    def blocks(self, elements: Iterable[Element], reason: str | None, *, item: bool) -> Iterator[Block]:
        for element in elements:
            name = name_of(element)
            if name in ("p", "h"):
                yield from self._paragraph(element, reason, item)
            elif name not in _UNSEEN:
                inner = _CONTAINERS.get(name, reason) if reason in (None, "table") else reason
                yield from self.blocks(element, inner, item=item or name == "list")

    def _paragraph(self, element: Element, reason: str | None, item: bool) -> Iterator[Block]:
        style = self._style(element)
        anchored: list[Element] = []
        pieces = list(self._pieces(element, style.get("font-weight") == "bold", anchored))
        own = style.get("reason") or ("heading" if name_of(element) == "h" else None)
        indent = points(style.get("margin-left")) + min(0, points(style.get("text-indent")))
        weights = [bold for text, bold in pieces if text.strip()]
        yield Block(
            "".join(text for text, _ in pieces),
            excluded=own or reason if reason in (None, "table") else reason,
            indent=0 if item else indent,
            prominent=style.get("text-align") == "center" or (bool(weights) and all(weights)),
            item=item,
        )
        yield from self.blocks(anchored, reason, item=False)

    def _pieces(self, parent: Element, bold: bool, anchored: list[Element]) -> Iterator[tuple[str, bool]]:
        """The text, each piece with whether it is bold."""
        yield _SPACE.sub(" ", parent.text or ""), bold
        for element in parent:
            name = name_of(element)
            if name == "s":
                count = attributes_of(element).get("c", "1")
                yield " " * (min(int(count), 16) if re.fullmatch("[0-9]{1,9}", count) else 1), bold
            elif name in _CHARACTERS:
                yield _CHARACTERS[name], bold
            elif name in _ANCHORED:
                anchored.append(element)
            elif name and name not in _UNSEEN and (style := self._style(element)).get("display") != "none":
                yield from self._pieces(element, style.get("font-weight", bold) in ("bold", True), anchored)
            yield _SPACE.sub(" ", element.tail or ""), bold

    def _style(self, element: Element) -> dict[str, str]:
        name = attributes_of(element).get("style-name", "")
        if name not in self._inherited:
            settings: dict[str, str] = {}
            ancestor = name
            for _ in range(20):
                reason = style_reason(ancestor)
                own = self._own.get(ancestor, {"reason": reason} if reason else {})
                settings = own | settings
                if not (ancestor := own.get("parent-style-name", "")):
                    break
            self._inherited[name] = settings
        return self._inherited[name]
