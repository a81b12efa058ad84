"""Gather lines into paragraphs, across pages and columns."""

from itertools import groupby, zip_longest

from styleseam.readers.pdf.asides import NOTE_START, table_cells
from styleseam.readers.pdf.breaks import starts_paragraph
from styleseam.readers.pdf.layout import Line, same_size
from styleseam.readers.pdf.setting import Setting
from styleseam.readers.wording import CAPTION

Paragraph = list[Line]


def build_paragraphs(lines: list[Line], setting: Setting) -> list[Paragraph]:
    """Paragraphs in reading order. A note, table or caption follows the paragraph that it interrupts."""
    position = {line: index for index, line in enumerate(lines)}
    running = _running_text([line for line in lines if line.role is None], setting)
    notes = _notes([line for line in lines if line.role == "footnote"])
    placed = [(position[paragraph[0]], paragraph) for paragraph in running + notes]
    for role, group in groupby(lines, lambda line: line.role):
        rows = list(group)
        if role == "table":
            placed += [(position[rows[0]], cell) for cell in table_cells(rows, setting)]
        elif role == "contents":
            placed += [(position[row], [row]) for row in rows]
    return [paragraph for _, paragraph in sorted(placed, key=lambda pair: pair[0])]


def _notes(lines: list[Line]) -> list[Paragraph]:
    notes: list[Paragraph] = []
    for line in lines:
        before = notes[-1][-1] if notes else None
        mark = NOTE_START.match(line.text)
        ended = before is None or before.ends_sentence or before.leaves_room(line)
        if before is None or line.marked or (mark and ended):
            text = line.text.partition(" ")[2] if line.marked else line.text[mark.end() if mark else 0 :]
            line.text = text or line.text
            notes.append([line])
        else:
            notes[-1].append(line)
    return notes


def _running_text(lines: list[Line], setting: Setting) -> list[Paragraph]:
    paragraphs: list[Paragraph] = []
    for line, after in zip_longest(lines, lines[1:]):
        if paragraphs and not starts_paragraph(paragraphs[-1], line, after, setting):
            paragraphs[-1].append(line)
        elif back := _interrupted(paragraphs, line):
            paragraphs.append(paragraphs.pop(-back))
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return paragraphs


def _interrupted(paragraphs: list[Paragraph], line: Line) -> int | None:
    """How far back the paragraph is that `line` takes up again after a figure with its caption."""
    captioned = False
    for back, paragraph in enumerate(paragraphs[:-40:-1] if line.starts_lower else [], 1):
        last = paragraph[-1]
        if CAPTION.match(paragraph[0].text):
            captioned = True
        elif same_size(last.size, line.size):
            return back if captioned and not last.ends_sentence and not last.leaves_room(line) else None
    return None
