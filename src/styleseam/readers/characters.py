"""One spelling for what looks the same on the page, and simple facts about a piece of text."""

import re
import unicodedata

from styleseam.document import UNSPACED

# Joiners are kept after the scripts and emoji that need them for their spelling.
_INVISIBLE = re.compile(
    "\x1b\\[[\\d;]{0,20}m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u034f\u061c\u180e\u200b\u200e\u200f\u202a-\u202e"
    "\u2060-\u2064\u2066-\u2069\ufeff\ufffc]"
    "|[\u200c\u200d](?<![\u0600-\u0dff\u2600-\u27bf\ufe0f\U0001f000-\U0001faff].)"
)
_PRESENTATION_FORMS = re.compile("[\ufb00-\ufb06\ufb50-\ufdef\ufe70-\ufefc]+")
_SURROGATE = re.compile("[\ud800-\udfff]")
_STRAIGHT = str.maketrans("“”„‟″＂‘’‚‛ʼ", '""""""\'\'\'\'\'')
_WIDE = re.compile(f"[{UNSPACED}\u3001-\u303f\uff01-\uff65]")
_STOPS = tuple(".!?…。！？．؟۔।")
_CLOSERS = "\"'“”‘’«»)]」』）*_ "


def visible(text: str) -> str:
    """Drop control and zero-width characters and colour codes, undo ligatures and compose accents."""
    text = _INVISIBLE.sub("", text)
    if text.isascii():
        return text
    text = _SURROGATE.sub("\ufffd", text).replace("\u2011", "-").replace("\xa0", " ")
    text = _PRESENTATION_FORMS.sub(lambda forms: unicodedata.normalize("NFKC", forms[0]), text)
    if unicodedata.is_normalized("NFC", text):
        return text
    # In pieces, because normalising takes quadratic time on a long run of accents.
    return re.sub(r"\S{1,500}", lambda piece: unicodedata.normalize("NFC", piece[0]), text)


def tidy(text: str) -> str:
    """The text of a unit: visible characters, with one plain space between words."""
    return " ".join(visible(text).split())


def straighten(text: str) -> str:
    """Make curly quotation marks straight. Offsets stay the same."""
    return text if text.isascii() else text.translate(_STRAIGHT)


def gap(before: str, after: str) -> str:
    """What goes between two pieces of running text: a space, except in Chinese and Japanese."""
    return "" if _WIDE.match(before[-1:]) and _WIDE.match(after) else " "


def is_unspaced(text: str) -> bool:
    """Whether the text begins in a script that is written without spaces."""
    return _WIDE.match(text) is not None


def ends_sentence(text: str) -> bool:
    return text.rstrip(_CLOSERS).endswith(_STOPS) or text.endswith(("」", "』"))
