"""Documents of known make, built from a library: untouched, mixed with other authors, or stitched."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from styleseam.features.layout import ESSAY_WORDS
from styleseam.features.measured import Indices, Measured, join
from styleseam.training.prose.library import Library

Kind = Literal["single", "mixed", "stitched"]
Grain = Literal["paragraph", "sentence", "unbroken"]

LEAST_WORDS = 300
LEAST_INSERT = 130
NEAREST = 4
"""A splice comes from one of this many works on the nearest subjects."""


@dataclass(frozen=True)
class Made:
    text: Measured
    sources: Indices
    """For each unit: 0 for the host, then a number for each work spliced in."""


def make(
    library: Library, host: int, kind: Kind, words: float, grain: Grain, chance: np.random.Generator
) -> Made | None:
    """About `words` words of `host`, or None if the library has nothing to splice in."""
    draw = collected if words > ESSAY_WORDS else passage
    text = draw(library, host, words, grain, chance)
    if len(text.unit_words) < 2 or text.words.sum() < LEAST_WORDS:
        return None
    made = Made(text, np.zeros(len(text.unit_words), np.int64))
    if kind == "single":
        return made
    donors = library.neighbours(host)[:NEAREST] if kind == "mixed" else library.siblings(host)[:NEAREST]
    total = float(text.words.sum())
    inserts = 1 if total < 900 or chance.random() < 0.8 else chance.integers(2, 4)
    for _ in range(inserts if len(donors) else 0):
        donor = chance.integers(len(donors))
        least = max(LEAST_INSERT, total / 16)
        size = least * (max(total * 0.45 / inserts, least) / least) ** chance.random()
        insert = draw(library, donors[donor], size, grain, chance)
        made = _splice(made, insert, donor + 1, chance) or made
    return made if made.sources.any() else None


def regrain(text: Measured, grain: Grain) -> Measured:
    """The text as it is read with sentences for units, with or without its paragraph breaks."""
    if grain == "paragraph":
        return text
    return replace(
        text,
        opens_unit=np.ones_like(text.opens_unit),
        opens_paragraph=text.opens_paragraph & (grain == "sentence"),
    )


def passage(library: Library, work: int, words: float, grain: Grain, chance: np.random.Generator) -> Measured:
    """A run of units with at least `words` words, or the whole work."""
    text = regrain(library.texts[work], grain)
    position = np.append(0, np.cumsum(text.unit_words))
    starts = np.flatnonzero(position[-1] - position >= words)
    first = int(chance.choice(starts)) if len(starts) else 0
    return text.part(first, min(int(np.searchsorted(position, position[first] + words)), len(position) - 1))


def _splice(made: Made, insert: Measured, source: int, chance: np.random.Generator) -> Made | None:
    """Put `insert` in the place of about as many of the host's words."""
    position = np.append(0, np.cumsum(made.text.unit_words))
    count, size = len(made.sources), insert.words.sum()
    starts = np.flatnonzero(position[-1] - position >= size * 0.8)
    if not len(starts):
        return None
    first = int(chance.choice([starts[0], starts[-1], chance.choice(starts)], p=[0.08, 0.12, 0.8]))
    end = first + 1 + int(np.abs(position[first + 1 :] - position[first] - size).argmin())
    sources = np.concatenate(
        [made.sources[:first], np.full(len(insert.unit_words), source), made.sources[end:]]
    )
    text = join([made.text.part(0, first), insert, made.text.part(end, count)])
    if made.sources[max(first - 1, 0) : end + 1].any() or text.unit_words[sources == 0].sum() < LEAST_INSERT:
        return None
    return Made(text, sources)


def collected(
    library: Library, host: int, words: float, grain: Grain, chance: np.random.Generator
) -> Measured:
    """`host`, then the author's other works, up to `words` words. This stands in for a book in chapters."""
    parts = []
    for work in [host, *chance.permutation(library.siblings(host))]:
        parts.append(passage(library, work, words, grain, chance))
        words -= parts[-1].words.sum()
        if words < LEAST_INSERT:
            break
    return join(parts)
