"""One language's works, measured once."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from styleseam.datasets.authors import Work
from styleseam.features.grams import FAMILIES, FAMILY_SHIFT, tokens
from styleseam.features.measured import Floats, Indices, Measured, measure
from styleseam.features.plain import plain

COMMON_TOKENS = 250


@dataclass(frozen=True)
class Library:
    language: str
    works: Sequence[Work]
    texts: Sequence[Measured]

    @classmethod
    def of(cls, works: Sequence[Work], common: Collection[str]) -> "Library":
        language = works[0].language
        return cls(language, works, [measure(work.paragraphs, None, language, common) for work in works])

    def subset(self, wanted: NDArray[np.bool_]) -> "Library":
        kept = np.flatnonzero(wanted).tolist()
        return Library(self.language, [self.works[i] for i in kept], [self.texts[i] for i in kept])

    @cached_property
    def authors(self) -> Indices:
        return np.unique([work.author for work in self.works], return_inverse=True)[1]

    @cached_property
    def corpora(self) -> Indices:
        return np.unique([work.corpus for work in self.works], return_inverse=True)[1]

    @cached_property
    def words(self) -> Floats:
        return np.array([text.words.sum() for text in self.texts], np.float32)

    @cached_property
    def author_words(self) -> Floats:
        """For each work, its words and those of its siblings."""
        shelf = self.authors * (self.corpora.max() + 1) + self.corpora
        return np.asarray(np.bincount(shelf, self.words)[shelf], np.float32)

    def siblings(self, work: int) -> Indices:
        """The author's other works in the same corpus."""
        same = np.flatnonzero((self.authors == self.authors[work]) & (self.corpora == self.corpora[work]))
        return self._nearest_first(work, same[same != work])

    def neighbours(self, work: int) -> Indices:
        """Other authors' works in the same corpus."""
        others = (self.authors != self.authors[work]) & (self.corpora == self.corpora[work])
        return self._nearest_first(work, np.flatnonzero(others))

    def _nearest_first(self, work: int, others: Indices) -> Indices:
        return others[np.argsort(-self._nearness[work, others], kind="stable")]

    def nearness(self, one: Measured, other: Measured) -> float:
        """How near two passages of these works are in subject: the cosine of their TF-IDF vectors."""
        keys, rarity = self._rarity
        ours, theirs = (
            np.searchsorted(keys, np.unique(_word_keys(text), return_counts=True)[0]) for text in (one, other)
        )
        squares = [
            rarity[words] @ rarity[words] for words in (np.intersect1d(ours, theirs, True), ours, theirs)
        ]
        return float(squares[0] / np.sqrt(squares[1] * squares[2] + 1e-9))

    @cached_property
    def _rarity(self) -> tuple[NDArray[np.uint32], Floats]:
        """Every word, and its inverse document frequency."""
        distinct = [np.unique(_word_keys(text), return_counts=True)[0] for text in self.texts]
        keys, spread = np.unique(np.concatenate(distinct), return_counts=True)
        return keys, np.log(len(self.texts) / spread, dtype=np.float32)

    @cached_property
    def _nearness(self) -> Floats:
        """As `nearness`, between whole works."""
        keys, rarity = self._rarity
        words = [np.searchsorted(keys, _word_keys(text)) for text in self.texts]
        rows = np.repeat(np.arange(len(words)), [len(columns) for columns in words])
        counts = sparse.csr_array((np.ones(len(rows), np.float32), (rows, np.concatenate(words))))
        counts.data = np.log1p(counts.data) * rarity[counts.indices]
        counts = sparse.diags_array(1 / np.sqrt((counts * counts).sum(1) + 1e-9)) @ counts
        return np.asarray((counts @ counts.T).toarray(), np.float32)


def _word_keys(text: Measured) -> NDArray[np.uint32]:
    return np.asarray(text.keys[text.keys >> FAMILY_SHIFT == FAMILIES.index("words")])


def common_words(works: Sequence[Work]) -> list[str]:
    """The words that occur in the most works, and so say least about the subject."""
    spread: Counter[str] = Counter()
    for work in works:
        spread.update(sorted(set(tokens(plain(" ".join(work.paragraphs[:30]), work.language).lower()))))
    return sorted(token for token, _ in spread.most_common(COMMON_TOKENS) if token[0].isalpha())
