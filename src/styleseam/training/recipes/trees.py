"""LightGBM on cheap features of both units and their neighbours, one scorer for each level."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import lightgbm
import numpy as np

from styleseam.datasets.pan import Problem
from styleseam.errors import UsageError
from styleseam.features.pairs import VERSION, Matrix, pair_features
from styleseam.models.folder import save_model
from styleseam.models.kinds.trees import WEIGHTS
from styleseam.models.manifest import Manifest, ScorerEntry
from styleseam.progress import track
from styleseam.training.boosting import boost
from styleseam.training.pan_data import (
    LevelData,
    labels_of,
    load_training_data,
    refuse_backbone,
    tune_threshold,
)
from styleseam.training.request import TrainRequest
from styleseam.training.settings import apply_overrides


@dataclass(frozen=True)
class Settings:
    trees: int = 350
    """At most: training stops once the loss on the held-out part stops falling."""
    leaves: int = 31
    learning_rate: float = 0.06
    documents: int | None = None
    seed: int = 42

    def __post_init__(self) -> None:
        ranges = {
            "trees": (1, 10**6),
            "leaves": (2, 2**17),
            "learning_rate": (1e-6, 1),
            "seed": (0, 2**31 - 1),
        }
        for key, (low, high) in ranges.items():
            if not low <= getattr(self, key) <= high:
                raise UsageError("bad-option", f"--set {key}={getattr(self, key)}: must be {low} to {high}")


def train(request: TrainRequest) -> None:
    refuse_backbone(request)
    settings = apply_overrides(Settings(), request.overrides)
    data = load_training_data(request, documents=settings.documents)

    def write(folder: Path) -> Manifest:
        scorers, measures = {}, {}
        for part in data.levels:
            booster, threshold, f1 = _fit(part, settings)
            (folder / part.level).mkdir()
            (folder / part.level / WEIGHTS).write_bytes(booster.model_to_string().encode())
            scorers[part.level] = ScorerEntry(
                folder=part.level, threshold=threshold, settings={"features": VERSION}
            )
            measures[f"macro F1 on the held-out part, {part.level}"] = round(f1, 4)
        return data.manifest(
            kind="trees", scorers=scorers, seed=settings.seed, settings=asdict(settings), measures=measures
        )

    save_model(request.output, write)


def _fit(part: LevelData, settings: Settings) -> tuple[lightgbm.Booster, float, float]:
    """The trees, their threshold, and its macro F1 on the held-out part."""
    labels, held_labels = labels_of(part.train), labels_of(part.held_out)
    rows, held_rows = _features(part.train, part.level), _features(part.held_out, part.level)
    booster = boost(
        (rows, labels),
        (held_rows, held_labels),
        trees=settings.trees,
        seed=settings.seed,
        num_leaves=settings.leaves,
        learning_rate=settings.learning_rate,
        feature_fraction=0.3,
    )
    return booster, *tune_threshold(held_labels, np.asarray(booster.predict(held_rows)))


def _features(problems: Sequence[Problem], level: str) -> Matrix:
    return np.vstack([pair_features(problem.units) for problem in track(problems, f"Features, {level}")])
