"""Training examples: every candidate passage of a made document, and which of them are true."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from styleseam.features.contrast import contrast
from styleseam.features.layout import ESSAY_WORDS, LEAST_WORDS, LONGEST_SCAN, Layout, lay_out
from styleseam.features.space import Space
from styleseam.training.prose.library import Library
from styleseam.training.prose.splices import Grain, Kind, Made, Maker

KINDS: tuple[Kind, ...] = ("single", "mixed", "stitched")
GRAINS: tuple[Grain, ...] = ("paragraph", "short paragraph", "sentence", "unbroken")
SHORTEST_LONG = 3600


@dataclass(frozen=True)
class Origin:
    language: str
    corpus: str
    kind: Kind
    grain: Grain
    words: float

    @property
    def sentences(self) -> bool:
        return self.grain in ("sentence", "unbroken")


@dataclass(frozen=True)
class Example:
    origin: Origin
    can_stitch: bool
    """Whether this host also gives stitched documents. If not, their absence must teach nothing."""
    rows: NDArray[np.float16]
    true: NDArray[np.bool_]


def hosts(library: Library, wanted: NDArray[np.bool_], count: int, chance: np.random.Generator) -> list[int]:
    """Draw works, giving small corpora and unprolific authors more than their share of the words."""
    weight = library.words**0.8 / np.bincount(library.authors)[library.authors] ** 0.3
    weight /= np.bincount(library.corpora, weight)[library.corpora] ** 0.4
    weight = weight * wanted * (library.words >= LEAST_WORDS)
    return chance.choice(len(weight), count, p=weight / weight.sum()).tolist() if weight.any() else []


def draw_grain(chance: np.random.Generator) -> Grain:
    return GRAINS[chance.choice(4, p=[0.7, 0.15, 0.1, 0.05])]


def examples(
    library: Library, space: Space, count: int, chance: np.random.Generator, *, long: bool
) -> Iterator[Example]:
    """About `count` essays, or `long` documents, whose host is an author's collected works."""
    for host in hosts(library, library.author_words > long * SHORTEST_LONG, count, chance):
        shortest, longest = (SHORTEST_LONG, LONGEST_SCAN) if long else (280, ESSAY_WORDS)
        words = shortest * (longest / shortest) ** chance.random()
        grain = draw_grain(chance)
        can_stitch = not long and len(library.siblings(host)) > 0
        kind = KINDS[chance.choice(3 if can_stitch else 2)]
        # Someone who writes a part of another's text keeps to its subject.
        tries = 6 if kind == "mixed" and not long and chance.random() < 0.5 else 1
        if made := Maker(library, grain, chance).make(host, kind, words, tries=tries):
            layout = lay_out(made.text)
            size = float(layout.words.sum())
            if long == (size > ESSAY_WORDS):
                origin = Origin(library.language, library.works[host].corpus, kind, grain, size)
                rows = contrast(made.text, layout, space).astype(np.float16)
                yield Example(origin, can_stitch, rows, _true_passages(made, layout))


def _true_passages(made: Made, layout: Layout) -> NDArray[np.bool_]:
    """The candidate nearest to each insert, or to all the rest."""
    position = np.append(0, np.cumsum(made.text.unit_words))
    start, end = position[layout.cut_units][layout.passages].T
    true = np.zeros(len(start), bool)
    edges = np.flatnonzero(np.diff(made.sources, prepend=-1, append=-1))
    for first, last in position[np.column_stack([edges[:-1], edges[1:]])[made.sources[edges[:-1]] > 0]]:
        shared = np.maximum(np.minimum(end, last) - np.maximum(start, first), 0)
        wrong = end - start + last - first - 2 * shared
        true[np.minimum(wrong, position[-1] - wrong).argmin()] = True
    return true
