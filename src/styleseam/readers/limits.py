"""The sizes past which an input is refused, and the other refusals that several readers share."""

from collections.abc import Iterable, Iterator

from styleseam.document import count_words
from styleseam.errors import InputError
from styleseam.readers.blocks import Block

MAX_FILE_BYTES = 100_000_000
MAX_UNPACKED_BYTES = 500_000_000
MAX_WORDS = 2_000_000
MAX_DEPTH = 200
MAX_ELEMENTS = 3_000_000
"""Of markup that must be in memory at once: a web page, or one table of a Word or OpenDocument file."""

_PIECE = 100_000


def check_size(size: int, source: str) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError("too-large", f"{source}: the file is over the limit of {MAX_FILE_BYTES // 10**6} MB")


def check_depth(depth: int, source: str) -> None:
    if depth > MAX_DEPTH:
        raise InputError("too-deep", f"{source}: the markup is nested deeper than the limit of {MAX_DEPTH}")


def check_elements(count: int, source: str) -> None:
    if count > MAX_ELEMENTS:
        raise InputError("too-large", f"{source}: the markup is over the limit of {MAX_ELEMENTS:,} elements")


def password_error(source: str) -> InputError:
    return InputError("encrypted", f"{source}: the file has a password; save a copy without one")


def within_limit(blocks: Iterable[Block], source: str) -> Iterator[Block]:
    """Pass blocks on, and stop as soon as they hold too many words."""
    words = 0
    for block in blocks:
        words = check_words(block.text, source, words)
        yield block


def check_words(text: str, source: str, words: int = 0) -> int:
    """Add the words of `text` to a count. Lone symbols cost memory too, so two of them count as a word."""
    start = 0
    while start < len(text):
        space = text.find(" ", start + _PIECE, start + 2 * _PIECE)
        piece = text[start : space if space > 0 else start + 2 * _PIECE]
        words += max(count_words(piece), len(piece.split()) // 2)
        if words > MAX_WORDS:
            raise InputError("too-many-words", f"{source}: the text is over the limit of {MAX_WORDS:,} words")
        start += len(piece)
    return words
