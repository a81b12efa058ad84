"""A small network, run in NumPy."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from styleseam.features.measured import Floats


@dataclass(frozen=True)
class Network:
    first: Floats
    first_bias: Floats
    """A row for each language."""
    second: Floats
    second_bias: Floats
    last: Floats
    last_bias: Floats

    def __call__(self, rows: Floats, language: int) -> Floats:
        hidden = np.maximum(rows @ self.first + self.first_bias[language], 0)
        return np.asarray(np.maximum(hidden @ self.second + self.second_bias, 0) @ self.last + self.last_bias)


class Networks(NamedTuple):
    """Each gives log-odds for a candidate passage, against a document by one author."""

    essay: Network
    """That it is by another author; and that it is from another work of the same author."""
    style: Network
    """That it is by another author, without the columns that show the subject."""
    book: Network
    """First, that it is by another author, in a long text that may join several works of one."""
