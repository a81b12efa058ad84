"""Measures of yes-or-no labels. Counts are taken once for each document and then summed or resampled."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Measure = Literal["macro_f1", "weighted_f1", "precision", "recall", "accuracy"]

RESAMPLES = 1000
SEED = 0


def count(truth: ArrayLike, predicted: ArrayLike) -> Floats:
    """True negatives, false positives, false negatives and true positives."""
    cells = 2 * np.asarray(truth, dtype=np.intp) + np.asarray(predicted, dtype=np.intp)
    return np.bincount(cells, minlength=4).astype(np.float64)


def count_documents(truths: Iterable[ArrayLike], predictions: Iterable[ArrayLike]) -> Floats:
    """`count` for each document: shape (documents, 4)."""
    return np.array([count(*pair) for pair in zip(truths, predictions, strict=True)]).reshape(-1, 4)


def ratio(top: ArrayLike, bottom: ArrayLike) -> Floats:
    """A quotient that is 0 where the divisor is, as in PAN's evaluator."""
    top, bottom = np.asarray(top, dtype=np.float64), np.asarray(bottom, dtype=np.float64)
    return np.asarray(top / np.where(bottom == 0, np.inf, bottom))


def measures(counts: Floats) -> dict[str, Floats]:
    """Every measure of counts shaped (..., 4). Precision and recall are means over both classes."""
    tn, fp, fn, tp = np.moveaxis(counts, -1, 0)
    f1_same, f1_change = ratio(2 * tn, 2 * tn + fp + fn), ratio(2 * tp, 2 * tp + fp + fn)
    total = counts.sum(axis=-1)
    return {
        "macro_f1": (f1_same + f1_change) / 2,
        "weighted_f1": ratio(f1_same * (tn + fp) + f1_change * (tp + fn), total),
        "precision": (ratio(tn, tn + fn) + ratio(tp, tp + fp)) / 2,
        "recall": (ratio(tn, tn + fp) + ratio(tp, tp + fn)) / 2,
        "accuracy": ratio(tn + tp, total),
        "change_f1": f1_change,
        "change_precision": ratio(tp, tp + fp),
        "change_recall": ratio(tp, tp + fn),
    }


def score(truth: ArrayLike, predicted: ArrayLike) -> dict[str, float]:
    """Every measure of two flat lists of labels."""
    return {name: float(value) for name, value in measures(count(truth, predicted)).items()}


def resamples(documents: int, seed: int = SEED) -> Iterator[NDArray[np.int64]]:
    """Indices of documents drawn with replacement. The same arguments give the same draws, to pair them."""
    generator = np.random.default_rng(seed)
    return (generator.integers(documents, size=documents) for _ in range(RESAMPLES))


def resampled_sums(rows: Floats) -> Floats:
    """The sum of each resample of one row for each document: shape (RESAMPLES, columns)."""
    return np.array([np.bincount(draw, minlength=len(rows)) @ rows for draw in resamples(len(rows))])


def estimate(value: float | Floats, resampled: Sequence[float] | Floats) -> dict[str, float]:
    """A figure with its 95% percentile interval."""
    low, high = np.percentile(resampled, [2.5, 97.5])
    return {"value": float(value), "low": float(low), "high": float(high)}


def estimates(counts: Floats) -> dict[str, dict[str, float]]:
    """Every measure of `count_documents`, pooled, with a bootstrap interval over the documents."""
    resampled = measures(resampled_sums(counts))
    return {name: estimate(value, resampled[name]) for name, value in measures(counts.sum(axis=0)).items()}


def auc(positive: Floats, negative: Floats) -> float:
    """The chance that a positive scores above a negative, with a tie counting half."""
    ordered = np.sort(negative)
    below = np.searchsorted(ordered, positive, "left") + np.searchsorted(ordered, positive, "right")
    return float(below.sum() / (2 * len(positive) * len(negative)))
