"""What the training loop and the scorers need of a network."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch

from styleseam.models.neural.backbones import Precision, best_device
from styleseam.models.scorer import BoundaryScorer, Scores

SCORING_TOKENS = 1024


@dataclass(frozen=True, slots=True)
class Piece:
    """A part of a document that goes through a network in one go: a pair, a window or all of it."""

    inputs: Any
    size: int
    """Its length in tokens, or a measure of its memory on that scale."""
    links: Sequence[tuple[int, int]]
    """For each logit that it gives, the two units that are compared."""
    cut: bool = False
    """Whether some of its text did not fit."""


class BoundaryNetwork(torch.nn.Module, ABC):
    def __init__(self, precision: Precision) -> None:
        super().__init__()
        self.precision = precision

    @abstractmethod
    def prepare(self, documents: Sequence[Sequence[str]]) -> list[list[Piece]]:
        """The pieces of each document."""

    @abstractmethod
    def logits(self, pieces: Sequence[Piece]) -> torch.Tensor:
        """The log odds of a change, for each link of each piece in turn."""

    @abstractmethod
    def save(self, folder: Path) -> dict[str, Any]:
        """Write the weights, and give the settings that the kind's `load` needs."""

    def adapt(self, pieces: Sequence[Piece]) -> None:
        """Take what is needed from the training data before the first step."""

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def forward(self, pieces: Sequence[Piece]) -> torch.Tensor:
        with torch.autocast(self.device.type, torch.bfloat16, enabled=self.precision == "bfloat16"):
            return self.logits(pieces).float()

    @torch.no_grad()
    def score(self, pieces: Sequence[Piece], boundaries: int) -> Scores:
        """The scores of one document. A boundary that no piece covers, before an empty unit, gets 0."""
        scores = np.zeros(boundaries)
        for group in passes([piece.size for piece in pieces], SCORING_TOKENS):
            chosen = [pieces[index] for index in group]
            places = [right - 1 for piece in chosen for _, right in piece.links]
            scores[places] = self(chosen).sigmoid().cpu().numpy()
        return scores


def passes(sizes: Sequence[int], budget: int) -> Iterator[list[int]]:
    """Indices in groups of like size that fit `budget` when padded. What is larger goes alone."""
    order = sorted(range(len(sizes)), key=lambda index: -sizes[index])
    start = 0
    while start < len(order):
        end = start + max(1, budget // sizes[order[start]])
        yield order[start:end]
        start = end


class NetworkScorer(BoundaryScorer):
    def __init__(self, network: BoundaryNetwork) -> None:
        self._network = network.to(best_device()).eval()
        self._lock = threading.Lock()  # Tokenizers keep their settings between calls.

    def score(self, units: Sequence[str]) -> Scores:
        with self._lock:
            return self._network.score(self._network.prepare([units])[0], len(units) - 1)
