"""What a model must be able to do. A scorer only scores: `styleseam.decision` decides."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float64]


class BoundaryScorer(ABC):
    """Scores each boundary of a document. Safe to call from several threads."""

    @abstractmethod
    def score(self, units: Sequence[str]) -> Scores:
        """For two or more units, the `len(units) - 1` scores from 0 to 1; higher means a change."""
