"""The small network of a `stack` model: it reads all of a document's boundaries in both directions."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from styleseam.models.neural.export import export_int8
from styleseam.progress import track

HIDDEN = 96
UNIT = 48
PRODUCTS = 8
WINDOW = 3
GAPS = (2, 3, 4)
"""Units this far apart are compared too, which teaches the network what one author's units share."""
GAP_WEIGHT = 0.6
BATCH_UNITS = 256
WEIGHT_DECAY = 0.7


@dataclass(frozen=True)
class Example:
    """One document, on the network's scale."""

    boundaries: Tensor
    units: Tensor
    changes: Tensor


class Network(nn.Module):
    """Each of `sets` has its own bias on the way in, and its own weights on the way out."""

    def __init__(self, sample: Example, sets: int) -> None:
        super().__init__()
        width = sample.units.shape[1]
        self.unit, self.products = nn.Linear(width, UNIT), nn.Linear(width, PRODUCTS)
        self.boundary = nn.Linear(sample.boundaries.shape[1], HIDDEN)
        self.pair = nn.Linear(7 * UNIT + PRODUCTS, HIDDEN)
        self.sequence = nn.GRU(HIDDEN, HIDDEN // 2, bidirectional=True, batch_first=True)
        self.out = nn.Linear(2 * HIDDEN, 1)
        self.apart = nn.Linear(2 * UNIT, 1)
        self.set_in = nn.Parameter(torch.zeros(sets, HIDDEN))
        self.set_out = nn.Parameter(torch.zeros(sets, 2 * HIDDEN))
        self.set_bias = nn.Parameter(torch.zeros(sets, 1 + len(GAPS)))

    def forward(self, boundaries: Tensor, units: Tensor, own: int) -> tuple[Tensor, Tensor]:
        """For documents of equal length: the log odds of each change, and a short vector of each unit."""
        short = self.unit(self._drop(units, 0.4))
        left, right = short[:, :-1], short[:, 1:]
        padded = functional.pad(short, (0, 0, WINDOW - 1, WINDOW - 1)).transpose(1, 2)
        means = functional.avg_pool1d(padded, WINDOW, 1).transpose(1, 2)
        before, after = means[:, :-WINDOW], means[:, WINDOW:]
        pair = [left, right, left * right, (left - right).abs(), before * after, before * right, left * after]
        pair.append(self.products(units[:, :-1] * units[:, 1:]))
        # The factors set how fast each part learns: the vectors overfit first, and the biases must keep up.
        inputs = self.boundary(self._drop(boundaries, 0.2)) + 0.3 * self.pair(torch.cat(pair, 2))
        hidden = functional.gelu(inputs + 3 * self.set_in[own])
        hidden = self._drop(torch.cat([hidden, self.sequence(hidden)[0]], 2), 0.2)
        odds = self.out(hidden)[..., 0] + (hidden * self.set_out[own]).sum(2) + 3 * self.set_bias[own, 0]
        return odds, short

    def loss(self, batch: Sequence[Example], own: int) -> Tensor:
        boundaries = torch.stack([example.boundaries for example in batch]).float()
        units = torch.stack([example.units for example in batch]).float()
        changes = torch.stack([example.changes for example in batch])
        logits, short = self(boundaries, units, own)
        total = functional.binary_cross_entropy_with_logits(logits, changes, reduction="sum")
        segments = functional.pad(changes.cumsum(1), (1, 0))
        for number, gap in enumerate(GAPS, 1):
            one, other = short[:, :-gap], short[:, gap:]
            odds = self.apart(torch.cat([one * other, (one - other).abs()], 2))[..., 0]
            differ = (segments[:, :-gap] != segments[:, gap:]).float()
            odds = odds + 10 * self.set_bias[own, number]
            total = total + GAP_WEIGHT * functional.binary_cross_entropy_with_logits(
                odds, differ, reduction="sum"
            )
        return total / BATCH_UNITS

    def _drop(self, values: Tensor, share: float) -> Tensor:
        # Several times faster on a CPU than `nn.Dropout`.
        return values * (torch.rand_like(values) > share) / (1 - share) if self.training else values


class Ensemble(nn.Module):
    """What is exported: from one document to the mean log odds of its networks."""

    def __init__(self, networks: Sequence[Network], own: int) -> None:
        super().__init__()
        self.networks, self.own = nn.ModuleList(networks), own

    def forward(self, boundaries: Tensor, units: Tensor) -> Tensor:
        odds = [network(boundaries[None], units[None], self.own)[0][0] for network in self.networks]
        return torch.stack(odds).mean(0)

    def export(self, sample: Example, path: Path) -> None:
        inputs = {"boundaries": {0: "boundaries"}, "units": {0: "units"}}
        arrays = (sample.boundaries.float(), sample.units.float())
        export_int8(self, arrays, path, inputs, {"odds": {0: "boundaries"}})


def fit(network: Network, sets: Mapping[int, Sequence[Example]], epochs: int, rate: float, seed: int) -> None:
    """`sets` has the documents of each set, by its number in the network."""
    torch.manual_seed(seed)
    chance = np.random.default_rng(seed)
    steps = []
    for _ in range(epochs):
        batches = [(batch, own) for own, examples in sets.items() for batch in _batches(examples, chance)]
        steps += [batches[index] for index in chance.permutation(len(batches))]
    optimizer = torch.optim.AdamW(network.parameters(), rate, weight_decay=WEIGHT_DECAY, fused=True)
    network.train()
    for number, (batch, own) in enumerate(track(steps, "Training a network")):
        done = (number + 0.5) / len(steps)
        optimizer.param_groups[0]["lr"] = rate * min(done / 0.1, (1 - done) / 0.9)
        network.loss(batch, own).backward()  # type: ignore[no-untyped-call]
        optimizer.step()
        optimizer.zero_grad()
    network.eval()


def _batches(examples: Sequence[Example], chance: np.random.Generator) -> Iterator[list[Example]]:
    """Documents of one length go together, so that nothing is padded."""
    by_length = defaultdict(list)
    for index in chance.permutation(len(examples)):
        by_length[len(examples[index].units)].append(examples[index])
    for length, alike in by_length.items():
        parts = min(max(round(len(alike) * length / BATCH_UNITS), 1), len(alike))
        yield from (alike[part::parts] for part in range(parts))
