"""Put the lines of a page into reading order, column by column."""

from collections import Counter
from dataclasses import replace

from styleseam.readers.pdf.layout import LIST_MARKER, Line, Page

Column = list[Line]

_CANDIDATES = 4
_NARROWEST = 9
"""In ems: anything narrower is a column of a table."""


def split_columns(page: Page) -> list[Column]:
    """Text that spans the columns, such as a title, makes a column of its own."""
    lines = sorted(page.lines, key=lambda line: line.y)
    return [_join_rows(column) for column in _split(lines, page.width, depth=2) if column]


def _split(lines: list[Line], page_width: float, depth: int) -> list[Column]:
    if not lines or not depth:
        return [lines]
    left = min(line.x0 for line in lines)
    starts = Counter(round(line.x0) for line in lines if line.x0 > left + _NARROWEST * line.size)
    best, most = [lines], 0
    for start, _ in starts.most_common(_CANDIDATES):
        columns: list[Column] = [[]]
        beside = 0
        for band, spanning in _bands(lines, start - 2):
            first = [line for line in band if line.x1 <= start - 2]
            second = [line for line in band if line.x1 > start - 2]
            if _are_columns(first, second, page_width):
                columns += [*_split(first, page_width, depth - 1), *_split(second, page_width, depth - 1), []]
                beside += len(band)
            else:
                columns[-1] += band
            columns[-1] += spanning
        if beside > most:
            best, most = columns, beside
    return best


def _bands(lines: list[Line], gutter: float) -> list[tuple[list[Line], list[Line]]]:
    """Pairs of lines that leave the gutter clear and the lines below them that span it."""
    bands: list[tuple[list[Line], list[Line]]] = [([], [])]
    for line in lines:
        band, spanning = bands[-1]
        if line.x0 < gutter < line.x1:
            # A heading over what spans the page belongs with it.
            if not spanning and len(band) > 1 and band[-1].y - band[-2].y > 1.2 * (line.y - band[-1].y):
                spanning.append(band.pop())
            spanning.append(line)
        elif spanning:
            bands.append(([line], []))
        else:
            band.append(line)
    return bands


def _are_columns(first: list[Line], second: list[Line], page_width: float) -> bool:
    """Whether two sets of lines are running text side by side, and not a table or a letterhead."""
    if len(first) < 2 or not second or second[0].y > first[-1].y + first[-1].size:
        return False
    left, start = min(line.x0 for line in first), min(line.x0 for line in second)
    width = max(line.x1 for line in first) - left
    if width < _NARROWEST * first[0].size or start - left > 1.35 * width:
        return False
    # The cells of a table are drawn row by row; columns one after the other.
    in_turn = sorted(line.order for line in first)[len(first) * 3 // 4] < second[0].order
    filled = [sum(line.width > 0.7 * width for line in side) for side in (first, second)]
    if in_turn:
        room = page_width - left - start
        return filled[0] >= 2 and (filled[1] >= 2 or room > 0.8 * width)
    return all(count >= max(8, 0.65 * len(side)) for count, side in zip(filled, (first, second), strict=True))


def _join_rows(lines: list[Line]) -> Column:
    """Make one line of those that share a baseline."""
    rows: list[list[Line]] = []
    for line in lines:
        if rows and line.y - rows[-1][0].y < 0.45 * max(line.size, rows[-1][0].size):
            rows[-1].append(line)
        else:
            rows.append([line])
    return [row[0] if len(row) == 1 else _join(sorted(row, key=lambda line: line.x0)) for row in rows]


def _join(parts: list[Line]) -> Line:
    main = max(parts, key=lambda part: len(part.text))
    return replace(
        parts[0],
        text=" ".join(part.text for part in parts),
        x1=max(part.x1 for part in parts),
        y=main.y,
        style=main.style,
        labelled=parts[0].labelled or LIST_MARKER.fullmatch(f"{parts[0].text} ") is not None,
        hyphens=tuple(apart for part in parts for apart in part.hyphens),
        cells=tuple(parts) if parts[-1].x0 - parts[0].x1 > main.size else (),
    )
