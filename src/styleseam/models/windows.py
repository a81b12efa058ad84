"""Laying a document out as windows of tokens, each of which holds several units."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer


@dataclass(frozen=True, kw_only=True)
class Layout:
    max_length: int
    unit_tokens: int
    """A longer unit keeps its two ends, which face its boundaries."""
    start: int
    separator: int


@dataclass(frozen=True)
class Window:
    """The start token, then each unit followed by the separator."""

    first: int
    """The index of its first unit in the document."""
    tokens: list[int]
    ends: list[int]
    """Where each unit ends, after its separator."""
    cut: bool

    @property
    def links(self) -> list[tuple[int, int]]:
        return list(pairwise(range(self.first, self.first + len(self.ends))))

    def arrays(self) -> dict[str, NDArray[Any]]:
        """`pooling`, shaped (units, tokens), averages each unit. `separators` has each boundary's place."""
        pooling = np.zeros((len(self.ends), len(self.tokens)), np.float32)
        for row, (start, end) in zip(pooling, pairwise([1, *self.ends]), strict=True):
            row[start:end] = 1 / (end - start)
        separators = np.array(self.ends[:-1], np.int64) - 1
        return {"tokens": np.array([self.tokens], np.int64), "pooling": pooling, "separators": separators}


class Windower:
    def __init__(self, tokenizer_json: str, layout: Layout) -> None:
        self.layout = layout
        self.tokenizer = Tokenizer.from_str(tokenizer_json)
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        self.tokenizer.encode_special_tokens = True  # A "</s>" that an author typed stays text.

    def windows(self, units: Sequence[str]) -> list[Window]:
        """Each starts with the last unit of the one before, so every boundary lies in exactly one."""
        layout = self.layout
        limit = min(layout.unit_tokens, (layout.max_length - 3) // 2)
        whole = [self._tokens(unit) for unit in units]
        rows = [[*_both_ends(tokens, limit), layout.separator] for tokens in whole]
        windows, first = [], 0
        while first < len(rows) - 1:
            end, size = first, 1
            while end < len(rows) and size + len(rows[end]) <= layout.max_length:
                end, size = end + 1, size + len(rows[end])
            tokens = [layout.start, *(token for row in rows[first:end] for token in row)]
            ends = list(accumulate(map(len, rows[first:end]), initial=1))[1:]
            windows.append(Window(first, tokens, ends, any(len(row) > limit for row in whole[first:end])))
            first = end - 1
        return windows

    def alone(self, unit: str) -> list[int]:
        """A window of one unit."""
        layout = self.layout
        return [layout.start, *_both_ends(self._tokens(unit), layout.unit_tokens), layout.separator]

    def _tokens(self, unit: str) -> list[int]:
        return list(self.tokenizer.encode(unit, add_special_tokens=False).ids)


def _both_ends(tokens: list[int], limit: int) -> list[int]:
    return tokens if len(tokens) <= limit else tokens[: limit // 2] + tokens[limit // 2 - limit :]
