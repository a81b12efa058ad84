"""Saving the baselines, which learn next to nothing from their data."""

from collections.abc import Mapping
from typing import Any

from styleseam.errors import UsageError
from styleseam.models.folder import save_model
from styleseam.models.manifest import ANY_LEVEL, ScorerEntry
from styleseam.training.pan_data import TrainingData, load_training_data, refuse_backbone
from styleseam.training.request import TrainRequest


def train_constant(request: TrainRequest) -> None:
    refuse_backbone(request)
    for key in request.overrides:
        raise UsageError("unknown-setting", f"--set {key}: no such setting; {request.recipe} has none")
    save_baseline(load_training_data(request), {})


def save_baseline(data: TrainingData, settings: Mapping[str, Any]) -> None:
    manifest = data.manifest(
        kind="baseline",
        scorers={ANY_LEVEL: ScorerEntry(settings={"rule": data.request.recipe, **settings})},
        seed=settings.get("seed"),
        settings=settings,
        any_language=True,
    )
    save_model(data.request.output, lambda _: manifest)
