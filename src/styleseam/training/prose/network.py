"""Fitting the networks that weigh a passage's differences.

All the candidates of a document compete with "no passage differs" in one softmax. So the mean of their
exponentials is a Bayes factor for the document, which has already paid for the number of places tried.
"""

from collections.abc import Sequence

import numpy as np
import torch
from torch import nn

from styleseam.features.contrast import style_columns
from styleseam.features.layout import ESSAY_WORDS
from styleseam.models.prose.network import Network, Networks
from styleseam.training.prose.examples import Example

BATCH = 48
HIDDEN = (64, 32)
PLACE = 0.25
"""How much naming the right place counts, beside naming the kind of document."""


class _Layers(nn.Module):
    def __init__(self, columns: torch.Tensor, languages: int, outputs: int) -> None:
        super().__init__()
        self.columns = columns
        self.first = nn.Linear(len(columns), HIDDEN[0])
        self.language = nn.Parameter(torch.zeros(languages, HIDDEN[0]))
        self.second = nn.Linear(*HIDDEN)
        self.last = nn.Linear(HIDDEN[1], outputs)

    def forward(self, rows: torch.Tensor, language: torch.Tensor) -> torch.Tensor:
        hidden = nn.functional.linear(rows, self.first.weight * self.columns, self.first.bias)
        return torch.as_tensor(self.last(self.second((hidden + language @ self.language).relu()).relu()))

    def export(self, centre: torch.Tensor, scale: torch.Tensor) -> Network:
        """With the scaling of the input folded into the first layer."""
        first = self.first.weight * self.columns / scale
        bias = self.first.bias - first @ centre + self.language
        arrays = (first.T, bias, self.second.weight.T, self.second.bias, self.last.weight.T, self.last.bias)
        return Network(*(array.detach().numpy().copy("C") for array in arrays))


def fit_networks(
    examples: Sequence[Example], languages: Sequence[str], epochs: int, learning_rate: float, seed: int
) -> Networks:
    torch.manual_seed(seed)
    chance = np.random.default_rng(seed)
    sample = torch.from_numpy(np.array([e.rows[chance.integers(len(e.rows))] for e in examples])).float()
    centre, scale = sample.mean(0), sample.std(0) + 0.05
    full = _Layers(torch.ones(len(centre)), len(languages), 2)
    style = _Layers(torch.from_numpy(style_columns(len(centre))).float(), len(languages), 1)

    def fit(part: Sequence[Example], rate: float) -> None:
        optimiser = torch.optim.AdamW([*full.parameters(), *style.parameters()], weight_decay=0.1)
        count = max(len(part) // BATCH, 1)
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, epochs * count + 20, pct_start=0.1)
        for _ in range(epochs):
            for chosen in np.array_split(chance.permutation(len(part)), count):
                batch = [part[index] for index in chosen]
                counts = torch.tensor([len(e.rows) for e in batch])
                document = torch.repeat_interleave(counts)
                rows = (torch.from_numpy(np.concatenate([e.rows for e in batch])).float() - centre) / scale
                language = torch.eye(len(languages))[[languages.index(e.origin.language) for e in batch]]
                logits = torch.cat([layers(rows, language[document]) for layers in (full, style)], 1)
                optimiser.zero_grad()
                _loss(logits - counts.log()[document, None], document, batch).backward()  # type: ignore[no-untyped-call]
                optimiser.step()
                schedule.step()

    fit([e for e in examples if e.origin.words <= ESSAY_WORDS], learning_rate)
    for_essays = full.export(centre, scale), style.export(centre, scale)
    # Long documents are few, so their network starts from what tells another author from another work.
    with torch.no_grad():
        for parameter in full.last.parameters():
            parameter[0] -= 0.7 * parameter[1]
    if long := [e for e in examples if e.origin.words > ESSAY_WORDS]:
        fit(long, learning_rate / 2)
    return Networks(*for_essays, full.export(centre, scale))


def _loss(odds: torch.Tensor, document: torch.Tensor, batch: Sequence[Example]) -> torch.Tensor:
    weights = odds.clamp(-40, 40).exp()
    true = torch.from_numpy(np.concatenate([e.true for e in batch]))[:, None]
    anywhere = torch.zeros(len(batch), 3).index_add(0, document, weights)
    there = torch.zeros(len(batch), 3).index_add(0, document, weights * true)
    single, mixed, stitched = (
        torch.tensor([e.origin.kind == kind for e in batch]).float()
        for kind in ("single", "mixed", "stitched")
    )
    possible = 1 + anywhere[:, 0] + anywhere[:, 1] * torch.tensor([e.can_stitch for e in batch])

    def right(found: torch.Tensor) -> torch.Tensor:
        return (single + mixed * found[:, 0] + stitched * found[:, 1]).log()

    def right_by_style(found: torch.Tensor) -> torch.Tensor:
        return (1 - mixed + mixed * found[:, 2]).log()

    loss = possible.log() - right(anywhere).lerp(right(there), PLACE)
    by_style = anywhere[:, 2].log1p() - right_by_style(anywhere).lerp(right_by_style(there), PLACE)
    return (loss + by_style * (1 - stitched)).mean()
