"""Join the lines of a paragraph, undoing hyphenation but keeping the hyphens that the author typed."""

import re
from itertools import pairwise

from styleseam.readers.pdf.layout import WIDE, Line

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN = re.compile(r"[^\W\d_]+(?=-$)")
_WIDE = re.compile(f"[{WIDE}]")
_OPEN_END = re.compile(r"[^\s-](?:[—–/]|-+)$")
_OPEN_START = re.compile(r"—\S|--\w")
_CONJUNCTIONS = frozenset({"and", "or", "und", "oder", "bzw."})
_PREFIXES = frozenset({"self", "non", "well", "half", "quasi"})
_SOFT_HYPHEN = "\u00ad"


class Joiner:
    """Learns from a whole document how it spells, and whether it hyphenates at all."""

    def __init__(self, lines: list[Line]) -> None:
        self._words: set[str] = set()
        inner: list[bool] = []
        final: list[bool] = []
        broken = False
        for line in lines:
            words = _WORD.findall(line.text.lower())[broken:]
            broken = bool(line.hyphens) and line.text.endswith("-")
            for word in words[:-1] if broken else words:
                self._words.add(word)
                self._words.update(f"{left}-{right}" for left, right in pairwise(word.split("-")))
            inner += line.hyphens[:-1] if broken else line.hyphens
            final += line.hyphens[-1:] if broken else ()
        # LibreOffice draws the hyphens that it adds apart from their words, and typed ones with them.
        self._drawn_apart = 2 * sum(final) > len(final) and 4 * sum(inner) < len(inner)
        # About one typed hyphen in ten falls at the end of a line. Many more there are the typesetter's.
        self._frequent = 3 * len(final) > len(inner)
        self._hyphenates = 3 * (len(final) - 2) > len(inner) or any(
            "".join(halves).lower() in self._words for a, b in pairwise(lines) if (halves := _halves(a, b))
        )

    def join(self, lines: list[Line]) -> str:
        parts = []
        for line, following in pairwise(lines):
            text = line.text
            if text.endswith(_SOFT_HYPHEN) or self._is_added(line, following):
                parts.append(text[:-1])
            else:
                parts.append(text if _touches(text, following.text) else text + " ")
        return "".join([*parts, lines[-1].text]).replace(_SOFT_HYPHEN, "")

    def _is_added(self, line: Line, following: Line) -> bool:
        """Whether the line ends in a hyphen that is no part of the word."""
        if self._drawn_apart and line.hyphens and _OPEN_END.search(line.text[-2:]) and line.text[-1] == "-":
            return line.hyphens[-1]
        halves = _halves(line, following)
        if halves is None or (halves[1][0].isupper() and not halves[0].isupper()):
            return False
        left, right = (half.lower() for half in halves)
        if f"{left}-{right}" in self._words:
            return False
        if left + right in self._words:
            return True
        if left in _PREFIXES or len(left) < 2 or right in _CONJUNCTIONS:
            return False
        known = [half in self._words for half in (left, right)]
        if not self._hyphenates:
            return self._frequent and not any(known)
        return not (all(known) and (min(len(left), len(right)) > 3 or line.text[:-1].endswith(f"-{left}")))


def _halves(line: Line, following: Line) -> tuple[str, str] | None:
    if line.text.endswith("-") and (left := _BROKEN.search(line.text[-40:])):
        right = _WORD.match(following.text)
        return right and (left[0], right[0].partition("-")[0])
    return None


def _touches(text: str, following: str) -> bool:
    """Whether the line was broken where the text had no space."""
    if text.endswith("-") and not text.endswith("--") and following.partition(" ")[0] in _CONJUNCTIONS:
        return False
    wide = _WIDE.match(text[-1]) or _WIDE.match(following)
    return bool(wide or _OPEN_END.search(text[-4:]) or _OPEN_START.match(following))
