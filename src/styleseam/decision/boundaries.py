"""Deciding with a model that scores boundaries and has a threshold of its own."""

from collections.abc import Iterator, Sequence
from itertools import count, pairwise

import numpy as np

from styleseam.decision.outcome import Decision
from styleseam.models.scorer import BoundaryScorer

CONTEXT = 2
"""Units on each side of a trial join."""
CANDIDATES = 4
"""How many of the latest other authors may return, which bounds the work for each change."""


def decide_by_threshold(
    scorer: BoundaryScorer, threshold: float, units: Sequence[str], *, group: bool = True
) -> Decision:
    """A change at every boundary that reaches `threshold`."""
    scores = scorer.score(units)
    cuts = [0, *(np.flatnonzero(scores >= threshold) + 1), len(units)]
    segments = [units[start:end] for start, end in pairwise(cuts)]
    numbers = _group(scorer, threshold, segments) if group else count(1)
    authors = tuple(number for segment, number in zip(segments, numbers, strict=False) for _ in segment)
    return Decision(score=float(scores.max()), authors=authors, boundary_scores=tuple(scores.tolist()))


def _group(scorer: BoundaryScorer, threshold: float, segments: Sequence[Sequence[str]]) -> Iterator[int]:
    """Join each segment to an earlier author's last units; they return if the scorer finds no change."""
    endings: dict[int, list[str]] = {}  # Ordered by when each author last wrote.
    new_numbers = count(1)
    for segment in segments:
        joins = {
            author: scorer.score([*endings[author], *segment[:CONTEXT]])[len(endings[author]) - 1]
            for author in list(endings)[:-1]
        }
        author = min(joins, key=joins.__getitem__, default=None)
        if author is None or joins[author] >= threshold:
            author = next(new_numbers)
        endings[author] = [*endings.pop(author, []), *segment][-CONTEXT:]
        if len(endings) > CANDIDATES + 1:
            del endings[next(iter(endings))]
        yield author
