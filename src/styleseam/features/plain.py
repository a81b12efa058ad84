"""Text without its typesetting, cut into sentence-sized pieces. Every measure of style starts here."""

import re
import unicodedata
from itertools import pairwise

from styleseam.document import UNSPACED, Span

MAX_PIECE = 400
"""Characters. A longer sentence is cut at a space, so that no later step meets an unbounded input."""

SAME_MARKS = str.maketrans(
    dict.fromkeys("“”„‟«»″〝〟", '"')
    | dict.fromkeys("‘’‚‛‹›′´`ʼ", "'")
    | dict.fromkeys("‐‑−", "-")
    | {"ё": "е", "Ё": "Е"}
)
"""Replaces each character by one character, so offsets still hold."""

DASH = r"[‒–—―─]+|-{2,}|(?<!\S)-(?!\d)"

_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f\u00ad\u034f\u061c\u0640\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
)
_MASK_BEFORE_MARK = re.compile(r"(?<! ) {3,}+(?=[,.;:!?،؛؟)])")
_DASH = re.compile(DASH)
_SPACED_DOTS = re.compile(r" ?\.(?: ?\.){2,}")
_FRENCH_SPACING = re.compile(r' (?=[;:!?"])|(?<=") ')
_SPACE_IN_UNSPACED = re.compile(f"(?<=[{UNSPACED}、。「」]) | (?=[{UNSPACED}、。「」])")
_ABBREVIATION = r"(?<!\b[A-Za-z]\.)(?<!\b(?:Mr|Ms|Dr|St|vs|al|cf|pp)\.)(?<!\b(?:Mrs|Mme|Fig)\.)"
_SENTENCE_END = re.compile(rf"[.!?؟]{_ABBREVIATION}[\"')\]]{{0,3}}(?= )|。[」』)]{{0,3}}")
_SENTENCE = re.compile(
    rf"\S.{{0,{MAX_PIECE}}}?(?:{_SENTENCE_END.pattern}|$)"
    rf"|\S.{{0,{MAX_PIECE}}}(?= )|\S.{{0,{MAX_PIECE}}}"
)


def plain(text: str, language: str | None = None) -> str:
    """Remove what a word processor or typesetter chooses: shapes of quotes and dashes, spacing, ligatures."""
    text = _MASK_BEFORE_MARK.sub("", text)
    text = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text).translate(SAME_MARKS)).translate(SAME_MARKS)
    text = _SPACED_DOTS.sub("...", " ".join(_DASH.sub(" - ", text).split()))
    if language == "fr":
        return _FRENCH_SPACING.sub("", text)
    return _SPACE_IN_UNSPACED.sub("", text) if language == "ja" else text


def pieces(text: str) -> list[str]:
    """The sentences of a `plain` text. This rule is part of the model, so it must not follow a library's."""
    return _SENTENCE.findall(text)


def sentence_spans(text: str) -> list[Span]:
    """Where the sentences of any text lie, however long they are."""
    ends = [0, *(match.end() for match in _SENTENCE_END.finditer(text)), len(text)]
    found = ((start, text[start:end]) for start, end in pairwise(ends))
    return [
        (at + len(part) - len(part.lstrip()), at + len(part.rstrip())) for at, part in found if part.strip()
    ]
