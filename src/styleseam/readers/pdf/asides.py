"""Find the lines that interrupt the running text: footnotes, tables and lists of contents."""

import re
from itertools import pairwise

from styleseam.readers.pdf.columns import Column
from styleseam.readers.pdf.layout import Line, same_size
from styleseam.readers.pdf.setting import Setting

NOTE_START = re.compile(r"(?:\d{1,3}(?![\d,%])\.?|[*∗†‡§¹²³⁴-⁹]+|\[\d{1,3}\])\s?(?=[^\sa-z]|https?:|www\.)")
_LEADERS = re.compile(r"(?:[.·…_]\s?){5}\s?(?:\d{1,4}|[ivxlc]{1,6})$")


def mark_footnotes(columns: list[Column], setting: Setting) -> None:
    """Notes are the small print that ends a column, from a note mark on or carried over from before."""
    unfinished = -1  # The page of a note that goes on.
    for column in columns:
        small = len(column)
        while small and column[small - 1].size < 0.95 * setting.size:
            small -= 1
        # Small print from top to bottom is a list of references or endnotes, unless it lies below columns.
        if not (small or column[0].drop):
            continue
        starts = [index for index in range(small, len(column)) if NOTE_START.match(column[index].text)]
        for index, line in enumerate(column):
            parted = index > len(column) - 6 and (line.drop or 0) > 1.1 * setting.leading * line.size
            if line.marked and (index >= small or parted):
                starts.append(index)
        if small < len(column) and column[0].page <= unfinished + 1:
            starts.append(small)
        if starts:
            for line in column[min(starts) :]:
                line.role = "footnote"
            last = column[-1]
            unfinished = last.page if not last.ends_sentence and last.slack < 4 * last.size else -1


def mark_contents(columns: list[Column]) -> None:
    for column in columns:
        entries = [line for line in column if _LEADERS.search(line.text[-24:])]
        for line in column if len(entries) > 2 else []:
            # Chapters are often listed without leaders.
            if line.cells and line.cells[-1].text.isdecimal() and abs(line.x1 - entries[0].x1) < 2:
                entries.append(line)
        for line in entries:
            line.role = "contents"


def mark_tables(lines: list[Line], setting: Setting) -> None:
    """A table is two or more rows whose gaps line up, with the lines that wrap inside their cells."""
    lines = [line for line in lines if line.role is None and (setting.mono or not line.style.mono)]
    for upper, lower in pairwise(index for index, line in enumerate(lines) if line.cells):
        between = lines[upper + 1 : lower]
        if _line_up(lines[upper], lines[lower]) and all(_in_cell(line, lines[upper]) for line in between):
            end = lower + 1
            while end < len(lines) and _wraps_in_cell(lines[end], lines[lower], setting):
                end += 1
            for line in lines[upper:end]:
                line.role = "table"


def _gaps(row: Line) -> list[tuple[float, float]]:
    return [(before.x1, cell.x0) for before, cell in pairwise(row.cells)]


def _line_up(upper: Line, lower: Line) -> bool:
    """Whether two rows share a gap. Stretched lines of justified text may do so by chance."""
    if len(upper.cells) > 12 and len(lower.cells) > 12:
        return True
    if _is_stretched(upper) or _is_stretched(lower) or _is_listed(upper):
        return False
    return any(min(b, d) - max(a, c) > upper.size for a, b in _gaps(upper) for c, d in _gaps(lower))


def _is_stretched(row: Line) -> bool:
    gaps = [end - start for start, end in _gaps(row)]
    single = all(" " not in cell.text for cell in row.cells)
    return single and abs(row.slack) < 0.15 * row.size and max(gaps) - min(gaps) < 0.2 * row.size


def _is_listed(row: Line) -> bool:
    """Whether it is a numbered paragraph: a short label, then text up to the margin."""
    return len(row.cells) == 2 and (row.labelled or (len(row.cells[0].text) < 6 and row.slack < 5 * row.size))


def _in_cell(line: Line, row: Line) -> bool:
    if line.page != row.page and line.x0 < row.cells[0].x1:
        return False
    return not any(line.x0 < cell.x0 - line.size < line.x1 - line.size for cell in row.cells[1:])


def _wraps_in_cell(line: Line, row: Line, setting: Setting) -> bool:
    close = line.drop < (setting.leading + 0.1) * line.size if line.drop else line.x0 > row.cells[0].x1
    return close and not line.cells and same_size(row.size, line.size) and _in_cell(line, row)


def table_cells(rows: list[Line], setting: Setting) -> list[list[Line]]:
    """The lines of each paragraph in a cell. A cell's lines are drawn one after another."""
    cells: list[list[Line]] = []
    reach = max(setting.leading, 1.2) + 0.3
    parts = (cell for row in rows for cell in row.cells or [row])
    for line in sorted(parts, key=lambda line: (line.page, line.order)):
        line.role = "table"
        above = cells[-1][-1] if cells else line
        below = 0 < line.y - above.y < reach * line.size if line.page == above.page else line.starts_lower
        if below and line.x0 < above.x1 and above.x0 < line.x1:
            cells[-1].append(line)
        else:
            cells.append([line])
    return cells
