"""Documents of known make, built from a library: untouched, mixed with other authors, or stitched."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

import numpy as np

from styleseam.features.layout import ESSAY_WORDS, LEAST_WORDS
from styleseam.features.measured import Indices, Measured, join
from styleseam.training.prose.library import Library

Kind = Literal["single", "mixed", "stitched"]
Grain = Literal["paragraph", "short paragraph", "sentence", "unbroken"]

LEAST_PART = 100
"""Words, of any author in a document."""
LEAST_INSERT = 150
"""Where the document has room. Looking for less would mostly find one author's odd paragraphs."""
NEAREST = 3
"""Another author's passage comes from one of this many works on the nearest subjects."""
CHAPTER_WORDS = (1000, 6000)
SEVERAL = {"mixed": 0.35, "stitched": 0.05}
"""How often a longer document has several inserts."""


@dataclass(frozen=True)
class Made:
    text: Measured
    sources: Indices
    """For each unit: 0 for the host, then a number for each work spliced in."""


@dataclass(frozen=True)
class Maker:
    library: Library
    grain: Grain
    chance: np.random.Generator

    def make(self, host: int, kind: Kind, words: float, *, tries: int = 1) -> Made | None:
        """About `words` words of `host`, or None if there is too little of it or nothing to splice in.

        Each insert is the nearest in subject of `tries` passages.
        """
        long = words > ESSAY_WORDS
        draw = self.collected if long else self.passage
        chapters = self._chapters(host, words) if long else [self.passage(host, words)]
        text = join(chapters)
        if len(text.unit_words) < 2 or text.words.sum() < LEAST_WORDS:
            return None
        if kind == "single":
            return Made(text, np.zeros(len(text.unit_words), np.int64))
        several = text.words.sum() > 800 and self.chance.random() < SEVERAL[kind]
        places = self._places(text, int(self.chance.integers(2, 5)) if several else 1)
        if len(chapters) > 1 and self.chance.random() < 0.65:
            places = self._chapter_places(chapters)
        donors = self.library.siblings(host)
        if kind == "mixed":
            donors = self.library.neighbours(host)
            donors = donors[self.library.author_words[donors] > long * ESSAY_WORDS][
                : NEAREST + len(places) - 1
            ]
        if not len(donors) or not places:
            return None
        parts, done = [], 0
        for first, end in places:
            size = max(text.unit_words[first:end].sum() * (1 if long else 0.85), _least_insert(text))
            choices = [(draw(donor, size), donor + 1) for donor in self.chance.choice(donors, tries)]
            nearest = max(choices, key=lambda choice: tries > 1 and self.library.nearness(text, choice[0]))
            parts += [(text.part(done, first), 0), nearest]
            done = end
        parts.append((text.part(done, len(text.unit_words)), 0))
        sources = np.concatenate([np.full(len(part.unit_words), source) for part, source in parts])
        made = Made(join([part for part, _ in parts]), sources)
        return made if made.text.unit_words[sources == 0].sum() >= LEAST_PART else None

    def passage(self, work: int, words: float) -> Measured:
        """A run of units with at least `words` words, or the whole work."""
        text = self._regrain(self.library.texts[work])
        position = np.append(0, np.cumsum(text.unit_words))
        starts = np.flatnonzero(position[-1] - position >= words)
        first = int(self.chance.choice(starts)) if len(starts) else 0
        return text.part(
            first, min(int(np.searchsorted(position, position[first] + words)), len(position) - 1)
        )

    def collected(self, host: int, words: float) -> Measured:
        """Chapters of about `words` words in all. This stands in for a book."""
        return join(self._chapters(host, words))

    def _chapters(self, host: int, words: float) -> list[Measured]:
        """Passages of `host`, then of the author's other works."""
        works = [host, *self.chance.permutation(self.library.siblings(host))]
        parts = []
        for done, work in enumerate(works):
            needed = words - self.library.words[works[done + 1 :]].sum()
            parts.append(self.passage(work, min(max(self.chance.uniform(*CHAPTER_WORDS), needed), words)))
            words -= parts[-1].words.sum()
            if words < LEAST_PART:
                break
        return parts

    def _chapter_places(self, chapters: list[Measured]) -> list[tuple[int, int]]:
        """Whole chapters to replace, so that a mixed book has the same seams as one author's has."""
        edges = np.cumsum([0, *(len(chapter.unit_words) for chapter in chapters)])
        inner = self.chance.permutation(edges[1:-1])[: self.chance.choice([1, 2, 3], p=[0.5, 0.3, 0.2])]
        runs = list(pairwise([0, *sorted(inner.tolist()), int(edges[-1])]))
        return runs[self.chance.integers(2) :: 2]

    def _regrain(self, text: Measured) -> Measured:
        if self.grain == "paragraph":
            return text
        if self.grain == "short paragraph":
            opens = text.opens_paragraph | (
                np.diff((np.cumsum(text.words) - text.words) // 28, prepend=0) > 0
            )
            return replace(text, opens_unit=opens, opens_paragraph=opens)
        opens = text.opens_paragraph & (self.grain == "sentence")
        return replace(text, opens_unit=np.ones_like(opens), opens_paragraph=opens)

    def _places(self, text: Measured, count: int) -> list[tuple[int, int]]:
        """Runs of units to replace. Some touch each other, or an end of the text."""
        position = np.append(0, np.cumsum(text.unit_words))
        least = max(_least_insert(text), position[-1] / 16)
        most = max(position[-1] / (count + 1), least)
        sizes = least * (most / least) ** self.chance.random(count) ** 0.7
        gaps = self.chance.exponential(size=count + 1) * (self.chance.random(count + 1) > 0.15) + 1e-6
        ends = np.cumsum(gaps[:-1] / gaps.sum() * (position[-1] - sizes.sum()) + sizes)
        edges = np.abs(position - np.column_stack([ends - sizes, ends])[:, :, None]).argmin(2)
        return [(first, end) for first, end in edges.tolist() if first < end]


def _least_insert(text: Measured) -> float:
    return float(np.clip(text.words.sum() * 0.4, LEAST_PART, LEAST_INSERT))
