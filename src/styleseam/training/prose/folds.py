"""Dealing one language's authors into folds, each with a space that was learned without them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from styleseam.datasets.authors import Work
from styleseam.features.measured import Indices
from styleseam.features.space import Space
from styleseam.training.prose.library import Library, common_words
from styleseam.training.prose.space import Chunks, fit_space

FOLDS = 3


@dataclass(frozen=True)
class Language:
    common: list[str]
    space: Space
    """Learned from all the authors."""
    folds: list[tuple[Library, Space]]


def learn_language(
    works: Sequence[Work], copies: Sequence[Work], ridge: float, chance: np.random.Generator
) -> Language:
    """`copies` are altered `works`. They stay in their author's fold."""
    common = common_words(works)
    chunks = Chunks.of(Library.of([*works, *copies], set(common)))
    dealt = _deal(chunks.library.works, chance)
    folds = [(chunks.library.subset(dealt == n), fit_space(chunks, dealt != n, ridge)) for n in range(FOLDS)]
    return Language(common, fit_space(chunks, np.ones(len(dealt), bool), ridge), folds)


def _deal(works: Sequence[Work], chance: np.random.Generator) -> Indices:
    """Each work's fold. Authors are dealt in turn, corpus by corpus, so that every fold has every genre."""
    corpus_of = {work.author: work.corpus for work in reversed(works)}
    order = sorted(corpus_of, key=lambda author: (corpus_of[author], chance.random()))
    fold_of = {author: place % FOLDS for place, author in enumerate(order)}
    return np.array([fold_of[work.author] for work in works])
