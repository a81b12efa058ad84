"""Gather the runs of a page into lines."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

from styleseam.readers.pdf.arabic import logical_order, visual_order
from styleseam.readers.pdf.layout import LIST_MARKER, RIGHT_TO_LEFT, WIDE, Line, Run, Style, commonest

_RIGHT_TO_LEFT = re.compile(f"[{RIGHT_TO_LEFT}]")
_LEFT_TO_RIGHT = re.compile(rf"[^\W\d_{RIGHT_TO_LEFT}]")
_WIDE = re.compile(f"[{WIDE}]")
_KANA = re.compile("[\u3041-\u30ff]+")
_NOTE_MARK = re.compile(r"[\[(]?(?:\d{1,3}(?:[-–,]\d{1,3})*|[*∗†‡§]+|[ivx]+)[\])]?,?")
_TAKES_EXPONENT = re.compile(r"(?:^|[\s\d(/=+-])(?:[b-zA-HJ-Z]|[ckm]m|ft|\d{1,2})$")
_LIGATURE = re.compile("[\ufb00-\ufb06\u2e80-\u2fdf]")
"""Latin ligatures, and the radicals that some fonts give for the Han characters that they look like."""
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ufffe\uffff]")


def build_lines(runs: Iterable[Run], page: int, width: float) -> list[Line]:
    """Lines in the order of drawing. A wide gap, as between columns or cells, ends a line."""
    placed = list(runs)
    letters = "".join(run.text for run in placed)
    leftwards = len(_RIGHT_TO_LEFT.findall(letters))
    mirrored = leftwards > 0 and leftwards > len(_LEFT_TO_RIGHT.findall(letters))
    if _KANA.search(letters):
        ruby = 0.62 * commonest(((run.style.size, len(run.text)) for run in placed), 0.0)
        placed = [run for run in placed if run.style.size > ruby or not _KANA.fullmatch(run.text)]
    lines: list[Line] = []
    for row in _with_strays(list(_rows(placed))):
        text = "".join(run.text for run in row)
        reverse = leftwards > 0 and _RIGHT_TO_LEFT.search(text) is not None
        if reverse:
            row = visual_order(row)
        elif any(run.x0 < before.x0 - run.style.size for before, run in pairwise(row)):
            # Letters from a fallback font are drawn after the rest of their line.
            row = sorted((run for run in row if not run.text.isspace()), key=lambda run: run.x0)
            for before, run in pairwise(row):
                run.spaced = run.x0 - before.x1 > 0.15 * run.style.size
        for piece in _pieces(row):
            from_right = reverse and (mirrored or not _LEFT_TO_RIGHT.search(text))
            line = _line(logical_order(piece, from_right) if reverse else piece, page, len(lines))
            if line is None:
                continue
            if mirrored:
                line.x0, line.x1 = width - line.x1, width - line.x0
            line.backwards = from_right and not mirrored
            lines.append(line)
    return lines


def add_bullets(lines: list[Line], dots: Iterable[tuple[float, float]]) -> None:
    """Give a bullet to each line that starts just after a dot."""
    level: dict[int, list[Line]] = defaultdict(list)
    for line in lines:
        level[round(line.y)].append(line)
    for x, y in dots:
        for line in (line for below in range(2, 8) for line in level[round(y) + below]):
            if not line.labelled and 0.4 * line.size < line.x0 - x < 1.5 * line.size:
                line.text, line.x0, line.labelled = f"• {line.text}", x, True


def _rows(runs: list[Run]) -> Iterator[list[Run]]:
    """Runs that were drawn one after another, on about the same baseline."""
    row: list[Run] = []
    baseline = size = 0.0
    for index, run in enumerate(runs):
        away = abs(run.y - baseline) / max(size, run.style.size)
        if len(row) == 1 and _is_drop_cap(row[0], run):
            run.text, run.x0 = row.pop().text + run.text, run.x0 - 0.6 * size
        # A letter that is drawn from its accent down seems to leave the line, which then goes on.
        elif (
            row and away > 0.65 and (away > 1 or all(on.y != baseline for on in runs[index + 1 : index + 4]))
        ):
            yield row
            row = []
        if not row or run.style.size > size or (run.y == row[-1].y and run.x0 != row[-1].x0):
            baseline, size = run.y, max(run.style.size, size if row else 0)
        row.append(run)
    if row:
        yield row


def _with_strays(rows: list[list[Run]]) -> list[list[Run]]:
    """Give a raised mark or letter that was drawn on its own to the line just under it."""
    for index, row in enumerate(rows):
        if sum(len(run.text.strip()) for run in row) > 3:
            continue
        for host in rows[max(index - 2, 0) : index + 3]:
            if len(host) > 3 and host is not row:
                middle = host[len(host) // 2]
                size, left, right = (
                    middle.style.size,
                    min(run.x0 for run in host),
                    max(run.x1 for run in host),
                )
                if 0.2 * size < middle.y - row[0].y < 0.95 * size and left - size < row[0].x0 < right + size:
                    host += row
                    row.clear()
                    break
    return [row for row in rows if row]


def _is_drop_cap(initial: Run, run: Run) -> bool:
    size = run.style.size
    beside = -size < run.x0 - initial.x1 < size and size < initial.y - run.y < initial.style.size
    return beside and len(initial.text) == 1 and initial.text.isupper() and initial.style.size > 2 * size


def _pieces(row: list[Run]) -> Iterator[list[Run]]:
    """Cut a row at wide gaps, unless they are the even gaps of a justified line or follow a bullet."""
    inked = [(index, run) for index, run in enumerate(row) if not run.text.isspace()]
    gaps = [(index, run.x0 - before.x1, run.style.size) for (_, before), (index, run) in pairwise(inked)]
    spaces = [gap for _, gap, size in gaps if gap > 0.15 * size]
    least = min(spaces) if len(spaces) > 2 else 0
    start = 0
    for index, gap, size in gaps:
        if gap > max(size, min(2.2 * least, 3 * size)):
            row[index].spaced = True
            before = "".join(run.text for run in row[start : min(index, start + 6)]).strip()
            if gap > 3 * size or not LIST_MARKER.fullmatch(f"{before} "):
                yield row[start:index]
                start = index
    yield row[start:]


def _line(runs: list[Run], page: int, order: int) -> Line | None:
    runs = [run for run in runs if not run.text.isspace()]
    if not runs:
        return None
    size, baseline = commonest((((run.style.size, run.y), len(run.text)) for run in runs), (0.0, 0.0))
    text, marked, hyphens = "", False, []
    for raised, group in groupby(runs, lambda run: run.y < baseline - 0.2 * size and run.style.size < size):
        stretch = list(group)
        if raised and _NOTE_MARK.fullmatch(mark := "".join(run.text for run in stretch)):
            if not text:
                text, marked = mark + " ", True
                continue
            if not _TAKES_EXPONENT.search(text[-4:]):
                continue
        for run in stretch:
            if run.text == "-" and not run.spaced and text[-1:] not in ("", "-"):
                hyphens.append(run.apart)
            text += " " + run.text if run.spaced else run.text
    text = _plain(text)
    if not text:
        return None
    worded = [run for run in runs if run.text[0].isalpha()] or runs
    bold, mono = all(run.style.bold for run in worded), all(run.style.mono for run in worded)
    spaces = [index for index, run in enumerate(runs) if index and run.spaced][:2]
    word = runs[: spaces[0]] if spaces else runs
    lead = 2 * size if _WIDE.search(text, 0, 2) else max(run.x1 for run in word) - min(run.x0 for run in word)
    x0, x1 = min(run.x0 for run in runs), max(run.x1 for run in runs)
    style = Style(size, bold, mono)
    line = Line(text, x0, x1, baseline, style, page, order, lead, marked=marked, hyphens=tuple(hyphens))
    if spaces and LIST_MARKER.match(text):
        gaps = [_gap(runs[index - 1], runs[index]) for index in spaces]
        line.labelled = gaps[0] > max([0.42 * size, *(1.3 * gap for gap in gaps[1:])])
    return line


def _gap(one: Run, other: Run) -> float:
    return max(other.x0 - one.x1, one.x0 - other.x1)


def _plain(text: str) -> str:
    if not text.isascii():
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        text = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return " ".join(_CONTROL.sub("", text).split())
