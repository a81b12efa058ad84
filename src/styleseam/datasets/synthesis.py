"""Assembling documents from the paragraphs of known authors. A level says how alike its authors are."""

import math
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

import numpy as np
from numpy.typing import NDArray

from styleseam.datasets.pools import Pool
from styleseam.models.manifest import Level

UNITS = (6, 20)
CHANGE_RATE = 0.42
"""Over all boundaries, those of documents by one author included."""
_GRAMS = 2000
_PROFILE_CHARACTERS = 20_000


@dataclass(frozen=True)
class Assembled:
    units: list[str]
    authors: list[Pool]
    """One for each unit."""
    likeness: list[float]
    """One for each pair of its authors."""


class Assembler:
    """Draws documents from the pools of one split. In every language there must be two authors or more."""

    def __init__(self, pools: Sequence[Pool], max_authors: int) -> None:
        self._pools, self._max_authors = pools, max_authors
        self._profiles = _profiles(pools)
        # An author with little text would fill only short documents, so they lead fewer.
        self._weights = [min(len(pool.paragraphs), UNITS[1]) for pool in pools]

    def assemble(self, level: Level, generator: random.Random) -> Assembled:
        length = generator.randint(*UNITS)
        (first,) = generator.choices(range(len(self._pools)), self._weights)
        chosen, others = [first], [one for one in range(len(self._pools)) if self._may_meet(first, one)]
        most = min(self._max_authors, 1 + len({self._pools[one].author for one in others}), length)
        for _ in range(generator.randint(1, most) - 1):
            chosen.append(self._companion(chosen, others, level, generator))
            others = [one for one in others if self._may_meet(chosen[-1], one)]
        generator.shuffle(chosen)
        order = [chosen[turn] for turn in _turns(length, len(chosen), most, generator)]
        decks = {
            one: generator.sample(self._pools[one].paragraphs, min(needed, len(self._pools[one].paragraphs)))
            for one, needed in Counter(order).items()
        }
        drawn = [(decks[one].pop(), self._pools[one]) for one in order if decks[one]]
        likeness = [
            float(self._profiles[one] @ self._profiles[other]) for one, other in combinations(chosen, 2)
        ]
        return Assembled([unit for unit, _ in drawn], [pool for _, pool in drawn], likeness)

    def _may_meet(self, one: int, other: int) -> bool:
        """A name in two corpora may be one person."""
        first, second = self._pools[one], self._pools[other]
        return first.language == second.language and first.author != second.author

    def _companion(self, chosen: list[int], others: list[int], level: Level, generator: random.Random) -> int:
        """Easy: a far author, of a new corpus. Medium: any of the same corpus. Hard: a near one of it."""
        corpora = {self._pools[one].corpus for one in chosen}
        fitting = [
            one for one in others if (self._pools[one].corpus in corpora) != (level == "easy")
        ] or others
        if level != "medium":
            likeness = (self._profiles @ self._profiles[chosen].sum(axis=0))[fitting]
            ranked = np.argsort(likeness if level == "easy" else -likeness, kind="stable")
            fitting = [fitting[index] for index in ranked[: math.ceil(len(fitting) / 10)]]
        return generator.choices(fitting, [self._weights[one] for one in fitting])[0]


def _turns(length: int, authors: int, most: int, generator: random.Random) -> list[int]:
    """Who writes each unit. Every author has a turn, and never two turns in a row."""
    if authors == 1:
        return [0] * length
    rate = CHANGE_RATE * most / (most - 1)
    changes = max(sum(generator.random() < rate for _ in range(length - 1)), authors - 1)
    entrances = {1, *generator.sample(range(2, changes + 1), authors - 2)}
    turns, present = [0], 1
    for turn in range(1, changes + 1):
        returning = [author for author in range(present) if author != turns[-1]]
        turns.append(present if turn in entrances else generator.choice(returning))
        present += turn in entrances
    cuts = [0, *sorted(generator.sample(range(1, length), changes)), length]
    return [
        author for author, (start, end) in zip(turns, pairwise(cuts), strict=True) for _ in range(start, end)
    ]


def _profiles(pools: Sequence[Pool]) -> NDArray[np.float64]:
    """Unit vectors for Cosine Delta: standardised rates of a language's commonest character trigrams.

    Without standardising, any two authors with much text would look alike, and those with little unlike.
    """
    profiles = np.zeros((len(pools), _GRAMS))
    for language in {pool.language for pool in pools}:
        peers = [index for index, pool in enumerate(pools) if pool.language == language]
        counts = [_trigrams(pools[index].paragraphs) for index in peers]
        common = [gram for gram, _ in Counter(gram for found in counts for gram in found).most_common(_GRAMS)]
        rates = np.array([[found[gram] for gram in common] for found in counts], dtype=np.float64)
        rates = np.sqrt(rates / [[found.total()] for found in counts])
        profiles[peers, : len(common)] = (rates - rates.mean(axis=0)) / (rates.std(axis=0) + 1e-9)
    return np.asarray(profiles / (np.linalg.norm(profiles, axis=1, keepdims=True) + 1e-9))


def _trigrams(paragraphs: Sequence[str]) -> Counter[str]:
    text = " ".join(paragraphs[:: math.ceil(sum(map(len, paragraphs)) / _PROFILE_CHARACTERS)])
    return Counter(text[start : start + 3] for start in range(len(text)))
