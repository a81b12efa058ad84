"""The zip archives of XML that Word and OpenDocument files are. Parts are parsed as they are unpacked."""

import io
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

from lxml import etree

from styleseam.errors import InputError
from styleseam.readers.limits import (
    MAX_DEPTH,
    MAX_UNPACKED_BYTES,
    check_depth,
    check_elements,
    password_error,
)

Element: TypeAlias = Any


def name_of(element: Element) -> str:
    """The tag without its namespace, which differs between versions of a format."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def attributes_of(element: Element) -> dict[str, str]:
    return {} if element is None else {name.rpartition("}")[2]: value for name, value in element.items()}


class Package:
    def __init__(self, data: bytes, source: str) -> None:
        self._source = source
        with self._reading():
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        members = self._archive.infolist()
        # Unpacking stops at the size that a member declares, so a false one gains nothing.
        if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
            limit = MAX_UNPACKED_BYTES // 10**6
            raise InputError("too-large", f"{source}: the file unpacks to more than the limit of {limit} MB")
        if any(member.flag_bits & 1 for member in members):
            raise password_error(source)
        self.names = frozenset(member.filename for member in members)

    def elements(self, part: str, *parents: str) -> Iterator[Element]:
        """The children of the elements named `parents`, each dropped from memory when the next is asked for.

        A part that is missing has none.
        """
        if part not in self.names:
            return
        depth = held = 0
        with self._reading(), self._archive.open(part) as stream:
            for event, element in etree.iterparse(stream, ("start", "end"), resolve_entities=False):
                if event == "start":
                    depth, held = depth + 1, held + 1
                    check_depth(depth, self._source)
                    check_elements(held, self._source)
                    continue
                depth -= 1
                if 0 < depth <= 3 and name_of(parent := element.getparent()) in parents:
                    yield element
                    element.clear()
                    held = 0
                    while element.getprevious() is not None:
                        del parent[0]

    @contextmanager
    def _reading(self) -> Iterator[None]:
        damaged = f"{self._source}: the file is damaged or cut short; save or download it again"
        try:
            yield
        except etree.XMLSyntaxError as error:
            if "Excessive depth" in error.msg:
                check_depth(MAX_DEPTH + 1, self._source)
            if "XML_PARSE_HUGE" in error.msg or "huge text node" in error.msg:
                message = f"{self._source}: one run of text is over the limit of 10 MB"
                raise InputError("too-large", message) from error
            raise InputError("damaged", damaged) from error
        except (
            zipfile.BadZipFile,
            zlib.error,
            lzma.LZMAError,
            EOFError,
            OSError,
            ValueError,
            RuntimeError,
        ) as error:
            raise InputError("damaged", damaged) from error
