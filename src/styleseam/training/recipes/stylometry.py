"""Team stylospies, PAN 2025: a classifier for each level, on stylometric features of pairs of sentences."""

from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from styleseam.errors import InputError, UsageError
from styleseam.evaluation.metrics import score
from styleseam.features.stylometry.wan import MASKS
from styleseam.models.folder import save_model
from styleseam.models.manifest import Manifest, ScorerEntry
from styleseam.models.neural import public_name
from styleseam.models.neural.backbones import Precision
from styleseam.models.stylometry import Classifier, Measurer, as_table
from styleseam.progress import track
from styleseam.training import classifiers
from styleseam.training.pan_data import LevelData, labels_of, load_training_data, tune_threshold
from styleseam.training.request import TrainRequest
from styleseam.training.settings import apply_overrides, require

BACKBONE = "sentence-transformers/all-MiniLM-L6-v2"
BEST_MASKS = {"easy": "0110", "medium": "0100", "hard": "1110"}


@dataclass(frozen=True, kw_only=True)
class Settings:
    mask: str | None = None
    """None takes the paper's best for each level."""
    classifier: classifiers.Name = "gradient-boosting"
    scale: bool | None = None
    """None scales all levels but hard, as the paper does."""
    threshold: float | None = 0.35
    """None tunes it on the held-out part."""
    seed: int = 42
    documents: int | None = None
    precision: Precision = "float32"

    def __post_init__(self) -> None:
        require(self, "mask", lambda value: value in MASKS, "four bits, such as 0110")
        require(self, "threshold", lambda value: value <= 1, "from 0 to 1")
        require(self, "seed", lambda value: value < 2**32, f"below {2**32}")


def train(request: TrainRequest) -> None:
    settings = apply_overrides(Settings(), request.overrides)
    backbone, *others = request.backbones or [BACKBONE]
    if others:
        raise UsageError("bad-option", "stylometry takes one --backbone; compare several with sweep")
    data = load_training_data(request, documents=settings.documents)
    for part in data.levels:
        counts = np.bincount(labels_of(part.train))
        if counts.sum() < classifiers.NEIGHBOURS or counts.min() < classifiers.FOLDS:
            raise InputError(
                "too-little-data",
                f"{part.train[0].path.parent}: stylometry needs {classifiers.NEIGHBOURS} boundaries to train "
                f"on, of which {classifiers.FOLDS} are changes and {classifiers.FOLDS} are not",
            )
    measurer = Measurer(backbone, settings.precision)

    def write(draft: Path) -> Manifest:
        scorers = {}
        measures: dict[str, float] = {}
        for part in data.levels:
            scorers[part.level], measured = _train_level(part, settings, measurer, backbone, draft)
            measures |= {f"{part.level}, {key}": value for key, value in measured.items()}
        return data.manifest(
            kind="stylometry",
            scorers=scorers,
            seed=settings.seed,
            settings=asdict(settings),
            measures=measures,
            backbone=public_name(backbone),
        )

    save_model(request.output, write)


def _train_level(
    part: LevelData, settings: Settings, measurer: Measurer, backbone: str, draft: Path
) -> tuple[ScorerEntry, dict[str, float]]:
    mask = settings.mask or BEST_MASKS.get(part.level, BEST_MASKS["medium"])
    scale = part.level != "hard" if settings.scale is None else settings.scale
    documents = [problem.units for problem in (*part.train, *part.held_out)]
    names: list[str] = []
    tables = []
    for columns in track(measurer.measure(documents, mask), f"{part.level}, measuring", len(documents)):
        names = list(columns)
        tables.append(as_table(columns, names))
    train, held_out = np.vstack(tables[: len(part.train)]), np.vstack(tables[len(part.train) :])
    classifier = classifiers.make(settings.classifier, settings.seed)
    classifiers.fit(classifier, train, labels_of(part.train), draft / part.level, scale=scale)
    truth, scores = labels_of(part.held_out), Classifier(draft / part.level).predict(held_out)
    threshold = tune_threshold(truth, scores)[0] if settings.threshold is None else settings.threshold
    own = {"backbone": backbone, "precision": settings.precision, "mask": mask, "features": names}
    measured = score(truth, scores >= threshold)
    entry = ScorerEntry(folder=part.level, threshold=threshold, settings=own)
    return entry, {key: measured[key] for key in ("macro_f1", "accuracy")}
