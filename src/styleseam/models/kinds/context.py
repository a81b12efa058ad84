"""An int8 encoder that scores every boundary in a window of units. It runs in the base install."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from styleseam.models.onnx_session import open_session
from styleseam.models.scorer import BoundaryScorer, Scores
from styleseam.models.windows import Layout, Windower

NETWORK = "network.onnx"
TOKENIZER = "tokenizer.json"


class ContextScorer(BoundaryScorer):
    def __init__(self, folder: Path, layout: Layout) -> None:
        self._windower = Windower((folder / TOKENIZER).read_text("utf-8"), layout)
        self._session = open_session(folder / NETWORK)

    def score(self, units: Sequence[str]) -> Scores:
        # One window a run: activations are quantised by their range, which a batch would share.
        parts = [self._session.run(None, window.arrays())[0] for window in self._windower.windows(units)]
        return np.concatenate(parts, dtype=np.float64).clip(0, 1)


def load(folder: Path, settings: dict[str, Any]) -> BoundaryScorer:
    return ContextScorer(folder, Layout(**settings))
