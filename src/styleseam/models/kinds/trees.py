"""LightGBM on `features.pairs`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import lightgbm
import numpy as np

from styleseam.features.pairs import VERSION, pair_features
from styleseam.models.scorer import BoundaryScorer, Scores

WEIGHTS = "trees.txt"


class TreeScorer(BoundaryScorer):
    def __init__(self, booster: lightgbm.Booster) -> None:
        self._booster = booster

    def score(self, units: Sequence[str]) -> Scores:
        return np.asarray(self._booster.predict(pair_features(units), num_threads=1), dtype=np.float64)


def load(folder: Path, settings: Mapping[str, Any]) -> TreeScorer:
    if settings["features"] != VERSION:
        raise ValueError(f"it needs version {settings['features']} of the features; upgrade styleseam")
    return TreeScorer(lightgbm.Booster(model_str=(folder / WEIGHTS).read_text(encoding="utf-8")))
