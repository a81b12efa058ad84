"""Decide where paragraphs start, from spacing, indents and short last lines."""

from itertools import groupby

from styleseam.readers.pdf.asides import NOTE_START, table_cells
from styleseam.readers.pdf.layout import LIST_MARKER, Line, same_size
from styleseam.readers.pdf.setting import Setting
from styleseam.readers.wording import CAPTION

Paragraph = list[Line]


def build_paragraphs(lines: list[Line], setting: Setting) -> list[Paragraph]:
    """Paragraphs in reading order. A note, table or caption follows the paragraph that it interrupts."""
    position = {line: index for index, line in enumerate(lines)}
    paragraphs: list[Paragraph] = []
    starts: list[int] = []

    def add(paragraph: Paragraph, line: Line) -> None:
        paragraphs.append(paragraph)
        starts.append(position[line])

    for paragraph in _running_text([line for line in lines if line.role is None], setting):
        add(paragraph, paragraph[0])
    for paragraph in _notes([line for line in lines if line.role == "footnote"]):
        add(paragraph, paragraph[0])
    for (role, _), group in groupby(lines, lambda line: (line.role, line.page)):
        rows = list(group)
        if role == "table":
            for cell in table_cells(rows):
                add(cell, rows[0])
        elif role == "contents":
            for row in rows:
                add([row], row)
    return [paragraphs[index] for index in sorted(range(len(starts)), key=starts.__getitem__)]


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
    for index, line in enumerate(lines):
        after = lines[index + 1] if index + 1 < len(lines) else None
        if paragraphs and not _starts_paragraph(paragraphs[-1], line, after, setting):
            paragraphs[-1].append(line)
        elif interrupted := _interrupted(paragraphs, line):
            interrupted.append(line)
            paragraphs.remove(interrupted)
            paragraphs.append(interrupted)
        else:
            paragraphs.append([line])
    return paragraphs


def _interrupted(paragraphs: list[Paragraph], line: Line) -> Paragraph | None:
    """The paragraph that `line` takes up again after a figure or a table with its caption."""
    if not line.starts_lower:
        return None
    captioned = False
    for paragraph in paragraphs[:-40:-1]:
        last = paragraph[-1]
        if CAPTION.match(paragraph[0].text):
            captioned = True
        elif same_size(last.size, line.size):
            return paragraph if captioned and not last.ends_sentence and not last.leaves_room(line) else None
    return None


def _starts_paragraph(held: Paragraph, line: Line, after: Line | None, setting: Setting) -> bool:
    last = held[-1]
    em, ended = last.size, last.ends_sentence
    shift = line.indent - last.indent
    level = abs(shift) < 0.35 * em
    # A block that is indented on one side may be indented as far on the other.
    inset = last.indent if last.indent > 0.35 * em and (level or len(held) > 1) else 0
    if inset and any(other.slack < 0.8 * inset for other in held[-8:]):
        inset = 0
    short = last.leaves_room(line, inset)
    runs_on = not ended and not short and line.starts_lower
    extra = _extra_space(held, line, after, setting)

    if line.labelled:
        return True
    if last.style.mono and line.style.mono and not setting.mono:
        return extra > 0.5 * em
    if runs_on and not CAPTION.match(held[0].text):
        if not same_size(em, line.size) and (line.drop is None or extra > 0.3 * em):
            return True
        return (
            setting.space > 0
            and abs(extra - setting.space) < 0.1 * em
            and abs(line.indent - setting.indent) < 1
        )
    if not same_size(em, line.size) or (last.style != line.style and (short or ended or len(held) == 1)):
        return True
    if extra > (
        0.2 * em if ended or short else max(0.8 * setting.space, 0.2 * em) if setting.space else 0.7 * em
    ):
        return True
    if _is_centred(last) and _is_centred(line) and not level:
        return last.leaves_room(line, -last.indent)
    if short:
        # Text that was wrapped before it was printed leaves some room on every line.
        marked = bool(setting.indent or (setting.space and line.drop))
        nearly_full = last.slack < 0.4 * last.width
        wrapped = (marked or nearly_full) if line.starts_lower else (marked and nearly_full)
        return ended or not level or not wrapped
    if (
        LIST_MARKER.match(line.text)
        and LIST_MARKER.match(held[0].text)
        and abs(line.indent - held[0].indent) < em
    ):
        return True
    if ended and setting.justified and last.slack - inset > 0.4 * em and _fills(held[:-1], inset):
        return True
    opens = _opens(line, after, setting)
    if len(held) > 1:
        return not level or (opens and line.indent > 0.35 * em)
    if not level:
        return ended and (
            opens or (shift < 0 and setting.indent > 0 and abs(last.indent - setting.indent) > em)
        )
    if ended and after and after.indent > line.indent + 0.7 * em and not line.ends_sentence:
        return True  # The first line of an entry with a hanging indent.
    if setting.indent and abs(line.indent - setting.indent) < 0.35 * em:
        # Two lines at the first-line indent are two paragraphs, or the start of a block quotation.
        return opens or (ended and not _is_block(line, after))
    return False


def _extra_space(held: Paragraph, line: Line, after: Line | None, setting: Setting) -> float:
    """How much further `line` lies below the last line than the lines of a paragraph do."""
    if line.drop is None:
        return 0
    drops = sorted(other.drop for other in held[1:][-5:] if other.drop)
    pitch = drops[(len(drops) - 1) // 2] if drops else setting.leading * line.size
    wraps = after is not None and not line.ends_sentence and not line.leaves_room(after, line.indent)
    if not drops and after and after.drop and (wraps or after.starts_lower):
        pitch = max(pitch, min(after.drop, line.drop))
    return line.drop - pitch


def _is_centred(line: Line) -> bool:
    return line.indent > 0.5 * line.size and abs(line.indent - line.slack) < 0.5 * line.size


def _fills(lines: list[Line], inset: float) -> bool:
    return all(line.slack - inset < 0.4 * line.size for line in lines[-3:])


def _opens(line: Line, after: Line | None, setting: Setting) -> bool:
    """Whether `line` is an indented first line whose sentence goes on further out."""
    if after is None or after.indent > line.indent - 0.35 * line.size or line.leaves_room(after):
        return False
    return abs(line.indent - after.indent - setting.indent) < 0.35 * line.size


def _is_block(line: Line, after: Line | None) -> bool:
    return after is not None and not line.ends_sentence and abs(after.indent - line.indent) < 0.35 * line.size
