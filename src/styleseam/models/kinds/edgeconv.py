"""EdgeConv layers over the frozen vectors of a backbone."""

from pathlib import Path
from typing import Any

from styleseam.extras import needs_extra
from styleseam.models.scorer import BoundaryScorer


def load(folder: Path, settings: dict[str, Any]) -> BoundaryScorer:
    with needs_extra("train", "this model"):
        from styleseam.models.neural.edgeconv import EdgeConvNetwork
        from styleseam.models.neural.network import NetworkScorer

        return NetworkScorer(EdgeConvNetwork.load(folder, settings))
