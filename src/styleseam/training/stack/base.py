"""What all the levels of a `stack` model start from: the views, and networks that have seen the pool."""

import hashlib
import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from itertools import accumulate, pairwise
from pathlib import Path

import safetensors.torch
import torch

from styleseam.datasets.pan import Problem
from styleseam.features.unit_cache import measure_once
from styleseam.models.stack.encoder import Encoder, Vectors
from styleseam.models.stack.views import Described, Views
from styleseam.progress import track
from styleseam.training.stack.network import Example, Network, fit
from styleseam.training.stack.settings import Settings

SAMPLE = 3000
"""Documents from which the scales are taken."""


@dataclass(frozen=True)
class Base:
    views: Views
    weights: list[dict[str, torch.Tensor]]
    """Of each network."""
    sets: list[Path]
    """The pooled sets, in the order of their numbers in the networks."""

    def number_of(self, problem: Problem) -> int:
        """A set that was not pooled gets the spare number."""
        folder = problem.path.parent.resolve()
        return self.sets.index(folder) if folder in self.sets else len(self.sets)

    def networks(self, sample: Example) -> list[Network]:
        networks = [Network(sample, len(self.sets) + 1) for _ in self.weights]
        for network, weights in zip(networks, self.weights, strict=True):
            network.load_state_dict(weights)
        return networks


def make_base(
    encoder: Encoder, pool: Mapping[Path, Sequence[Problem]], own: Sequence[Problem], settings: Settings
) -> Base:
    """With no pool, the scales come from `own` and the networks are untrained."""
    problems = [problem for part in pool.values() for problem in part] or own
    sample = problems[:: math.ceil(len(problems) / SAMPLE)]

    def learn(_: list[str]) -> list[bytes]:
        views = Views.fit([problem.units for problem in sample], vectors_of(encoder, sample))
        tensors = {name: torch.from_numpy(array) for name, array in asdict(views).items()}
        sets = {
            number: examples_of(views, part, describe(encoder, views, part))
            for number, part in enumerate(pool.values())
            if part
        }
        (first,) = examples_of(views, sample[:1], describe(encoder, views, sample[:1]))
        for number in range(settings.networks):
            torch.manual_seed(settings.seed + number)
            network = Network(first, len(pool) + 1)
            fit(network, sets, settings.pool_epochs, settings.learning_rate * 2, settings.seed + number)
            tensors |= {f"{number}.{name}": weight for name, weight in network.state_dict().items()}
        return [safetensors.torch.save(tensors)]

    digest = hashlib.sha256(ascii([len(part) for part in pool.values()]).encode())
    for problem in problems:
        digest.update(ascii((problem.units, problem.changes)).encode())
    decisive = (
        encoder.digest,
        settings.networks,
        settings.pool_epochs,
        settings.learning_rate,
        settings.seed,
    )
    (saved,) = measure_once([digest.hexdigest()], learn, method=f"stack base {decisive}", description="pool")
    tensors = safetensors.torch.load(saved)
    weights = [
        {name.removeprefix(prefix): weight for name, weight in tensors.items() if name.startswith(prefix)}
        for prefix in (f"{number}." for number in range(settings.networks))
    ]
    return Base(Views(*(tensors[field.name].numpy() for field in fields(Views))), weights, list(pool))


def vectors_of(encoder: Encoder, problems: Sequence[Problem]) -> list[Vectors]:
    vectors = encoder.encode_many([unit for problem in problems for unit in problem.units])
    ends = accumulate((len(problem.units) for problem in problems), initial=0)
    return [vectors[start:end] for start, end in pairwise(ends)]


def describe(encoder: Encoder, views: Views, problems: Sequence[Problem]) -> list[Described]:
    documents = list(zip(problems, vectors_of(encoder, problems), strict=True))
    return [views.describe(problem.units, vectors) for problem, vectors in track(documents, "Features")]


def examples_of(views: Views, problems: Sequence[Problem], described: Sequence[Described]) -> list[Example]:
    return [
        Example(
            torch.from_numpy(views.for_networks(document.boundaries)),
            torch.from_numpy(document.units),
            torch.tensor(problem.changes, dtype=torch.float32),
        )
        for problem, document in zip(problems, described, strict=True)
    ]
