"""What every way of deciding returns."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from itertools import pairwise

from styleseam.analysis import Evidence


@dataclass(frozen=True, kw_only=True)
class Decision:
    """Who wrote each of the scored units."""

    score: float
    p_value: float | None = None
    stitched_rate: float | None = None
    authors: tuple[int, ...]
    """One for each unit, numbered from 1 by first appearance."""
    boundary_scores: tuple[float, ...]
    new_subjects: frozenset[int] = frozenset()
    """The segments whose subject differs as well as their style."""
    evidence: tuple[Evidence, ...] = ()
    """Its examples count the scored units alone."""

    @property
    def changes(self) -> tuple[bool, ...]:
        return tuple(left != right for left, right in pairwise(self.authors))


def number_by_first_appearance(labels: Iterable[Hashable]) -> tuple[int, ...]:
    numbers: dict[Hashable, int] = {}
    return tuple(numbers.setdefault(label, len(numbers) + 1) for label in labels)
