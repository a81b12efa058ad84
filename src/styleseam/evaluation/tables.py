"""Figures as aligned Markdown tables, which read well in a terminal and paste into a page."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

SCHEMA = 1
"""The version of the JSON that `evaluate`, `models` and the experiments print."""

MEASURE_NAMES = {
    "macro_f1": "Macro F1",
    "weighted_f1": "Weighted F1",
    "precision": "Precision",
    "recall": "Recall",
    "accuracy": "Accuracy",
}


def table(headings: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    """A cell is text, a count, a figure, an estimate with its interval, or None."""
    lines = [[_cell(value) for value in row] for row in (headings, *rows)]
    widths = [max(3, *map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


def percent(share: float | None) -> str | None:
    return None if share is None else f"{share:.1%}"


def _cell(value: Any) -> str:
    if value is None:
        return "-"
    if isinstance(value, Mapping):
        return f"{value['value']:.3f} [{value['low']:.3f}, {value['high']:.3f}]"
    if isinstance(value, float):
        return f"{value:.3f}"
    if isinstance(value, int):
        return f"{value:,}"
    # A folder's name may hold control characters, which a terminal would obey.
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in value).replace("|", r"\|")
