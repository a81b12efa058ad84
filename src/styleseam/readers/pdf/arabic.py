"""Put a line of Arabic, or of another right-to-left script, back into the order in which it was typed.

A PDF holds glyphs in the order of drawing. PDFium's own reordering depends on the producer, so only the
positions are trusted.
"""

import re
import unicodedata
from bisect import bisect
from collections import Counter
from itertools import groupby, pairwise

from styleseam.readers.pdf.layout import RIGHT_TO_LEFT, Run

_PRESENTATION_FORM = re.compile("[\ufb1d-\ufdf9\ufe70-\ufefc]")
_ALEF_LAM = re.compile("([آأإاٱ])ل")
_TATWEEL = "\u0640"
_STROKE = re.compile(
    r"(?<=[\u0622-\u0652])([\x00-\x09\x0e-\x1f!-\xa9\xac-\xba\xbc-\xff])\1*(?=[\u0622-\u0652])"
)
_LETTER = re.compile(f"[{RIGHT_TO_LEFT}]")

# One letter for each glyph: L and R for letters of either direction, D and A for European and Arabic
# digits, "," and "-" for what may stand inside a number, "%" for what may touch one, N for the rest.
_CLASSES = {"L": "L", "R": "R", "AL": "R", "EN": "D", "AN": "A", "CS": ",", "ES": "-", "ET": "%"}
_LEFT_TO_RIGHT_STRETCH = re.compile(r"L(?:[^RA]*[LD])?|[DA]+(?:,[DA]+)*")
_RIGHT_TO_LEFT_STRETCH = re.compile(r"R(?:[^L]*R)?")
_BRACKET = re.compile(r"[()\[\]{}«»]")
_PAIRS = {bracket: pair for pair in ("()", "[]", "{}", "«»") for bracket in pair}
_ARABIC_WORD = re.compile("[\u0621-\u0652]+")
_MISSPELT = re.compile("^[ةى]|ة[\u0621-\u064a]|^ا[اأإآ]ل")


def name_strokes(text: str) -> str:
    """Make tatweels of the strokes with which LibreOffice stretches a line: they come as any character."""
    stroke, count = next(iter(Counter(_STROKE.findall(text)).most_common(1)), ("", 0))
    if count < (6 if stroke in '.,:/()-"' else 1):
        return text
    return _STROKE.sub(lambda match: _TATWEEL * len(match[0]) if match[1] == stroke else match[0], text)


def visual_order(runs: list[Run]) -> list[Run]:
    """Make whole glyphs of single characters, from the left, with a space for each gap between words."""
    drawn = [run for run in runs if run.text.isspace() and run.x1 - run.x0 > 0.01]
    guessed = [run for run in runs if run.text.isspace() and run.x1 - run.x0 <= 0.01]
    glyphs = _glyphs(sorted((run for run in runs if not run.text.isspace()), key=lambda run: run.x0))
    middles = [(glyph.x0 + glyph.x1) / 2 for glyph in glyphs]
    gaps = [0, *(glyph.x0 - before.x1 for before, glyph in pairwise(glyphs)), 0]
    spaced = {bisect(middles, (space.x0 + space.x1) / 2) for space in drawn}
    # PDFium guesses well that there is a space, but only roughly where.
    near = {bisect(middles, space.x0) + step for space in guessed for step in (-1, 0, 1)}
    ordered = glyphs[:1]
    for index, (before, glyph) in enumerate(pairwise(glyphs), 1):
        # Between letters a gap must be wide to count: the box of a letter may be only that of its dots.
        doubtful = (drawn or guessed) and index not in near and (before.text + glyph.text).isalpha()
        least = 1 if doubtful else 0.19
        if index in spaced or gaps[index] > least * glyph.style.size:
            ordered.append(Run(" ", before.x1, glyph.x0, glyph.y, glyph.style, False))
        ordered.append(glyph)
    return ordered


def pair_brackets(text: str) -> str:
    """Turn brackets by their place in right-to-left text: producers disagree on which way round they go."""
    if len(_LETTER.findall(text)) < 0.3 * len(text):
        return text
    opened: list[bool] = []  # For each open bracket, whether it stands free between spaces.

    def turn(match: re.Match[str]) -> str:
        pair = _PAIRS[match[0]]
        before, after = text[max(match.start() - 1, 0) : match.start()], text[match.end() : match.end() + 1]
        loose_before, loose_after = not before.strip(), not after.isalnum()
        free = loose_before and after == " "
        opens = loose_before if loose_before != loose_after else not opened or (free and not opened[-1])
        if opens:
            opened.append(free)
        else:
            del opened[-1:]
        return pair[0] if opens else pair[1]

    return _BRACKET.sub(turn, text)


def is_misspelt(text: str) -> bool:
    """Whether much of the Arabic breaks the rules of spelling, as when a font names its glyphs wrongly."""
    words = _ARABIC_WORD.findall(text)
    wrong = sum(_MISSPELT.search(word) is not None for word in words)
    return wrong > 2 + 0.02 * len(words) or sum(len(word) == 1 for word in words) > 10 + 0.25 * len(words)


def logical_order(glyphs: list[Run], from_right: bool) -> list[Run]:
    """Order glyphs, given from the left, for a line that is read `from_right` or from the left."""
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
    """Join the letters of each ligature, and give each vowel mark to the letter under it."""
    glyphs: list[Run] = []
    marks = []
    for _, group in groupby(runs, lambda run: (run.x0, run.y)):
        parts = list(group)
        glyph = parts[0]
        glyph.text, glyph.x1 = _spelling(parts), max(part.x1 for part in parts)
        if glyph.text and all(map(unicodedata.combining, glyph.text)):
            marks.append(glyph)
        elif glyph.text:
            if len(glyph.text) > 2 and unicodedata.combining(glyph.text[-1]):  # The box may be the mark's.
                glyph.x1 = max(glyph.x1, glyph.x0 + 0.5 * glyph.style.size)
            glyphs.append(glyph)
    letters = [glyph for glyph in glyphs if glyph.text[0].isalpha()]
    for mark in marks if letters else []:
        middle = (mark.x0 + mark.x1) / 2
        index = bisect(letters, middle, key=lambda letter: letter.x0)
        base = min(
            letters[max(index - 2, 0) : index + 1],
            key=lambda letter: max(letter.x0 - middle, middle - letter.x1),
        )
        base.text += mark.text
    return glyphs


def _spelling(parts: list[Run]) -> str:
    """The plain letters of one glyph, which may be a ligature."""
    text = "".join(part.text for part in parts)
    if _LETTER.search(text):
        parts = sorted(parts, key=lambda part: round(part.x1))[::-1]
        text = "".join(part.text for part in parts)
        text = _PRESENTATION_FORM.sub(lambda form: unicodedata.normalize("NFKC", form[0]).strip(), text)
        letters = "".join(letter for letter in text if not unicodedata.combining(letter))
        marks = "".join(letter for letter in text if unicodedata.combining(letter))
        # No font joins alef to a following lam, and no word starts as the name of God ends.
        if _ALEF_LAM.fullmatch(letters) or letters in ("هلل", "هللا"):
            letters = letters[::-1]
        return letters + marks
    return text
