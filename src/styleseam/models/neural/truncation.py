"""Fitting two units into one input."""

from typing import Literal

Truncation = Literal["boundary", "only-first", "each-side"]

MARKERS = 3
"""A start token, the separator and an end token."""


def truncate(
    left: list[int], right: list[int], max_length: int, method: Truncation
) -> tuple[list[int], list[int]]:
    """What is kept of each unit's tokens. With the markers it never exceeds `max_length`."""
    room = max_length - MARKERS
    half = room // 2
    if method == "each-side":
        return left[:half], right[:half]
    if len(left) + len(right) <= room:
        return left, right
    if method == "boundary":
        return left[max(0, len(left) - half) :], right[:half]
    if len(left) > room:
        return left[:room], []
    left = left[: max(half, room - len(right))]
    return left, right[: room - len(left)]
