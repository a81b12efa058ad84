"""The network of the `context` recipe, and its export to int8 ONNX."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from styleseam.models.kinds.context import NETWORK, TOKENIZER
from styleseam.models.neural import backbones
from styleseam.models.neural.export import export_int8
from styleseam.models.neural.network import BoundaryNetwork, Piece
from styleseam.models.windows import Window

HIDDEN = 256
INPUTS = {"tokens": {1: "tokens"}, "pooling": {0: "units", 1: "tokens"}, "separators": {0: "boundaries"}}


@dataclass(frozen=True, kw_only=True)
class ContextDesign:
    backbone: str
    max_length: int
    layers: int | None
    precision: backbones.Precision
    dropout: float
    unit_tokens: int


class ContextNetwork(BoundaryNetwork):
    def __init__(self, design: ContextDesign) -> None:
        super().__init__(design.precision)
        self._tokenizer = backbones.load_tokenizer(design.backbone)
        self.backbone = backbones.load_backbone(design.backbone, layers=design.layers, use_safetensors=None)
        backbones.check_length(design.max_length, self.backbone, self._tokenizer)
        self._windower = backbones.windower_for(
            self._tokenizer, design.backbone, max_length=design.max_length, unit_tokens=design.unit_tokens
        )
        width = self.backbone.config.hidden_size
        self.head = nn.Sequential(
            nn.Dropout(design.dropout), nn.Linear(4 * width, HIDDEN), nn.ReLU(), nn.Linear(HIDDEN, 1)
        )

    def prepare(self, documents: Sequence[Sequence[str]]) -> list[list[Piece]]:
        return [
            [Piece(window, len(window.tokens), window.links, window.cut) for window in windows]
            for windows in map(self._windower.windows, documents)
        ]

    def logits(self, pieces: Sequence[Piece]) -> Tensor:
        inputs = backbones.as_batch([piece.inputs.tokens for piece in pieces], self._tokenizer, self.device)
        features = []
        for piece, states in zip(pieces, self.backbone(**inputs).last_hidden_state, strict=True):
            _, pooling, separators = _tensors(piece.inputs, self.device)
            features.append(_features(states[: piece.size], pooling, separators))
        logits: Tensor = self.head(torch.cat(features))[:, 0]
        return logits

    def save(self, folder: Path) -> dict[str, Any]:
        self._windower.tokenizer.save(str(folder / TOKENIZER), pretty=False)
        (sample,) = self._windower.windows(["One unit.", "And another."])
        arrays = _tensors(sample, torch.device("cpu"))
        export_int8(_OneWindow(self.cpu()), arrays, folder / NETWORK, INPUTS, {"scores": {0: "boundaries"}})
        return asdict(self._windower.layout)


def _tensors(window: Window, device: torch.device) -> tuple[Tensor, ...]:
    return tuple(torch.from_numpy(array).to(device) for array in window.arrays().values())


def _features(states: Tensor, pooling: Tensor, separators: Tensor) -> Tensor:
    """For each boundary: its separator, the token after it, and the difference and product of its units."""
    units = pooling @ states
    left, right = units[:-1], units[1:]
    markers = [states.index_select(0, places) for places in (separators, separators + 1)]
    return torch.cat([*markers, (left - right).abs(), left * right], 1)


class _OneWindow(nn.Module):
    """What is exported: from a window's arrays to its scores."""

    def __init__(self, network: ContextNetwork) -> None:
        super().__init__()
        self.backbone, self.head = network.backbone, network.head

    def forward(self, tokens: Tensor, pooling: Tensor, separators: Tensor) -> Tensor:
        states = self.backbone(input_ids=tokens).last_hidden_state[0]
        return torch.sigmoid(self.head(_features(states, pooling, separators))[:, 0])
