"""Training the scorer of one level of a `stack` model."""

import lzma
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.numpy import save_file
from scipy.optimize import minimize

from styleseam.errors import UsageError
from styleseam.evaluation.metrics import score
from styleseam.models.kinds.stack import NETWORKS, TREES, VIEWS, Judges, blended
from styleseam.models.scorer import Scores
from styleseam.models.stack.encoder import Encoder
from styleseam.training.boosting import boost
from styleseam.training.pan_data import LevelData, labels_of, tune_threshold
from styleseam.training.stack.base import Base, describe, examples_of
from styleseam.training.stack.network import Ensemble, fit
from styleseam.training.stack.settings import Settings

EVEN_BLEND = (0.5, 0.5, 0.0)
PULL = 20.0
"""How strongly the blend is held to the even one, which matters where little is held out."""


@dataclass(frozen=True)
class Trained:
    blend: list[float]
    threshold: float
    held_out_f1: dict[str, float]


def train_level(part: LevelData, encoder: Encoder, base: Base, settings: Settings, folder: Path) -> Trained:
    train, held_out = (describe(encoder, base.views, problems) for problems in (part.train, part.held_out))
    save_file(asdict(base.views), folder / VIEWS)

    rows, held_rows = (np.vstack([one.boundaries for one in documents]) for documents in (train, held_out))
    truth = labels_of(part.held_out)
    trees = boost(
        (rows, labels_of(part.train)),
        (held_rows, truth),
        trees=settings.trees,
        seed=settings.seed,
        num_leaves=20,
        learning_rate=0.05,
        feature_fraction=0.15,
    )
    (folder / TREES).write_bytes(lzma.compress(trees.model_to_string().encode()))

    examples, own = examples_of(base.views, part.train, train), base.number_of(part.train[0])
    networks = base.networks(examples[0])
    for number, network in enumerate(networks):
        fit(network, {own: examples}, settings.epochs, settings.learning_rate, settings.seed + number)
    ensemble = Ensemble(networks, own)
    with torch.no_grad():
        held_examples = examples_of(base.views, part.held_out, held_out)
        floats = torch.cat([ensemble(one.boundaries.float(), one.units.float()) for one in held_examples])
    if not floats.isfinite().all():
        raise UsageError("diverged", "training diverged; lower learning_rate")
    ensemble.export(examples[0], folder / NETWORKS)

    judges = Judges(folder)
    odds = np.vstack([judges.odds(document) for document in held_out])
    blend = _fit_blend(odds, truth)
    systems = {
        "trees alone": blended(odds, (1, 0, 0)),
        "networks alone": blended(odds, (0, 1, 0)),
        "before export": blended(np.column_stack([odds[:, 0], floats.numpy()]), blend),
        "as exported": blended(odds, blend),
    }
    f1 = {
        name: score(truth, scores >= best_threshold(scores))["macro_f1"] for name, scores in systems.items()
    }
    return Trained(blend, best_threshold(systems["as exported"]), f1)


def best_threshold(chances: Scores) -> float:
    """The threshold with the best macro F1 if `chances` are true: steadier than one tuned on few labels."""
    return tune_threshold(chances, chances)[0]


def _fit_blend(odds: Scores, truth: NDArray[np.int64]) -> list[float]:
    def loss(blend: Scores) -> float:
        margins = (2 * truth - 1) * (odds @ blend[:2] + blend[2])
        return float(np.logaddexp(0, -margins).sum() + PULL * ((blend - EVEN_BLEND) ** 2).sum())

    return [round(float(weight), 4) for weight in minimize(loss, EVEN_BLEND).x]
