"""A baseline: an author drawn uniformly for each unit."""

from dataclasses import dataclass

from styleseam.errors import UsageError
from styleseam.training.baselines import save_baseline
from styleseam.training.pan_data import load_training_data, refuse_backbone
from styleseam.training.request import TrainRequest
from styleseam.training.settings import apply_overrides


@dataclass(frozen=True)
class Settings:
    authors: int | None = None
    """How many to draw from; by default the most that a training document has."""
    seed: int = 42


def train(request: TrainRequest) -> None:
    refuse_backbone(request)
    settings = apply_overrides(Settings(), request.overrides)
    if settings.authors == 0:
        raise UsageError("bad-option", "--set authors=0: must be at least 1")
    data = load_training_data(request)
    most = max(problem.authors or 2 for part in data.levels for problem in part.train)
    save_baseline(data, {"authors": settings.authors or most, "seed": settings.seed})
