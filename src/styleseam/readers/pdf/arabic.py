"""Put a line of Arabic, or of another right-to-left script, back into the order in which it was typed.

A PDF holds glyphs in the order of drawing. PDFium's own reordering depends on the producer, so only the
positions are trusted.
"""

import re
import unicodedata
from itertools import groupby

from styleseam.readers.pdf.layout import RIGHT_TO_LEFT, Run

_PRESENTATION_FORM = re.compile("[\ufb1d-\ufdf9\ufe70-\ufefc]")
_ALEF_LAM = re.compile("([آأإاٱ])ل")
_TATWEEL = "\u0640"
_LETTER = re.compile(f"[{RIGHT_TO_LEFT}]")

# One letter for each glyph: L and R for letters of either direction, D and A for European and Arabic
# digits, "," and "-" for what may stand inside a number, "%" for what may touch one, N for the rest.
_CLASSES = {"L": "L", "R": "R", "AL": "R", "EN": "D", "AN": "A", "CS": ",", "ES": "-", "ET": "%"}
_LEFT_TO_RIGHT_STRETCH = re.compile(r"L(?:[^RA]*[LD])?|[DA]+(?:,[DA]+)*")
_RIGHT_TO_LEFT_STRETCH = re.compile(r"R(?:[^L]*R)?")
_MIRROR = str.maketrans("()[]{}<>«»", ")(][}{><»«")


def logical_order(runs: list[Run], from_right: bool) -> list[Run]:
    """Order single characters, given from the left, for a line that is read `from_right` or from the left."""
    glyphs = _glyphs(runs)
    classes = "".join(_CLASSES.get(unicodedata.bidirectional(glyph.text[0]), "N") for glyph in glyphs)
    stretches = (
        [(0, len(glyphs))] if from_right else [m.span() for m in _RIGHT_TO_LEFT_STRETCH.finditer(classes)]
    )
    for start, end in stretches:
        stretch = glyphs[start:end]
        for match in _LEFT_TO_RIGHT_STRETCH.finditer(classes[start:end]):
            stretch[match.start() : match.end()] = stretch[match.start() : match.end()][::-1]
        glyphs[start:end] = stretch[::-1]
    ordered: list[Run] = []
    spaced = False
    for index, glyph in enumerate(glyphs):
        following = glyphs[index + 1].text if index + 1 < len(glyphs) else ""
        if glyph.text.isspace():
            spaced = True
        elif not (glyph.text == _TATWEEL and following[:1].isalpha()):
            glyph.spaced, spaced = spaced, False
            ordered.append(glyph)
    return ordered


def _glyphs(runs: list[Run]) -> list[Run]:
    """Whole glyphs from the left, each with its vowel marks, and a space for each gap between words."""
    glyphs: list[Run] = []
    marks = []
    for _, group in groupby(runs, lambda run: (run.x0, run.y, run.text.isspace())):
        parts = list(group)
        glyph = parts[0]
        glyph.text, glyph.x1 = _spelling(parts), max(part.x1 for part in parts)
        if glyph.text and all(map(unicodedata.combining, glyph.text)):
            marks.append(glyph)
        elif glyph.text:
            glyphs.append(glyph)
    letters = [glyph for glyph in glyphs if glyph.text[0].isalpha()]
    for mark in marks if letters else []:
        middle = (mark.x0 + mark.x1) / 2
        base = min(letters, key=lambda letter: max(letter.x0 - middle, middle - letter.x1))
        base.text += mark.text
    # Where spaces are drawn, a gap must be wide to count: the box of a letter may be only that of its dots.
    least = 1.0 if any(glyph.text.isspace() for glyph in glyphs) else 0.15
    spaced = glyphs[:1]
    for glyph in glyphs[1:]:
        before = spaced[-1]
        if glyph.x0 - before.x1 > least * glyph.style.size:
            spaced.append(Run(" ", before.x1, glyph.x0, glyph.y, glyph.style, False))
        spaced.append(glyph)
    return spaced


def _spelling(parts: list[Run]) -> str:
    """The plain letters of one glyph, which may be a ligature."""
    text = "".join(part.text for part in parts)
    if _LETTER.search(text):
        parts = sorted(parts[::-1], key=lambda part: -round(part.x1))
        text = "".join(part.text for part in parts)
        text = _PRESENTATION_FORM.sub(lambda form: unicodedata.normalize("NFKC", form[0]).strip(), text)
        letters = "".join(letter for letter in text if not unicodedata.combining(letter))
        marks = "".join(letter for letter in text if unicodedata.combining(letter))
        # No font joins alef to a following lam, and no word starts as the name of God ends.
        if _ALEF_LAM.fullmatch(letters) or letters in ("هلل", "هللا"):
            letters = letters[::-1]
        return letters + marks
    return text
