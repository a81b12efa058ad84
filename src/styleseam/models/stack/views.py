"""Turning a document and its vectors into what the trees and the networks read."""

import re
import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from styleseam.features.neighbourhood import neighbourhood_features
from styleseam.features.pairs import Matrix, habits_in, pair_features
from styleseam.models.stack.encoder import Vectors

BUCKETS = 2**16
_TOKEN = re.compile(r"\w+|[^\w\s]")


@dataclass(frozen=True)
class Described:
    boundaries: Matrix
    """As measured, with NaN for what lies past either end."""
    units: NDArray[np.float16]
    """Vectors and habits, on a common scale."""


@dataclass(frozen=True)
class Views:
    """Four ways in which two units can be alike: subject, wording, rare words and marks, and habits."""

    rarity: NDArray[np.float16]
    """Of the tokens in each bucket."""
    unit_scale: Matrix
    boundary_scale: Matrix

    @classmethod
    def fit(cls, documents: Sequence[Sequence[str]], vectors: Sequence[Vectors]) -> "Views":
        tokens = [bucket for units in documents for unit in units for bucket in _buckets(unit)]
        rarity = 1 + np.log((sum(map(len, documents)) + 1) / (np.bincount(tokens, minlength=BUCKETS) + 1))
        rows = [_unit_rows(pair_features(units), own) for units, own in zip(documents, vectors, strict=True)]
        views = cls(rarity.astype(np.float16), _scale_of(np.vstack(rows)), np.empty(0, np.float32))
        rows = [views.describe(*document).boundaries for document in zip(documents, vectors, strict=True)]
        return replace(views, boundary_scale=_scale_of(_softened(np.vstack(rows))))

    def describe(self, units: Sequence[str], vectors: Vectors) -> Described:
        pairs, width = pair_features(units), vectors.shape[2]
        rows = _scaled(_unit_rows(pairs, vectors), self.unit_scale)
        subject, wording, habits = vectors[:, 0], rows[:, width : 2 * width], rows[:, 3 * width :]
        views = [
            _length_one(subject),
            _length_one(wording),
            self._weighted_tokens(units),
            _length_one(habits),
        ]
        return Described(np.hstack([pairs, neighbourhood_features(views)]), rows.astype(np.float16))

    def for_networks(self, boundaries: Matrix) -> NDArray[np.float16]:
        return _scaled(_softened(boundaries), self.boundary_scale).astype(np.float16)

    def _weighted_tokens(self, units: Sequence[str]) -> Any:
        counts = [_buckets(unit) for unit in units]
        sizes = [len(own) for own in counts]
        buckets = np.array([bucket for own in counts for bucket in own], np.int64)
        weights = (1 + np.log([times for own in counts for times in own.values()])) * self.rarity[buckets]
        owners = np.repeat(np.arange(len(units)), sizes)
        weights /= np.sqrt(np.bincount(owners, weights**2))[owners]
        used, columns = np.unique(buckets, return_inverse=True)
        return sparse.csr_array((weights, columns, np.cumsum([0, *sizes])), (len(units), len(used) + 1))


def _scale_of(rows: Matrix) -> Matrix:
    """The mean and the deviation of each column."""
    known = np.ma.masked_invalid(rows)
    return np.stack([known.mean(axis=0).filled(0), known.std(axis=0).filled(0) + 1e-3], dtype=np.float32)


def _scaled(rows: Matrix, scale: Matrix) -> Matrix:
    return np.asarray(np.nan_to_num((rows - scale[0]) / scale[1]).clip(-4, 4))


def _softened(rows: Matrix) -> Matrix:
    """Counts and rates have long tails."""
    return np.asarray(np.sign(rows) * np.sqrt(np.abs(rows)))


def _unit_rows(pairs: Matrix, vectors: Vectors) -> Matrix:
    return np.hstack([vectors.reshape(len(vectors), -1), _softened(habits_in(pairs))], dtype=np.float32)


def _length_one(rows: NDArray[Any]) -> Matrix:
    rows = rows.astype(np.float32)
    return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6))


def _buckets(unit: str) -> Counter[int]:
    return Counter(zlib.crc32(token.encode(errors="replace")) % BUCKETS for token in _TOKEN.findall(unit))
