"""Adding comments to a Word file, and changing nothing else.

This edits the archive itself. python-docx would rewrite every part, and refuses files that Word opens: the
Strict format, and those with a link to a missing part.
"""

import io
import posixpath
import zipfile
from collections.abc import Sequence

from lxml import etree

from styleseam.readers.package import Element, attributes_of

AUTHOR = "styleseam"

_COMMENTS_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml"
_RELATIONSHIPS = b'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"/>'
_PACKAGE_LINKS = "_rels/.rels"


class WordCopy:
    """A Word file that has been read once already, and so is within the limits."""

    def __init__(self, data: bytes) -> None:
        self._archive = zipfile.ZipFile(io.BytesIO(data))
        self._parts: dict[str, Element] = {}
        if (link := _link(self._part(_PACKAGE_LINKS), "officeDocument")) is None:
            raise KeyError("officeDocument")
        self._main = link.get("Target").lstrip("/")
        self.body = self._part(self._main).find("{*}body")
        self._namespace = etree.QName(self.body).namespace
        self._comments = self._comments_part(link.get("Type").removesuffix("officeDocument") + "comments")
        taken = [attributes_of(comment).get("id", "") for comment in self._comments]
        self._last_id = max((int(number) for number in taken if number.isdecimal()), default=-1)

    def comment(self, first: Element, last: Element, lines: Sequence[str]) -> None:
        """Span whole paragraphs, so that no run, field or tracked change is split or entered."""
        self._last_id += 1
        identity = str(self._last_id)
        comment = self._add(self._comments, "comment", id=identity, author=AUTHOR, initials="S")
        for line in lines:
            self._add(self._add(self._add(comment, "p"), "r"), "t").text = line
        # Word allows no comment inside a text box, so it goes on the paragraph that holds the box.
        first, last = ([inner, *inner.iterancestors("{*}p")][-1] for inner in (first, last))
        properties = first.find("{*}pPr")
        start = self._add(first, "commentRangeStart", id=identity)
        first.insert(0 if properties is None else first.index(properties) + 1, start)
        self._add(last, "commentRangeEnd", id=identity)
        self._add(self._add(last, "r"), "commentReference", id=identity)

    def to_bytes(self) -> bytes:
        output = io.BytesIO()
        with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as copy:
            for name in dict.fromkeys([*self._archive.namelist(), *self._parts]):
                if name in self._parts and name != _PACKAGE_LINKS:
                    copy.writestr(name, etree.tostring(self._parts[name], encoding="UTF-8", standalone=True))
                else:
                    copy.writestr(name, self._archive.read(name))
        return output.getvalue()

    def _part(self, name: str, blank: bytes | None = None) -> Element:
        """Parse a part, which is then written anew. `blank` stands in for one that is missing."""
        data = blank if blank and name not in self._archive.namelist() else self._archive.read(name)
        self._parts[name] = etree.fromstring(data, etree.XMLParser(resolve_entities=False))
        return self._parts[name]

    def _comments_part(self, link_type: str) -> Element:
        folder, main = posixpath.split(self._main)
        links = self._part(f"{folder}/_rels/{main}.rels", _RELATIONSHIPS)
        if (link := _link(links, "comments")) is None:
            link = _add_child(links, "Relationship", Id="rIdStyleseam", Type=link_type, Target="comments.xml")
        name = posixpath.join(folder, link.get("Target")).lstrip("/")
        types = self._part("[Content_Types].xml")
        if all(entry.get("PartName") != f"/{name}" for entry in types):
            _add_child(types, "Override", PartName=f"/{name}", ContentType=_COMMENTS_TYPE)
        return self._part(name, f'<w:comments xmlns:w="{self._namespace}"/>'.encode())

    def _add(self, parent: Element, tag: str, **attributes: str) -> Element:
        qualified = {f"{{{self._namespace}}}{name}": value for name, value in attributes.items()}
        return _add_child(parent, tag, **qualified)


def _add_child(parent: Element, tag: str, **attributes: str) -> Element:
    """Append an element in its parent's namespace."""
    return etree.SubElement(parent, etree.QName(etree.QName(parent).namespace, tag), attributes)


def _link(links: Element, kind: str) -> Element:
    return next((link for link in links if link.get("Type", "").endswith(f"/{kind}")), None)
