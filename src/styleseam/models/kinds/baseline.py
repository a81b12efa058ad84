"""Scorers that ignore the style: the floor for any comparison."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from styleseam.models.scorer import BoundaryScorer, Scores


@dataclass(frozen=True)
class ConstantScorer(BoundaryScorer):
    value: float

    def score(self, units: Sequence[str]) -> Scores:
        return np.full(len(units) - 1, self.value, dtype=np.float64)


@dataclass(frozen=True)
class RandomScorer(BoundaryScorer):
    """Draws an author uniformly for each unit. The text seeds the draw, so a result can be repeated."""

    authors: int
    seed: int

    def score(self, units: Sequence[str]) -> Scores:
        text = zlib.crc32("\n".join(units).encode(errors="replace"))
        drawn = np.random.default_rng([self.seed, text]).integers(self.authors, size=len(units))
        return np.asarray(drawn[1:] != drawn[:-1], dtype=np.float64)


def load(folder: Path, settings: Mapping[str, Any]) -> BoundaryScorer:
    if settings["rule"] == "random":
        return RandomScorer(settings["authors"], settings["seed"])
    return ConstantScorer({"never": 0.0, "always": 1.0}[settings["rule"]])
