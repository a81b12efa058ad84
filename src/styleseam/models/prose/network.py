"""A small network, run in NumPy."""

from dataclasses import dataclass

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
