"""What a data set holds, how distinct its documents are, and what leaks between its splits."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from styleseam.datasets.pan import Problem, same_text
from styleseam.document import count_words

Ids = NDArray[np.int64]

LONG_UNIT = 10
"""Words. Shorter units, such as "Thanks.", recur by chance."""
_PAIRS_AT_ONCE = 4_000_000


@dataclass(frozen=True)
class Outline:
    """A document with a number in place of each unit's text."""

    units: tuple[int, ...]
    changes: tuple[int, ...]
    authors: int | None


class Catalogue:
    """Numbers the distinct units."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}
        self.words: list[int] = []
        """The length of each unit, by its number."""

    def outline(self, problem: Problem) -> Outline:
        return Outline(tuple(map(self._number, problem.units)), problem.changes, problem.authors)

    def _number(self, unit: str) -> int:
        if unit not in self._numbers:
            self._numbers[unit] = self._numbers.setdefault(same_text(unit), len(self.words))
            if self._numbers[unit] == len(self.words):
                self.words.append(count_words(unit))
        return self._numbers[unit]


def units_of(documents: Sequence[Outline]) -> Ids:
    return np.array([unit for document in documents for unit in document.units], dtype=np.int64)


def statistics(documents: Sequence[Outline], words: Ids) -> dict[str, Any]:
    units = units_of(documents)
    boundaries = len(units) - len(documents)
    authors = Counter(document.authors for document in documents if document.authors is not None)
    return {
        "documents": len(documents),
        "units": len(units),
        "distinct_units": len(np.unique(units)),
        "units_per_document": len(units) / len(documents),
        "words_per_unit": float(words[units].mean()),
        "longest_unit": int(words[units].max()),
        "changes": sum(sum(document.changes) for document in documents) / max(boundaries, 1),
        "one_author": sum(not any(document.changes) for document in documents) / len(documents),
        "documents_by_authors": {str(number): authors[number] for number in sorted(authors)},
    }


def jaccard_histogram(documents: Sequence[Outline]) -> list[int]:
    """How many pairs of documents, as sets of units, have a similarity in each tenth. The last includes 1."""
    total = len(documents)
    rows = np.repeat(np.arange(total), [len(document.units) for document in documents])
    holds = sparse.csr_array((np.ones(len(rows), dtype=np.int32), (rows, units_of(documents)))).sign()
    sizes, columns = holds.sum(axis=1), holds.T.tocsr()
    tenths, step = np.zeros(10, dtype=np.int64), max(_PAIRS_AT_ONCE // total, 1)
    for start in range(0, total, step):
        shared = sparse.triu(holds[start : start + step] @ columns, k=start + 1)
        union = sizes[shared.row + start] + sizes[shared.col] - shared.data
        tenths += np.bincount(np.minimum(10 * shared.data // union, 9), minlength=10)
    tenths[0] += total * (total - 1) // 2 - tenths.sum()  # The pairs that share nothing were never formed.
    return [int(pairs) for pairs in tenths]


def leak(source: Sequence[Outline], target: Sequence[Outline], words: Ids) -> dict[str, Any]:
    """How much of `target` also occurs in `source`."""
    known = np.zeros(len(words), dtype=bool)
    known[units_of(source)] = True
    units, copies = units_of(target), {document.units for document in source}
    long_units = units[words[units] >= LONG_UNIT]
    return {
        "shared_units": int(known[units].sum()),
        "units": float(known[units].mean()),
        "long_units": float(known[long_units].mean()) if len(long_units) else None,
        "documents": sum(bool(known[list(document.units)].any()) for document in target) / len(target),
        "identical_documents": sum(document.units in copies for document in target),
    }


def look_up_changes(source: Sequence[Outline], target: Sequence[Outline], size: int) -> NDArray[np.bool_]:
    """Label `target` without reading it: units that `source` joins, even indirectly, share an author.

    A boundary with a unit that `source` lacks is called no change.
    """
    known = np.zeros(size, dtype=bool)
    known[units_of(source)] = True
    unchanged = np.array([not change for document in source for change in document.changes], dtype=bool)
    left, right = _neighbours(source)[:, unchanged]
    _, author = connected_components(
        sparse.csr_array((np.ones(len(left)), (left, right)), (size, size)), False
    )
    left, right = _neighbours(target)
    return np.asarray(known[left] & known[right] & (author[left] != author[right]))


def _neighbours(documents: Sequence[Outline]) -> Ids:
    """The left and right unit of every boundary: shape (2, boundaries)."""
    pairs = [pair for document in documents for pair in pairwise(document.units)]
    return np.array(pairs, dtype=np.int64).reshape(-1, 2).T
