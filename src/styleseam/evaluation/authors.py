"""Measures of who wrote which unit."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import linear_sum_assignment

from styleseam.evaluation.metrics import Floats, estimate, ratio, resampled_sums

Authors = Sequence[int]


def matched_weight(truth: Authors, predicted: Authors, weights: Sequence[int]) -> float:
    """The weight of the units whose author is right, under the best one-to-one matching of authors."""
    overlap = _overlap(truth, predicted, weights)
    return float(overlap[linear_sum_assignment(overlap, maximize=True)].sum())


def error_rates(truth: Authors, predicted: Authors) -> tuple[float, float]:
    """The diarisation and Jaccard error rates of one document. An unmatched true author is wholly wrong."""
    overlap = _overlap(truth, predicted, [1] * len(truth))
    rows, columns = linear_sum_assignment(overlap, maximize=True)
    shared = overlap[rows, columns]
    jaccard = shared / (overlap.sum(axis=1)[rows] + overlap.sum(axis=0)[columns] - shared)
    return float(1 - shared.sum() / len(truth)), float(1 - jaccard.sum() / len(overlap))


def author_estimates(
    truths: Sequence[Authors], predictions: Sequence[Authors]
) -> dict[str, dict[str, float]]:
    """Macro F1 over the author numbers that the truth uses, and the mean error rates of the documents."""
    numbers = np.array(sorted({number for truth in truths for number in truth}))
    counts, rates = [], []
    for truth, predicted in zip(truths, predictions, strict=True):
        true, said = np.equal.outer(truth, numbers), np.equal.outer(predicted, numbers)
        counts.append([*(2 * (true & said).sum(axis=0)), *(true.sum(axis=0) + said.sum(axis=0))])
        rates.append(error_rates(truth, predicted))

    def macro_f1(sums: Floats) -> Floats:
        return np.asarray(ratio(*np.split(sums, 2, axis=-1)).mean(axis=-1))

    rows, errors = np.array(counts, dtype=np.float64), np.array(rates)
    resampled = resampled_sums(errors) / len(errors)
    return {
        "macro_f1": estimate(macro_f1(rows.sum(axis=0)), macro_f1(resampled_sums(rows))),
        "der": estimate(errors[:, 0].mean(), resampled[:, 0]),
        "jer": estimate(errors[:, 1].mean(), resampled[:, 1]),
    }


def _overlap(truth: Authors, predicted: Authors, weights: Sequence[int]) -> Floats:
    """The weight that each true author (row) shares with each predicted one (column)."""
    rows, columns = (np.unique(authors, return_inverse=True)[1] for authors in (truth, predicted))
    overlap = np.zeros((rows.max() + 1, columns.max() + 1))
    np.add.at(overlap, (rows, columns), weights)
    return overlap
