"""From the strength of a finding to how often documents by one author reach it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from styleseam.features.layout import ESSAY_WORDS, LONGEST_SCAN
from styleseam.models.folder import Model
from styleseam.models.manifest import damaged

SHARES = (0.99, 0.9, 0.7, 0.5, 0.3, 0.2, 0.15, 0.1, 0.07, 0.05, 0.03, 0.02, 0.01, 0.005)
"""A curve gives the strength that each of these shares of documents reaches."""
LEAST_P = 0.001
"""The calibration data cannot show a smaller share."""

_LENGTHS = (400, 800, 1600, ESSAY_WORDS)


def groups_of(language: str | None, words: float, *, sentences: bool) -> list[str]:
    """The kinds of document that this one is. The first is the widest, and always has a curve."""
    if words > ESSAY_WORDS:
        return ["long", f"long, {language}", *(["long, sentences"] if sentences else [])]
    length = next(limit for limit in _LENGTHS if words <= limit)
    return ["any", f"up to {length} words", str(language), *(["sentences"] if sentences else [])]


@dataclass(frozen=True)
class Calibration:
    """A p-value is the highest among all the kinds of document that this one is or could be."""

    single: Mapping[str, Sequence[float]]
    """A curve for each group of untouched documents."""
    genres: Mapping[str, Sequence[float]]
    """A curve for each genre. A document's genre is unknown, so all of them count."""
    stitched: Mapping[str, Sequence[float]]
    subject: float
    """The difference of subject that one in ten passages of untouched documents exceeds."""

    @classmethod
    def of(cls, model: Model) -> "Calibration":
        try:
            calibration = cls(**(model.manifest.calibration or {}))
            curves = [calibration.single["any"], *calibration.single.values(), *calibration.genres.values()]
            steps = np.diff(np.array([*curves, *calibration.stitched.values()], float))
            if steps.shape[1] + 1 != len(SHARES) or not (steps >= 0).all() or math.isnan(calibration.subject):
                raise ValueError("a curve is cut short or out of order")
        except (TypeError, KeyError, ValueError, AttributeError, IndexError) as error:
            raise damaged(model.folder, f"its calibration is not valid: {error}") from error
        return calibration

    def p_value(self, strength: float, language: str | None, words: float, *, sentences: bool) -> float:
        groups = groups_of(language, words, sentences=sentences)
        curves = [*(self.single[group] for group in groups if group in self.single), *self.genres.values()]
        # A text longer than any that was measured counts as that many separate chances, each holding
        # the odds of all. The power leaves a margin for odds that add up from several parts.
        parts = max(words / LONGEST_SCAN, 1)
        share = max(_share(curve, strength + math.log(parts)) for curve in [self.single["any"], *curves])
        return max(1 - math.pow(1 - share, parts**1.2), LEAST_P)

    def stitched_rate(self, strength: float, language: str | None, words: float) -> float | None:
        """None for a long document, whose p-value already allows for separate works."""
        curve = self.stitched.get(str(language))
        return None if curve is None or words > ESSAY_WORDS else max(_share(curve, strength), LEAST_P)


def _share(curve: Sequence[float], strength: float) -> float:
    """Past the curve's end the share goes on falling as it did, but never faster than fair odds would."""
    if strength <= curve[-1]:
        return math.exp(np.interp(strength, curve, np.log(SHARES), left=0))
    start = SHARES.index(0.1)
    slope = math.log(SHARES[start] / SHARES[-1]) / max(curve[-1] - curve[start], 1e-6)
    return SHARES[-1] * math.exp(-min(slope, 1) * (strength - curve[-1]))
