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
    carried = False
    for column in columns:
        start = len(column)
        while start and column[start - 1].size < 0.95 * setting.size:
            start -= 1
        opening = [
            index
            for index, line in enumerate(column)
            if (index >= start and (line.marked or NOTE_START.match(line.text)))
            or (
                line.marked
                and index > len(column) - 6
                and (line.drop or 0) > 1.1 * setting.leading * line.size
            )
        ]
        # Small print from top to bottom is a list of references or endnotes, unless it lies below columns.
        if (start or column[0].drop) and start < len(column) and carried:
            opening.insert(0, start)
        if opening and (start or column[0].drop):
            for line in column[opening[0] :]:
                line.role = "footnote"
            carried = not column[-1].ends_sentence and column[-1].slack < 4 * column[-1].size


def mark_tables(columns: list[Column], setting: Setting) -> None:
    for column in columns:
        lines = [line for line in column if line.role is None and (setting.mono or not line.style.mono)]
        entries = [line for line in lines if _LEADERS.search(line.text[-24:])]
        for line in lines if len(entries) > 2 else []:
            # Chapters are often listed without leaders.
            if line.cells and line.cells[-1].text.isdecimal() and abs(line.x1 - entries[0].x1) < 2:
                entries.append(line)
        for line in entries:
            line.role = "contents"
        rows = [index for index, line in enumerate(lines) if line.cells and line.role is None]
        for upper, lower in pairwise(rows):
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
    return not any(line.x0 < cell.x0 - line.size < line.x1 - line.size for cell in row.cells[1:])


def _wraps_in_cell(line: Line, row: Line, setting: Setting) -> bool:
    close = (line.drop or 0) < (setting.leading + 0.1) * line.size
    return close and not line.cells and same_size(row.size, line.size) and _in_cell(line, row)


def table_cells(rows: list[Line]) -> list[list[Line]]:
    """The lines of each cell. A cell's lines are drawn one after another."""
    cells: list[list[Line]] = []
    for line in sorted((cell for row in rows for cell in row.cells or [row]), key=lambda line: line.order):
        above = cells[-1][-1] if cells else None
        if above and line.y > above.y and line.x0 < above.x1 and above.x0 < line.x1:
            cells[-1].append(line)
        else:
            cells.append([line])
        line.role = "table"
    return cells
