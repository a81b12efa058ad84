"""A fine-tuned transformer, or an adapter on one, that reads each pair of neighbouring units."""

from pathlib import Path
from typing import Any

from styleseam.extras import needs_extra
from styleseam.models.scorer import BoundaryScorer


def load(folder: Path, settings: dict[str, Any]) -> BoundaryScorer:
    with needs_extra("train", "this model"):
        from styleseam.models.neural.network import NetworkScorer
        from styleseam.models.neural.pair import PairNetwork

        return NetworkScorer(PairNetwork.load(folder, settings))
