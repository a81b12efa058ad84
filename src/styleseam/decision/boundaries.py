"""Deciding with a model that scores boundaries and has a threshold of its own."""

from collections.abc import Sequence
from itertools import accumulate

from styleseam.decision.outcome import Decision
from styleseam.models.scorer import BoundaryScorer


def decide_by_threshold(
    scorer: BoundaryScorer, threshold: float, units: Sequence[str], *, group: bool = True
) -> Decision:
    """A change at every boundary that reaches `threshold`."""
    scores = scorer.score(units)
    authors = accumulate((int(score >= threshold) for score in scores), initial=1)
    return Decision(score=float(scores.max()), authors=tuple(authors), boundary_scores=tuple(scores.tolist()))
