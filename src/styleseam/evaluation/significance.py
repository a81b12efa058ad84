"""Paired tests of two systems' macro F1. Each takes their counts for the same documents, in one order."""

import numpy as np
from scipy.stats import ttest_rel

from styleseam.evaluation.metrics import SEED, Floats, estimate, measures, resampled_sums

PARTS = 5


def five_part_t_test(one: Floats, other: Floats) -> float | None:
    """The two-sided p-value over five disjoint parts of the shuffled documents; None if there are too few."""
    if len(one) < PARTS:
        return None
    parts = np.array_split(np.random.default_rng(SEED).permutation(len(one)), PARTS)
    first, second = (_f1(np.array([counts[part].sum(axis=0) for part in parts])) for counts in (one, other))
    if np.ptp(first - second) < 1e-12:  # With no variance there is no t statistic, only its limit.
        return float(np.allclose(first, second))
    return float(ttest_rel(first, second).pvalue)


def paired_bootstrap(one: Floats, other: Floats) -> tuple[dict[str, float], float]:
    """The difference with its interval, and the two-sided p-value of the centred resamples."""
    difference = _f1(one.sum(axis=0)) - _f1(other.sum(axis=0))
    resampled = _f1(resampled_sums(one)) - _f1(resampled_sums(other))
    as_extreme = np.sum(np.abs(resampled - difference) >= np.abs(difference))
    return estimate(difference, resampled), float((as_extreme + 1) / (len(resampled) + 1))


def _f1(counts: Floats) -> Floats:
    return measures(counts)["macro_f1"]
