"""A text as counts, piece by piece, so that any selection of its units can be compared cheaply."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from styleseam.document import count_words
from styleseam.features.grams import find_grams
from styleseam.features.habits import count_habits
from styleseam.features.plain import pieces, plain

Indices = NDArray[np.int64]
Floats = NDArray[np.float32]

_BATCH = 1000
_SHORT, _LONG = 8, 30


@dataclass(frozen=True)
class Measured:
    """Every array but `keys` has a row for each piece."""

    words: Floats
    opens_unit: NDArray[np.bool_]
    opens_paragraph: NDArray[np.bool_]
    habits: Floats
    """Counts of each habit, then of sentences, short sentences, long sentences and characters."""
    sizes: Indices
    """How many of `keys` belong to each piece."""
    keys: NDArray[np.uint32]

    @cached_property
    def unit_edges(self) -> Indices:
        """The first piece of each unit, then the number of pieces."""
        return np.append(np.flatnonzero(self.opens_unit), len(self.words))

    @cached_property
    def unit_words(self) -> Floats:
        return np.add.reduceat(self.words, self.unit_edges[:-1])

    @cached_property
    def _key_edges(self) -> Indices:
        return np.append(0, np.cumsum(self.sizes))

    def part(self, first: int, end: int) -> "Measured":
        """The units from `first` up to `end`."""
        a, b = self.unit_edges[[first, end]]
        keys = self.keys[self._key_edges[a] : self._key_edges[b]]
        return Measured(
            self.words[a:b],
            self.opens_unit[a:b],
            self.opens_paragraph[a:b],
            self.habits[a:b],
            self.sizes[a:b],
            keys,
        )

    def take(self, units: Indices) -> "Measured":
        runs = np.split(units, np.flatnonzero(np.diff(units) != 1) + 1)
        return join([self.part(run[0], run[-1] + 1) for run in runs])


def join(parts: Sequence[Measured]) -> Measured:
    return Measured(*(np.concatenate([getattr(part, f.name) for part in parts]) for f in fields(Measured)))


def measure(
    units: Sequence[str], continues: Sequence[bool] | None, language: str | None, common: Collection[str]
) -> Measured:
    """`continues` marks each unit that goes on with the paragraph of the one before."""
    split = [pieces(plain(unit, language)) or [""] for unit in units]
    flat = [piece for unit in split for piece in unit]
    opens_unit = np.array([place == 0 for unit in split for place in range(len(unit))])
    opens_paragraph = opens_unit.copy()
    if continues is not None:
        opens_paragraph[opens_unit] = np.logical_not(continues)
    words = np.array([max(count_words(piece), 1) for piece in flat], np.float32)
    shape = np.array([np.ones_like(words), words <= _SHORT, words >= _LONG, [len(piece) for piece in flat]])
    batches = [flat[start : start + _BATCH] for start in range(0, len(flat), _BATCH)]
    keys, sizes = zip(*(find_grams(batch, common) for batch in batches), strict=True)
    habits = np.concatenate([count_habits(batch, language) for batch in batches])
    return Measured(
        words,
        opens_unit,
        opens_paragraph,
        np.column_stack([habits, shape.T]).astype(np.float32),
        np.concatenate(sizes),
        np.concatenate(keys),
    )
