"""Features of each boundary from the likeness of every pair of units near it.

Saved `stack` models depend on every column. To change one, add a version and keep this one.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse

from styleseam.features.pairs import Matrix

VERSION = 1
REACH = 6
"""Units on each side of a boundary."""
BLOCK = 256
"""Boundaries at a time, so that time and memory grow in line with the text."""

_LEFT, _RIGHT = REACH - 1, REACH
_Region = tuple[int | slice, int | slice]
_BEFORE, _AFTER = slice(0, _LEFT), slice(_RIGHT + 1, None)
_RIVALS: list[_Region] = [(unit, side) for unit in (_LEFT, _RIGHT) for side in (_BEFORE, _AFTER)]
"""Each of the boundary's two units against the others on each side."""
_SPANS = [(slice(REACH - width, REACH), slice(REACH, REACH + width)) for width in (2, 3, REACH)]


def neighbourhood_features(views: Sequence[Any]) -> Matrix:
    """One row for each boundary. A view has a vector of length 1 for each unit, dense or sparse."""
    units, blocks = views[0].shape[0], []
    for start in range(0, units - 1, BLOCK):
        boundaries = min(BLOCK, units - 1 - start)
        first, size = start - _LEFT, boundaries + 2 * REACH - 1
        low, high = max(first, 0), min(first + size, units)
        likeness = np.full((len(views), size, size), np.nan, np.float32)
        inside = slice(low - first, high - first)
        for table, view in zip(likeness, views, strict=True):
            products = view[low:high] @ view[low:high].T
            table[inside, inside] = products.toarray() if sparse.issparse(products) else products
            np.fill_diagonal(table, np.nan)
        near = np.arange(boundaries)[:, None] + np.arange(2 * REACH)
        columns = _summaries(likeness[:, near[:, :, None], near[:, None, :]])
        blocks.append(columns.transpose(1, 0, 2).reshape(boundaries, -1))
    return np.vstack(blocks, dtype=np.float32)


def _summaries(tables: Matrix) -> Matrix:
    """From (views, boundaries, units, units) to (views, boundaries, columns). NaN is past either end."""
    own, overall = tables[..., _LEFT, _RIGHT], _mean(tables)
    spread = np.sqrt(_mean((tables - overall[..., None, None]) ** 2))
    left, right = tables[..., _LEFT, :], tables[..., _RIGHT, :]
    steps = [left[..., _LEFT - 1], right[..., _RIGHT + 1], right[..., _LEFT - 1], left[..., _RIGHT + 1]]
    means = [_mean(tables[..., rows, columns]) for rows, columns in _RIVALS]
    highest = [_highest(tables[..., rows, columns]) for rows, columns in _RIVALS]
    columns = [own, overall, spread, (own - overall) / (spread + 1e-4), tables[..., _LEFT - 1, _RIGHT + 1]]
    columns += [own - other for other in (overall, *steps, *means, *highest)]
    columns += [means[0] - means[2], means[3] - means[1], steps[0] - steps[2], steps[1] - steps[3]]
    for before, after in _SPANS:
        across = tables[..., before, after]
        within = np.stack([tables[..., before, before], tables[..., after, after]], axis=2)
        columns += [_mean(across), _highest(across), _mean(within) - _mean(across)]
    closer = (left, right, left[..., _RIGHT:], right[..., :_RIGHT])
    columns += [(row > own[..., None]).sum(axis=2) for row in closer]
    columns += [_mean(np.abs(left - right)), _mean(left) - overall, _mean(right) - overall]
    return np.stack(columns, axis=2, dtype=np.float32)


def _mean(values: Matrix) -> Matrix:
    flat = values.reshape(*values.shape[:2], -1)
    known = flat == flat
    with np.errstate(invalid="ignore"):
        return np.asarray(flat.sum(axis=2, where=known) / known.sum(axis=2, dtype=np.float32))


def _highest(values: Matrix) -> Matrix:
    return np.asarray(np.fmax.reduce(values.reshape(*values.shape[:2], -1), axis=2))
