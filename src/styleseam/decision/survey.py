"""Looking for a second author in a document of any length, at a cost in line with that length."""

import math
from dataclasses import dataclass

import numpy as np

from styleseam.features.layout import ESSAY_WORDS, LONGEST_SCAN
from styleseam.models.scorer import Scan, Scores, Study, Units

NEAR_WORDS = 2400
NEAR_SHARE = 0.2
"""Of a long text's odds. Near scans count for less, since they also find every new chapter."""


@dataclass(frozen=True)
class Survey:
    """An essay takes one scan. A longer text takes overlapping scans, both near and wide."""

    near: list[Scan]
    wide: list[Scan]

    @property
    def strength(self) -> float:
        """Odds are averaged, not maximised, so that more scans do not make a higher score."""
        if not self.wide:
            return self.near[0].strength
        near, wide = (_log_mean([scan.strength for scan in scans]) for scans in (self.near, self.wide))
        return float(np.logaddexp(near + math.log(NEAR_SHARE), wide + math.log1p(-NEAR_SHARE)))

    def boundary_scores(self, units: int) -> Scores:
        """The chance that a passage starts or ends at each boundary, by the scan that rates it highest."""
        scores = np.zeros(units + 1)
        for scan in (*self.near, *self.wide):
            chances = np.exp(scan.odds - np.logaddexp(0, scan.strength))
            inner = np.bincount(scan.passages.ravel(), np.repeat(chances, 2), len(scan.units) + 1)[1:-1]
            scores[scan.units[1:]] = np.maximum(scores[scan.units[1:]], inner)
        return np.minimum(scores[1:-1], 1)


def survey(study: Study) -> Survey:
    if study.words.sum() <= ESSAY_WORDS:
        return Survey([study.scan(np.arange(len(study.words)))], [])
    near, wide = (
        [study.scan(s) for s in _stretches(study.words, size)] for size in (NEAR_WORDS, LONGEST_SCAN)
    )
    return Survey(near, wide)


def _stretches(words: Scores, size: int) -> list[Units]:
    """Runs of two or more units and about `size` words, each overlapping the next by half or more."""
    middles, total = np.cumsum(words) - words / 2, words.sum()
    starts = np.linspace(0, max(total - size, 0), math.ceil(2 * max(total - size, 0) / size) + 1)
    firsts = np.minimum(np.searchsorted(middles, starts), len(words) - 2)
    ends = np.maximum(np.searchsorted(middles, starts + size), firsts + 2)
    return [np.arange(first, end) for first, end in sorted(set(zip(firsts, ends, strict=True)))]


def _log_mean(logs: list[float]) -> float:
    return float(np.logaddexp.reduce(logs)) - math.log(len(logs))
