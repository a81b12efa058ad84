"""Cheap features of each boundary: its two units, their neighbours, and what they share.

Saved `trees` models depend on every column. To change one, add a version and keep this one.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from styleseam.document import UNSPACED

VERSION = 1

Matrix = NDArray[np.float32]

_WORD = re.compile(rf"[{UNSPACED}]|[^\W_{UNSPACED}]+(?:['’][^\W_]+)?")
_MARKS = ".,;:!?'’\"“-—(*/%$&[،"
_ENDINGS = ("...", "..", "?.", "!.", ").", '".', "”.", ".", "?", "!", ")", '"', "”", ":")
_WORD_CLASSES = tuple(
    frozenset(words.split())
    for words in (
        "i i'm i've i'd i'll me my",
        "you you're your you've u",
        "we we're our us",
        "he she his her him he's she's",
        "they their them they're",
        "it it's its",
        "this that these those that's",
        "the",
        "a an",
        "and but or so then",
        "also however plus instead otherwise meanwhile still even now because which thus therefore",
        "if when while as since although though",
        "yeah yes no yep nope well oh ah lol exactly ok okay sure right agreed nah wow thanks honestly",
        "what why how who where is are do does did can",
        "of in to for with on at by from",
        "not don't doesn't isn't can't didn't won't never",
        "was were had been",
        "would could should might will may",
        "just really very pretty actually like",
        "please edit",
    )
)
_CLASS_OF = {word: index for index, words in enumerate(_WORD_CLASSES) for word in words}
_WINDOWS = (2, 5)
_HABITS = 12 + len(_MARKS) + len(_WORD_CLASSES)


def pair_features(units: Sequence[str]) -> Matrix:
    """One row for each boundary of two or more units. A neighbour past either end is NaN."""
    words = [_WORD.findall(unit) for unit in units]
    described = [_describe(unit, found) for unit, found in zip(units, words, strict=True)]
    habits = np.array([row for row, _ in described], dtype=np.float32)
    shapes = np.array([row for _, row in described], dtype=np.float32)
    index = np.arange(1, len(units))
    columns: list[NDArray[Any]] = [habits[:-1], habits[1:], np.abs(np.diff(habits, axis=0))]
    columns += [np.tile(habits.mean(axis=0), (len(index), 1))]
    columns += [_shift(shapes, offset)[:-1] for offset in (-1, 0, 1, 2)]
    columns += [
        np.column_stack([index, len(units) - index, index / len(units), np.full_like(index, len(units))])
    ]
    gaps = [_window_gaps(habits, width) for width in (1, *_WINDOWS)]
    columns += [gaps[-1]]
    distances = [(gap / (habits.std(axis=0) + 1e-3)).mean(axis=1) for gap in gaps]
    overlaps = [_overlaps(view, len(units)) for view in _vocabularies(units, words)]
    related = np.column_stack([*distances, *overlaps])
    columns += [related, related - related.mean(axis=0)]
    columns += [related - _shift(related, offset) for offset in (-1, 1)]
    return np.hstack(columns, dtype=np.float32)


def habits_in(rows: Matrix) -> Matrix:
    """The habits of each unit, taken back out of one document's `pair_features`."""
    return np.vstack([rows[:, :_HABITS], rows[-1, _HABITS : 2 * _HABITS]])


def _describe(unit: str, words: Sequence[str]) -> tuple[list[float], list[float]]:
    """A unit's habits, which are rates, and its shape: its length and how it starts and ends."""
    text, characters = unit.strip(), Counter(unit)
    lower = [word.lower().replace("’", "'") for word in words]
    length, count = max(len(unit), 1), max(len(words), 1)
    classes = Counter(map(_CLASS_OF.get, lower))
    habits = [
        float(np.log(length)),
        sum(map(len, words)) / count,
        len(set(lower)) / count,
        sum(len(word) > 7 for word in words) / count,
        sum(map(str.istitle, words)) / count,
        sum(word.isupper() and len(word) > 1 for word in words) / count,
        sum(map(str.isdigit, words)) / count,
        sum(times for character, times in characters.items() if not character.isascii()) / length,
        words.count("i") / count,
        unit.count("  ") / count,
        unit.count("..") / count,
        float(text[:1].islower()),
        *(characters[mark] / count for mark in _MARKS),
        *(classes[index] / count for index in range(len(_WORD_CLASSES))),
    ]
    shape = [
        len(unit),
        len(words),
        _CLASS_OF.get(lower[0], -1) if lower else -2,
        len(words[0]) if words else 0,
        text[:1].isupper() - text[:1].islower(),
        next((index for index, ending in enumerate(_ENDINGS) if text.endswith(ending)), -1),
        len(unit) - len(unit.lstrip()),
        len(unit) - len(unit.rstrip()),
        characters['"'] % 2 + characters["“"] - characters["”"] + characters["("] - characters[")"],
    ]
    return habits, [float(value) for value in shape]


def _vocabularies(units: Sequence[str], words: Sequence[Sequence[str]]) -> list[Callable[[int], set[str]]]:
    """Four views of a unit, by its index, as a set: words, stems of longer words, names, and trigrams."""
    return [
        lambda at: {word.lower() for word in words[at]},
        lambda at: {word[:5].lower() for word in words[at] if len(word) > 4},
        lambda at: {word.lower()[:4] for word in words[at][1:] if word[0].isupper() and word[1:]},
        lambda at: {units[at][start : start + 3] for start in range(len(units[at]) - 2)},
    ]


def _overlaps(view: Callable[[int], set[str]], total: int) -> Matrix:
    """How much the two sides of each boundary share, and how much each unit shares with the other side."""
    sets = lru_cache(4 * max(_WINDOWS))(view)  # All the sets of a book would take gigabytes.
    rows = []
    for right in range(1, total):
        row = [_cosine(sets(right - 1), sets(right))]
        for width in _WINDOWS:
            before = set().union(*map(sets, range(max(right - width, 0), right)))
            after = set().union(*map(sets, range(right, min(right + width, total))))
            row += [_cosine(before, after), _cosine(before, sets(right)), _cosine(sets(right - 1), after)]
        rows.append(row)
    return np.array(rows, dtype=np.float32)


def _cosine(one: set[str], other: set[str]) -> float:
    return float(len(one & other) / max(len(one) * len(other), 1) ** 0.5)


def _shift(rows: Matrix, offset: int) -> Matrix:
    """Row `i` of the result is row `i + offset`."""
    margin = np.full((abs(offset), rows.shape[1]), np.nan, dtype=np.float32)
    return np.vstack([margin, rows, margin])[abs(offset) + offset :][: len(rows)]


def _window_gaps(rows: Matrix, width: int) -> NDArray[np.float64]:
    """How far the mean of up to `width` rows before each boundary lies from that after it."""
    sums = np.vstack([np.zeros(rows.shape[1]), rows.cumsum(axis=0, dtype=np.float64)])
    at = np.arange(1, len(rows))
    start, end = np.maximum(at - width, 0), np.minimum(at + width, len(rows))
    before, after = (sums[at] - sums[start]).T / (at - start), (sums[end] - sums[at]).T / (end - at)
    return np.asarray(np.abs(before - after).T)
