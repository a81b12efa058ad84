"""Frozen vectors of units, from a pretrained encoder."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray

from styleseam.features.unit_cache import measure_once
from styleseam.models.neural import backbones

BATCH = 8


class UnitEncoder:
    """The mean of a unit's token states or, for STAR, the pooled state that it was trained to give."""

    def __init__(
        self, backbone: str, *, max_length: int, layers: int | None, precision: backbones.Precision
    ) -> None:
        self._tokenizer = backbones.load_tokenizer(backbone)
        network = backbones.load_backbone(backbone, layers=layers, dtype=getattr(torch, precision))
        backbones.check_length(max_length, network, self._tokenizer)
        self._network = network.to(backbones.best_device()).eval()
        self._max_length = max_length
        self._pooled = backbone == backbones.STAR and layers is None
        self._method = f"unit vectors {backbones.fingerprint(network)} {max_length} {self._pooled}"
        self.width: int = network.config.hidden_size

    def encode(self, units: Sequence[str]) -> NDArray[np.float32]:
        """Shape (units, width)."""
        rows = measure_once(units, self._measure, method=self._method, description="encoding units")
        return np.stack([np.frombuffer(row, np.float32) for row in rows])

    @torch.inference_mode()
    def _measure(self, units: list[str]) -> list[bytes]:
        encoded = self._tokenizer(units, truncation=True, max_length=self._max_length)["input_ids"]
        vectors = []
        for start in range(0, len(units), BATCH):
            rows = [row or [0] for row in encoded[start : start + BATCH]]
            inputs = backbones.as_batch(rows, self._tokenizer, self._network.device)
            output, mask = self._network(**inputs), inputs["attention_mask"][..., None]
            mean = (output.last_hidden_state.float() * mask).sum(1) / mask.sum(1)
            vectors += list((output.pooler_output.float() if self._pooled else mean).cpu().numpy())
        return [vector.tobytes() for vector in vectors]
