"""Sentence-BERT vectors of units."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from sentence_transformers import SentenceTransformer

from styleseam.features.unit_cache import measure_once
from styleseam.models.neural import backbones


class SentenceBert:
    def __init__(self, backbone: str, precision: backbones.Precision) -> None:
        options = {"dtype": getattr(torch, precision), "use_safetensors": True}
        with backbones.fetching(backbone):
            self._network = SentenceTransformer(backbone, trust_remote_code=False, model_kwargs=options)
        # At unit length every norm ratio would be 1, and Euclidean distance would only repeat the cosine.
        if type(self._network[-1]).__name__ == "Normalize":
            del self._network[-1]
        self._method = f"sentence-bert {backbones.fingerprint(self._network)}"

    def encode(self, units: Sequence[str]) -> NDArray[np.float32]:
        """Shape (units, width)."""
        rows = measure_once(units, self._measure, method=self._method, description="embedding units")
        return np.stack([np.frombuffer(row, np.float32) for row in rows])

    def _measure(self, units: list[str]) -> list[bytes]:
        vectors = self._network.encode(units, convert_to_tensor=True, show_progress_bar=False)
        return [vector.tobytes() for vector in vectors.float().cpu().numpy()]
