"""How a document moves through the space of its units' vectors."""

import numpy as np
from numpy.typing import NDArray

Column = NDArray[np.floating]

SKIPS = (2, 3, 4)
NEIGHBOURS = 3
ABSENT = -1.0
"""The value of a feature that would look past either end of the document."""


def measure_vectors(vectors: Column) -> dict[str, Column]:
    """One value for each boundary, from `vectors` shaped (units, width)."""
    steps, norms = np.diff(vectors, axis=0), np.linalg.norm(vectors, axis=1).clip(min=1e-9)
    directions, lefts = vectors / norms[:, None], np.arange(len(steps))

    def cosine(first: int, second: int) -> Column:
        """Of two units, each counted from a boundary's left unit; NaN outside the document."""
        inside = (lefts + first >= 0) & (lefts + second < len(vectors))
        one, other = (directions.take(lefts + offset, 0, mode="clip") for offset in (first, second))
        return np.where(inside, (one * other).sum(1), np.nan)

    before, after = range(1 - NEIGHBOURS, 1), range(1, 1 + NEIGHBOURS)
    headings = steps / np.linalg.norm(steps, axis=1, keepdims=True).clip(min=1e-9)
    angles = np.arccos((headings[:-1] * headings[1:]).sum(1).clip(-1, 1))
    columns = {
        "cosine_distance": 1 - cosine(0, 1),
        "euclidean_distance": np.linalg.norm(steps, axis=1),
        "manhattan_distance": np.abs(steps).sum(1),
        "norm_ratio": norms[1:] / norms[:-1],
        "angle_before": np.append(np.nan, angles),
        "angle_after": np.append(angles, np.nan),
        "left_to_neighbours_before": _mean([cosine(first - 1, 0) for first in before]),
        "left_to_neighbours_after": _mean([cosine(0, second) for second in after]),
        "right_to_neighbours_before": _mean([cosine(first, 1) for first in before]),
        "right_to_neighbours_after": _mean([cosine(1, second + 1) for second in after]),
        "similarity_across": _mean([cosine(first, second) for first in before for second in after]),
    }
    for skip in SKIPS:
        columns[f"drift_back_{skip}"] = 1 - cosine(1 - skip, 1)
        columns[f"drift_on_{skip}"] = 1 - cosine(0, skip)
    return {name: np.where(np.isnan(column), ABSENT, column) for name, column in columns.items()}


def _mean(columns: list[Column]) -> Column:
    """Of the values that are not NaN."""
    known = (~np.isnan(columns)).sum(0)
    return np.where(known > 0, np.nansum(columns, 0) / known.clip(min=1), np.nan)
