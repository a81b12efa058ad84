"""One language's learned measures of likeness between parts of a text."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from styleseam.features.grams import FAMILIES, FAMILY_SHIFT
from styleseam.features.measured import Floats, Indices, Measured

BANDS = ("frequent", "middling", "rare")
VIEWS = (
    *(f"{band} {family}" for family in FAMILIES for band in BANDS),
    *(f"personal {family}" for family in FAMILIES),
    "style",
    "habits",
)
"""Each view is one way to tell how alike two atoms are."""

GRAM_FLOOR, HABIT_FLOOR = 0.25, 0.05
"""Added to a rate per 100 words before its square root, which evens out the noise of counts."""
LEVELS = 2
"""The last columns of `habit_sums` are sums of logarithms, not counts."""


@dataclass(frozen=True)
class Space:
    keys: NDArray[np.uint32]
    """The known grams, sorted. Any other gram is rare."""
    bands: NDArray[np.uint8]
    personal: Floats
    """How much more each gram varies between authors on one subject than between one author's works."""
    mapped: NDArray[np.int32]
    """Each gram's row in `gram_map`, or -1."""
    gram_map: Floats
    habit_map: Floats
    """With `gram_map`, the way into the "style" view."""
    habit_only_map: Floats
    habit_weights: Floats
    """As `personal`, for habits."""

    @cached_property
    def _view_of(self) -> Indices:
        return (self.keys >> FAMILY_SHIFT).astype(np.int64) * len(BANDS) + self.bands

    def find(self, keys: NDArray[np.uint32]) -> tuple[Indices, NDArray[np.bool_]]:
        """Each key's row, and whether it has one."""
        rows = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
        return rows, self.keys[rows] == keys

    def likeness(self, text: Measured, atoms: Indices) -> tuple[Floats, Floats]:
        """Inner products of the atoms' counts, (views, atoms, atoms), and their habits, (atoms, habits).

        Counts are scaled by this text's own rates, so what is frequent here but not in training is no shock.
        """
        hundreds = float(text.words.sum()) / 100
        owner = np.repeat(np.arange(len(atoms), dtype=np.uint64), np.add.reduceat(text.sizes, atoms))
        packed = np.sort(text.keys.astype(np.uint64) << np.uint64(32) | owner)
        entry_keys, entry_atoms = (packed >> np.uint64(32)).astype(np.uint32), packed.astype(np.uint32)
        starts = np.flatnonzero(np.diff(entry_keys, prepend=~entry_keys[:1]))
        keys, totals = entry_keys[starts], np.diff(starts, append=len(packed))
        rows, known = self.find(keys)
        family = (keys >> FAMILY_SHIFT).astype(np.int64)
        view = np.where(known, self._view_of[rows], family * len(BANDS) + len(BANDS) - 1)
        mapped = np.where(known, self.mapped[rows], -1)

        unknown = np.repeat(~known, totals)
        cells = entry_atoms[unknown] * len(FAMILIES) + (entry_keys[unknown] >> FAMILY_SHIFT)
        rare = np.bincount(cells, minlength=len(atoms) * len(FAMILIES)).reshape(len(atoms), -1)
        habits = habit_sums(text, atoms, rare)
        habits[:, :-LEVELS] /= 2 * np.sqrt(habits[:, :-LEVELS].sum(0) / hundreds + HABIT_FLOOR)

        # A gram that occurs once joins no two atoms.
        used = np.flatnonzero((totals > 1) | (mapped >= 0))
        used = used[np.argsort(view[used].astype(np.uint8), kind="stable")]
        column = np.full(len(keys), len(used))
        column[used] = np.arange(len(used))
        counts = np.bincount(
            np.repeat(column, totals) * len(atoms) + entry_atoms, minlength=(len(used) + 1) * len(atoms)
        ).reshape(-1, len(atoms))[:-1]
        scale = 0.5 / np.sqrt(totals[used] / hundreds + GRAM_FLOOR)
        grams = counts.astype(np.float32) * scale.astype(np.float32)[:, None]

        edges = np.searchsorted(view[used], np.arange(len(FAMILIES) * len(BANDS) + 1))
        vectors = np.split(grams, edges[1:-1])
        weights = np.sqrt(self.personal[rows[used]])[:, None]
        for first, end in zip(edges[:: len(BANDS)], edges[len(BANDS) - 1 :: len(BANDS)], strict=False):
            vectors.append(grams[first:end] * weights[first:end])
        dense = np.flatnonzero(mapped[used] >= 0)
        vectors.append(self.gram_map[mapped[used[dense]]].T @ grams[dense] + self.habit_map.T @ habits.T)
        vectors.append(self.habit_only_map.T @ habits.T)
        return np.stack([vector.T @ vector for vector in vectors]), habits


def habit_sums(text: Measured, atoms: Indices, rare: Indices) -> Floats:
    """For each atom: habits, `rare` grams by family, then the length of its sentences and paragraphs."""
    paragraph = np.cumsum(text.opens_paragraph)
    lengths = np.column_stack([text.words, np.bincount(paragraph, text.words)[paragraph]])
    levels = np.log(np.minimum(lengths, 600)) * text.words[:, None] / 100
    columns = [np.add.reduceat(text.habits, atoms), rare, np.add.reduceat(levels, atoms)]
    return np.hstack(columns, dtype=np.float32)
