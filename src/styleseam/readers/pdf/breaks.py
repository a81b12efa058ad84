"""Decide whether a line starts a paragraph, from spacing, indents and short last lines."""

from styleseam.readers.pdf.layout import LIST_MARKER, Line, same_size
from styleseam.readers.pdf.setting import Setting
from styleseam.readers.wording import CAPTION


def starts_paragraph(held: list[Line], line: Line, after: Line | None, setting: Setting) -> bool:
    """`held` is the paragraph so far, and `after` the line that follows `line`."""
    place = _Place(held, line, after, setting)
    for sign in (place.by_kind, place.by_sentence, place.by_type_and_space, place.by_length):
        if (answer := sign()) is not None:
            return answer
    return place.by_indent()


class _Place:
    """Between two lines. Each `by_` method weighs one sign, and gives None where that sign is silent."""

    def __init__(self, held: list[Line], line: Line, after: Line | None, setting: Setting) -> None:
        self.held, self.line, self.after, self.setting = held, line, after, setting
        self.last = last = held[-1]
        self.em = last.size
        self.ended = last.ends_sentence
        self.level = self._aligned(line.indent, last.indent)
        # A block that is indented on one side may be indented as far on the other.
        in_block = not self._aligned(last.indent, 0) and (self.level or len(held) > 1)
        both_sides = in_block and all(other.slack >= 0.8 * last.indent > 0 for other in held[-8:])
        self.inset = last.indent if both_sides else 0
        self.short = last.leaves_room(line, self.inset + setting.looseness)
        self.extra = self._extra_space()

    def by_kind(self) -> bool | None:
        """List items, code, and a caption at the top of a page."""
        line = self.line
        if line.labelled or (line.drop is None and CAPTION.match(line.text)):
            return True
        if self.last.style.mono and line.style.mono and not self.setting.mono:
            return self.extra > 0.5 * self.em
        return None

    def by_sentence(self) -> bool | None:
        """A sentence that runs on in small letters outweighs nearly everything."""
        line, setting = self.line, self.setting
        if self.ended or self.short or not line.starts_lower or CAPTION.match(self.held[0].text):
            return None
        if not same_size(self.em, line.size):
            return line.drop is None or self.extra > 0.3 * self.em
        spaced = setting.space > 0 and abs(self.extra - setting.space) < 0.1 * self.em
        return spaced and self._aligned(line.indent, setting.indent)

    def by_type_and_space(self) -> bool | None:
        last, line = self.last, self.line
        if not same_size(self.em, line.size):
            return True
        if last.style.bold != line.style.bold and (self.ended or len(self.held) == 1):
            return True
        if last.style != line.style and (self.short or last.text.endswith(":")):
            return True
        # Inside a sentence, a tall letter or a formula may push two lines apart.
        tolerated = 0 if self.ended or self.short else 0.8 * self.setting.space or 0.7 * self.em
        return True if self.extra > max(tolerated, 0.2 * self.em) else None

    def by_length(self) -> bool | None:
        """Whether the last line stops short of the margin."""
        last, line, setting = self.last, self.line, self.setting
        if _is_centred(last) and _is_centred(line) and not self.level:
            return last.leaves_room(line, -last.indent)
        if self.short:
            # Words that are tied together leave room too, but then the sentence and the layout go on.
            unmarked = bool(setting.indent or (setting.space and line.drop))
            signs = unmarked + line.starts_lower + (last.slack < 0.4 * last.width)
            return self.ended or not self.level or signs < 2
        if not self.ended or line.starts_lower:
            return None
        if setting.justified:
            *others, final = (other.slack - self.inset < 0.4 * self.em for other in self.held[-4:])
            return True if all(others) and not final else None
        # No spacing shows at the top of a page, so this is only the likelier reading.
        return True if line.drop is None and setting.terse and not setting.indent else None

    def by_indent(self) -> bool:
        first, last, line, after, setting = self.held[0], self.last, self.line, self.after, self.setting
        listed = LIST_MARKER.match(line.text) and LIST_MARKER.match(first.text)
        if listed and abs(line.indent - first.indent) < self.em:
            return True
        outdented = not self.level and line.indent < last.indent
        if len(self.held) > 1:
            if outdented and self._aligned(line.indent, first.indent) and self._starts_block():
                # The text returns from beside a drop cap or a picture, unless spacing could not show that.
                return not (line.drop and setting.space)
            return not self.level or (self._is_first_line() and line.indent > 0.35 * self.em)
        if not self.level:
            set_off = outdented and setting.indent > 0 and abs(last.indent - setting.indent) > self.em
            return self.ended and (set_off or self._is_first_line())
        if self.ended and after and after.indent > line.indent + 0.7 * self.em and not line.ends_sentence:
            return True  # The first line of an entry with a hanging indent.
        # Two lines at the first-line indent are two paragraphs, or the start of a block quotation.
        if setting.indent and self._aligned(line.indent, setting.indent):
            return self._is_first_line() or (self.ended and not self._starts_block())
        return False

    def _aligned(self, one: float, other: float) -> bool:
        return abs(one - other) < 0.35 * self.em

    def _is_first_line(self) -> bool:
        """Whether the line is full and stands in from the next by the first-line indent."""
        line, after = self.line, self.after
        if after is None or not self.setting.indent or line.leaves_room(after):
            return False
        return self._aligned(line.indent - after.indent, self.setting.indent)

    def _starts_block(self) -> bool:
        """Whether the line's sentence goes on at the same indent."""
        line, after = self.line, self.after
        return after is not None and not line.ends_sentence and self._aligned(after.indent, line.indent)

    def _extra_space(self) -> float:
        """How much further the line lies below the last than the lines of a paragraph do."""
        line, after = self.line, self.after
        if line.drop is None:
            return 0
        if drops := sorted(other.drop for other in self.held[-6:][1:] if other.drop):
            return line.drop - drops[(len(drops) - 1) // 2]
        pitch = self.setting.leading * line.size
        if after and after.drop:
            wraps = not line.ends_sentence and not line.leaves_room(after, line.indent)
            if wraps or after.starts_lower:
                pitch = max(pitch, min(after.drop, line.drop))
        return line.drop - pitch


def _is_centred(line: Line) -> bool:
    return line.indent > 0.5 * line.size and abs(line.indent - line.slack) < 0.5 * line.size
