"""A scikit-learn classifier, as ONNX, over stylometric features of each pair of units."""

from pathlib import Path
from typing import Any

from styleseam.extras import needs_extra
from styleseam.models.scorer import BoundaryScorer


def load(folder: Path, settings: dict[str, Any]) -> BoundaryScorer:
    with needs_extra("stylometry", "this model"):
        from styleseam.models.stylometry import StylometryScorer

        return StylometryScorer(folder, settings)
