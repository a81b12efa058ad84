"""Moving each change to the very unit. The search cuts only every few sentences, or in a book, paragraphs."""

from itertools import pairwise

import numpy as np

from styleseam.decision.grouping import sample
from styleseam.models.scorer import Study, Units

CORE_WORDS = 1200
PARAGRAPH_END = 1.0
"""What an edge gains by lying between paragraphs, as a multiple of a typical unit's pull."""


def refine_edges(study: Study, labels: Units, opens_paragraph: Units, reach: float) -> Units:
    """An edge may move by `reach` words, and by under half of the segment that it moves into."""
    labels, position = labels.copy(), np.append(0, np.cumsum(study.words))
    edges = [0, *(np.flatnonzero(np.diff(labels)) + 1), len(labels)]
    for (start, edge), (_, end) in pairwise(pairwise(edges)):
        back, ahead = (min(reach, abs(position[other] - position[edge]) / 3) for other in (start, end))
        first = np.searchsorted(position, position[edge] - back)
        doubtful = np.arange(first, np.searchsorted(position, position[edge] + ahead, "right") - 1)
        pair = labels[edge - 1], labels[edge]
        cores = [np.setdiff1d(np.flatnonzero(labels == label), doubtful) for label in pair]
        if len(doubtful) and min(map(len, cores)) >= 2:
            left, right = (sample(study, core, doubtful, CORE_WORDS) for core in cores)
            pull = study.lean(doubtful, left, right)
            bonus = PARAGRAPH_END * np.abs(pull).mean() * opens_paragraph[first : first + len(doubtful) + 1]
            best = first + np.argmax(np.append(0, np.cumsum(pull)) + bonus)
            labels[doubtful] = np.where(doubtful < best, *pair)
    return labels
