"""Trees and small networks over a frozen int8 encoder. It runs in the base install."""

import lzma
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import lightgbm
import numpy as np
from safetensors.numpy import load_file
from scipy.special import expit

from styleseam.features import neighbourhood, pairs
from styleseam.models.onnx_session import open_session
from styleseam.models.scorer import BoundaryScorer, Scores
from styleseam.models.stack.encoder import open_encoder
from styleseam.models.stack.views import Described, Views

TREES = "trees.txt.xz"
NETWORKS = "networks.onnx"
VIEWS = "views.safetensors"
FEATURES = [pairs.VERSION, neighbourhood.VERSION]


class Judges:
    """The trees and the networks of one level."""

    def __init__(self, folder: Path) -> None:
        self.views = Views(**load_file(folder / VIEWS))
        self._trees = lightgbm.Booster(model_str=lzma.decompress((folder / TREES).read_bytes()).decode())
        self._networks = open_session(folder / NETWORKS, threads=1)

    def odds(self, document: Described) -> Scores:
        """(boundaries, 2): the log odds of a change by the trees, and by the networks."""
        boundaries = self.views.for_networks(document.boundaries)
        inputs = {"boundaries": boundaries.astype(np.float32), "units": document.units.astype(np.float32)}
        by_trees = self._trees.predict(document.boundaries, raw_score=True, num_threads=1)
        return np.column_stack([np.asarray(by_trees), self._networks.run(None, inputs)[0]])


class StackScorer(BoundaryScorer):
    def __init__(self, folder: Path, encoder: Path, blend: Sequence[float]) -> None:
        self.encoder, self._judges, self._blend = open_encoder(encoder), Judges(folder), blend

    def score(self, units: Sequence[str]) -> Scores:
        document = self._judges.views.describe(units, self.encoder.encode(units))
        return blended(self._judges.odds(document), self._blend)


def blended(odds: Scores, blend: Sequence[float]) -> Scores:
    """`blend` is the weight of the trees, that of the networks, and a bias."""
    return np.asarray(expit(odds @ np.array(blend[:2]) + blend[2]))


def load(folder: Path, settings: Mapping[str, Any]) -> StackScorer:
    if settings["features"] != FEATURES:
        raise ValueError(f"it needs versions {settings['features']} of the features; upgrade styleseam")
    return StackScorer(folder, folder / settings["encoder"], settings["blend"])
