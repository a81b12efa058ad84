"""ECNN: a document as a chain graph, whose edges are its boundaries."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from styleseam.models.neural.backbones import Precision
from styleseam.models.neural.network import BoundaryNetwork, Piece
from styleseam.models.neural.unit_encoder import UnitEncoder

WEIGHTS = "edgeconv.safetensors"


@dataclass(frozen=True, kw_only=True)
class EdgeConvDesign:
    backbone: str
    max_length: int
    layers: int | None
    precision: Precision
    depth: int
    width: int
    dropout: float


class EdgeConvLayer(nn.Module):
    def __init__(self, original: int, width: int) -> None:
        super().__init__()
        self.node = nn.Sequential(nn.Linear(original + width, width), nn.LayerNorm(width), nn.ReLU())
        self.message = nn.Sequential(
            nn.Linear(3 * width, width), nn.ReLU(), nn.Linear(width, width), nn.ReLU()
        )
        self.edge = nn.Sequential(nn.Linear(4 * width, width), nn.LayerNorm(width), nn.ReLU())

    def forward(self, original: Tensor, nodes: Tensor, edges: Tensor, lefts: Tensor) -> tuple[Tensor, Tensor]:
        """Update `nodes` (units, width) and `edges` (boundaries, width). Edge i follows node `lefts[i]`."""
        nodes = self.node(torch.cat([original, nodes], 1))
        left, right = nodes.index_select(0, lefts), nodes.index_select(0, lefts + 1)
        to_left = self.message(torch.cat([left, right - left, edges], 1))
        to_right = self.message(torch.cat([right, left - right, edges], 1))
        edges = edges + self.edge(torch.cat([to_left, to_right, (left - right).abs(), left * right], 1))
        blank = to_left.new_zeros(nodes.shape)
        heard = torch.maximum(blank.index_copy(0, lefts, to_left), blank.index_copy(0, lefts + 1, to_right))
        return nodes + heard, edges


class EdgeConvNetwork(BoundaryNetwork):
    mean: Tensor
    spread: Tensor

    def __init__(self, design: EdgeConvDesign) -> None:
        super().__init__(design.precision)
        self.design = design
        self._encoder = UnitEncoder(
            design.backbone, max_length=design.max_length, layers=design.layers, precision=design.precision
        )
        original = self._encoder.width
        self.register_buffer("mean", torch.zeros(original))
        self.register_buffer("spread", torch.ones(original))
        self.dropout = nn.Dropout(design.dropout)
        self.layers = nn.ModuleList(EdgeConvLayer(original, design.width) for _ in range(design.depth))
        self.head = nn.Linear(design.width, 1)

    @classmethod
    def load(cls, folder: Path, settings: dict[str, Any]) -> "EdgeConvNetwork":
        network = cls(EdgeConvDesign(**settings))
        network.load_state_dict(load_file(folder / WEIGHTS))
        return network

    def save(self, folder: Path) -> dict[str, Any]:
        save_file(self.state_dict(), folder / WEIGHTS)
        return asdict(self.design)

    def prepare(self, documents: Sequence[Sequence[str]]) -> list[list[Piece]]:
        vectors = torch.from_numpy(self._encoder.encode([unit for units in documents for unit in units]))
        parts = vectors.split([len(units) for units in documents])  # type: ignore[no-untyped-call]
        return [[Piece(part, len(part), list(pairwise(range(len(part)))))] for part in parts]

    def adapt(self, pieces: Sequence[Piece]) -> None:
        vectors = torch.cat([piece.inputs for piece in pieces])
        self.mean.copy_(vectors.mean(0))
        self.spread.copy_(vectors.std(0).clamp(min=1e-6))

    def logits(self, pieces: Sequence[Piece]) -> Tensor:
        vectors = torch.cat([piece.inputs for piece in pieces]).to(self.device)
        original = self.dropout((vectors - self.mean) / self.spread)
        starts = accumulate((piece.size for piece in pieces), initial=0)
        lefts = torch.cat([torch.arange(start, end - 1) for start, end in pairwise(starts)]).to(self.device)
        nodes = original.new_zeros(len(original), self.design.width)
        edges = original.new_zeros(len(lefts), self.design.width)
        for layer in self.layers:
            nodes, edges = layer(original, nodes, edges, lefts)
        logits: Tensor = self.head(edges)[:, 0]
        return logits
