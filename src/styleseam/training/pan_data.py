"""What every recipe that learns from PAN problems shares: levels, a held-out part and a threshold."""

import hashlib
import math
import re
import statistics
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from styleseam.datasets.pan import Problem, find_training_problems, level_of, load_problem
from styleseam.datasets.sources import credits_of
from styleseam.document import UnitKind, count_words
from styleseam.errors import InputError, UsageError
from styleseam.evaluation.metrics import measures
from styleseam.models.manifest import ANY_LEVEL, LEVELS, Manifest, Provenance, ScorerEntry
from styleseam.training.request import TrainRequest

HELD_OUT_SHARE = 0.1
_INNER_SENTENCE_END = re.compile(r"[.!?؟]\s+\w|[。！？]\w")


@dataclass(frozen=True)
class LevelData:
    """The documents for one scorer. `level` is its key in the manifest: a level, or "any"."""

    level: str
    train: list[Problem]
    held_out: list[Problem]


@dataclass(frozen=True)
class TrainingData:
    request: TrainRequest
    levels: list[LevelData]

    def manifest(
        self,
        *,
        kind: str,
        scorers: dict[str, ScorerEntry],
        seed: int | None,
        settings: Mapping[str, Any],
        measures: Mapping[str, Any] | None = None,
        backbone: str | None = None,
        any_language: bool = False,
    ) -> Manifest:
        """Describe a model trained on this data. Its unit, languages and credits come from the data."""
        problems = [problem for part in self.levels for problem in part.train]
        sample = problems[:: math.ceil(len(problems) / 60)]
        sizes = "; ".join(
            f"{part.level}: {len(part.train):,} documents, and {len(part.held_out):,} held out"
            for part in self.levels
        )
        credits = credits_of({problem.path.parent for problem in problems})
        return Manifest(
            name=self.request.name,
            kind=kind,
            unit=_unit_of(sample),
            languages=() if any_language else _languages_of(sample),
            scorers=scorers,
            provenance=Provenance(
                command=self.request.command,
                seed=seed,
                data=f"{self.request.data.resolve().name} ({sizes})",
                credits=(*credits, f"The backbone {backbone}, under its own licence.")
                if backbone
                else credits,
                backbone=backbone,
                settings=dict(settings),
                measures=dict(measures or {}),
            ),
        )


def load_training_data(request: TrainRequest, *, documents: int | None = None) -> TrainingData:
    """Read and check all the training problems. `documents` caps each level, held-out part included.

    Which documents are held out depends on their text alone, so that no recipe, seed or cap trains on a
    document that another holds out, and `sweep` can compare them all there.
    """
    if documents is not None and documents < 2:
        raise UsageError("bad-option", f"documents={documents}: training needs at least 2")
    levels = []
    for level, paths in _paths_by_level(request.data, request.level).items():
        train, held_out = hold_out([load_problem(path) for path in paths])
        if documents is not None and documents < len(train) + len(held_out):
            cut = math.ceil(HELD_OUT_SHARE * documents)
            train, held_out = train[: documents - cut], held_out[:cut]
        if len(set(labels_of(train))) < 2:
            raise InputError(
                "too-little-data",
                f"{paths[0].parent}: after holding a tenth of the documents out, training needs "
                "boundaries both with and without a change",
            )
        levels.append(LevelData(level, train, held_out))
    return TrainingData(request, levels)


def hold_out(problems: Sequence[Problem]) -> tuple[list[Problem], list[Problem]]:
    """The problems to train on, and those held out. One with no boundary is in neither."""
    usable = sorted((problem for problem in problems if problem.changes), key=_digest)
    cut = math.ceil(HELD_OUT_SHARE * len(usable))
    return usable[cut:], usable[:cut]


def refuse_backbone(request: TrainRequest) -> None:
    if request.backbone is not None:
        raise UsageError("bad-option", f"--backbone: the {request.recipe} recipe has no backbone")


def labels_of(problems: Sequence[Problem]) -> NDArray[np.int64]:
    """The truth of every boundary, document after document."""
    return np.array([change for problem in problems for change in problem.changes], dtype=np.int64)


def tune_threshold(changes: ArrayLike, scores: ArrayLike) -> tuple[float, float]:
    """The threshold, in hundredths, with the best macro F1, and that F1. A tie goes to the nearest to 0.5.

    `changes` has the truth of each boundary, or its chance of being a change.
    """
    truth, values = np.asarray(changes, dtype=np.float64), np.asarray(scores, dtype=np.float64)
    thresholds = np.array(sorted(range(1, 100), key=lambda hundredths: abs(hundredths - 50))) / 100
    order = values.argsort()
    below = np.searchsorted(values[order], thresholds)
    fn = np.append(0, truth[order].cumsum())[below]
    tp = truth.sum() - fn
    f1 = measures(np.column_stack([below - fn, len(values) - below - tp, fn, tp]))["macro_f1"]
    best = f1.round(9).argmax()  # Sums of chances tie only up to rounding.
    return float(thresholds[best]), float(f1[best])


def _paths_by_level(folder: Path, wanted: str | None) -> dict[str, list[Path]]:
    paths = find_training_problems(folder)
    by_level: dict[str, list[Path]] = {}
    for path in paths:
        by_level.setdefault(level_of(path) or ANY_LEVEL, []).append(path)
    if wanted is None:
        return {level: by_level[level] for level in (*LEVELS, ANY_LEVEL) if level in by_level}
    if wanted not in by_level and list(by_level) != [ANY_LEVEL]:
        raise InputError("no-problems", f"{folder}: holds no {wanted} problems, only {', '.join(by_level)}")
    return {wanted: by_level.get(wanted, paths)}


def _digest(problem: Problem) -> bytes:
    return hashlib.sha256("\n".join(problem.units).encode()).digest()


def _unit_of(sample: Sequence[Problem]) -> UnitKind:
    """The layout does not say what a line is: sentences are short and seldom hold a sentence end."""
    units = [unit for problem in sample for unit in problem.units]
    several = sum(_INNER_SENTENCE_END.search(unit) is not None for unit in units) / len(units)
    return "sentence" if several < 0.3 and statistics.median(map(count_words, units)) < 35 else "paragraph"


def _languages_of(sample: Sequence[Problem]) -> tuple[str, ...]:
    import py3langid

    found = Counter(py3langid.classify(" ".join(problem.units)[:3000])[0] for problem in sample)
    return tuple(sorted(language for language, times in found.items() if times >= len(sample) / 10))
