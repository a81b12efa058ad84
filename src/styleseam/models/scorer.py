"""What a model must be able to do. A scorer only scores: `styleseam.decision` decides."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float64]
Units = NDArray[np.int64]
"""Indices of units."""


class BoundaryScorer(ABC):
    """Scores each boundary of a document. Safe to call from several threads."""

    @abstractmethod
    def score(self, units: Sequence[str]) -> Scores:
        """For two or more units, the `len(units) - 1` scores from 0 to 1; higher means a change."""


@dataclass(frozen=True)
class Scan:
    """Every candidate passage of some units, set against the rest of them."""

    units: Units
    passages: Units
    """(candidates, 2): where each starts and ends within `units`; the end is excluded."""
    odds: Scores
    """The log-odds that each, and no other, is by another author."""

    @property
    def strength(self) -> float:
        """The log-odds that some passage is by another author."""
        return float(np.logaddexp.reduce(self.odds))


@dataclass(frozen=True)
class Comparison:
    other_author: float
    """The log-odds of two authors against two works by one."""
    subject: float
    """How much the two sides differ in the words that carry their subject."""


class Study(ABC):
    """One document, measured once, of which any parts can then be compared."""

    words: Scores
    """Of each unit."""

    @abstractmethod
    def scan(self, units: Units) -> Scan:
        """Look for a passage among two or more `units`, read as one text."""

    @abstractmethod
    def compare(self, first: Units, second: Units) -> Comparison:
        """Set two selections of units against each other."""

    @abstractmethod
    def lean(self, units: Units, first: Units, second: Units) -> Scores:
        """How much more each of `units` is like `first` than like `second`, summed over its words."""

    @abstractmethod
    def habit_weights(self) -> dict[str, float]:
        """How well each habit tells authors apart in this language."""


class PassageScorer(ABC):
    """Scores passages against the rest of their document. Safe to call from several threads."""

    @abstractmethod
    def study(self, units: Sequence[str], continues: Sequence[bool] | None, language: str | None) -> Study:
        """`continues` marks each unit that goes on with the paragraph of the one before."""


Scorer = BoundaryScorer | PassageScorer
