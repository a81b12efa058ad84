"""Find each column's margins, and measure its lines against them."""

from collections import Counter
from itertools import pairwise

from styleseam.readers.pdf.columns import Column
from styleseam.readers.pdf.layout import Line


def measure(columns: list[Column]) -> None:
    """Set `indent`, `slack` and `drop`. A column with too little running text borrows margins from others."""
    shown = [_margins(column) for column in columns]
    known = Counter((round(left, 1), round(right, 0)) for left, right in filter(None, shown))
    common = [margins for margins, _ in known.most_common(12)]
    before: Line | None = None
    for column, own in zip(columns, shown, strict=True):
        left, right = own or _borrow(column, common)
        if own:
            # Ragged lines may all fall short of a margin that shows on another page.
            near = [end for start, end in common if abs(start - left) < 1 and 0 < end - right < 8]
            right = near[0] - 0.5 if near and not _is_flush(column, right) else right
        for line in column:
            line.indent, line.slack = line.x0 - left, right - line.x1
            if line.backwards:
                line.indent, line.slack = line.slack, line.indent
            if before and before.page == line.page and before.y < line.y:
                line.drop = line.y - before.y
            before = line


def _margins(column: Column) -> tuple[float, float] | None:
    """The margins, if enough sentences run from one line into the next to show them."""
    widest = max(line.width for line in column)
    wrapped = [
        (line, following)
        for line, following in pairwise(column)
        if line.width > 0.7 * widest and not line.ends_sentence and not line.cells
    ]
    if len(wrapped) < 3 or widest < 9 * column[0].size:
        return None
    starts = sorted(min(line.x0, following.x0) for line, following in wrapped)
    ends = sorted(line.x1 for line, _ in wrapped)
    flush = ends[len(ends) * 2 // 3]
    # In justified text, a line that sticks out does not move the margin.
    right = flush if _is_flush(column, flush) else max(line.x1 for line in column if not line.cells)
    return starts[len(starts) // 20], right


def _is_flush(column: Column, right: float) -> bool:
    flush = sum(abs(line.x1 - right) < 0.1 * line.size for line in column)
    return flush >= 3 and flush > 2 * sum(line.x1 > right + 0.1 * line.size for line in column) + 0.25 * len(
        column
    )


def _borrow(column: Column, common: list[tuple[float, float]]) -> tuple[float, float]:
    left, right = min(line.x0 for line in column), max(line.x1 for line in column)
    fitting = ((start, end) for start, end in common if start < left + 2 and end > right - 12)
    start, end = next(fitting, (left, right))
    return start, max(end, right)
