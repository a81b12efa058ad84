"""From lines to paragraphs: which line ends were typed by the author, and which only wrap the text."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from statistics import median_low

from styleseam.readers.characters import ends_sentence, gap, is_unspaced

LIST_ITEM = re.compile(r"\s*(?:[-–—*+•◦▪‣·●○■\uf0b7]|\(?(?:\d{1,3}|[a-z])[.)]|\[\^?\w{1,4}\]:?)\s")

_NARROWEST_USUAL = 40
_WIDEST_USUAL = 130
_RAGGEDNESS = 15
"""How many characters a wrapped line may be from the usual length."""
_SENTENCE_START = re.compile(r"(?:\A\W{0,9}|[.!?]\s)([^\W\d_])")
_INNER_STOP = re.compile(r"\w{3}[.!?][\"”’']? +[\"“‘']?[A-ZÀ-ÝА-Я]|[。！？].{2}")
_BROKEN_WORD = re.compile(r"(?<![\w-])([^\W\d_]+)-\Z")
_SUSPENDED = re.compile(r"(?:and|or|und|oder|bzw|et|ou|и|или)\s")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
BYLINE = re.compile(r"\s*by(?: [A-Z][\w.'-]*){1,4}(?<!\.)\Z")
_RULE = re.compile(r"\s*([-=_*~])\1{2,}\Z")


def indent_of(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip())].expandtabs(8))


def between_blanks(lines: Sequence[str]) -> list[list[str]]:
    return [list(group) for filled, group in groupby(lines, bool) if filled]


@dataclass(frozen=True, slots=True)
class _Wrapping:
    width: int
    full: float
    """A line was wrapped if, with the first word of the next, it would be at least this long."""


def _reach(line: str, following: str) -> int:
    word = following.split(None, 1)[0]
    return len(line.expandtabs(8)) + (2 if is_unspaced(word) else 1 + len(word))


def _runs_on(line: str, following: str) -> bool:
    """Whether a sentence seems to cross from one line to the next."""
    first = following.lstrip()[:1]
    return (
        len(line) >= 12
        and first.isalpha()
        and (not first.isupper() or (line.isupper() and following.isupper()))
        and not ends_sentence(line)
    )


def _measure(lines: Sequence[str]) -> _Wrapping | None:
    """Text is hard-wrapped if the lines that stop in mid-sentence are of about one length."""
    pairs = [pair for pair in pairwise(lines) if _runs_on(*pair)]
    if not pairs:
        return None
    usual = median_low(len(line) for line, _ in pairs)
    alike = [pair for pair in pairs if abs(len(pair[0]) - usual) <= _RAGGEDNESS]
    if len(alike) < max(2 if usual <= _WIDEST_USUAL else 5, 0.6 * len(pairs)):
        return None
    # In a script without capitals, the short lines of a title page or a list also seem to run on.
    if usual < _NARROWEST_USUAL and sum(len(line) for line, _ in alike) < 0.2 * sum(map(len, lines)):
        return None
    width = max(len(line) for line, _ in alike)
    reach = sorted(_reach(*pair) for pair in alike)[len(alike) // 8]
    # A program fills each line to the brim. A person, or a proportional font, leaves them ragged.
    return _Wrapping(width, width + 1 if reach > width else 0.85 * reach)


def is_wrapped(lines: Sequence[str]) -> bool:
    """Whether nearly all of these lines are pieces of hard-wrapped paragraphs."""
    wrapping = _measure(lines)
    return (
        wrapping is not None
        and sum(_runs_on(*pair) for pair in pairwise(lines)) >= max(4, 0.3 * len(lines))
        and sum(len(line) > wrapping.width + _RAGGEDNESS for line in lines) <= 0.05 * len(lines)
    )


class Layout:
    """The habits of one text, learned from all of its lines. A blank line is an empty string."""

    def __init__(self, lines: Sequence[str]) -> None:
        self._lines, self._text = lines, "\n".join(lines)
        self._wrapping = _measure(lines)
        starts = Counter(letter.isupper() for letter in _SENTENCE_START.findall(self._text))
        self._uses_capitals = starts[True] > 2 * starts[False]
        self._sentence_a_line = self._wrapping is None and _has_a_sentence_a_line(lines)

    def paragraphs(self, lines: Sequence[str]) -> Iterator[Sequence[str]]:
        """Group a run of lines that has no blank one."""
        wrapping, own = self._wrapping, _measure(lines)
        if own and (not wrapping or abs(own.width - wrapping.width) > _RAGGEDNESS):
            wrapping = own
        start = 0
        for index in range(1, len(lines)):
            if not self._continues(lines, start, index, wrapping):
                yield lines[start:index]
                start = index
        yield lines[start:]

    def join(self, lines: Sequence[str]) -> str:
        """Undo the wrapping of one paragraph."""
        lines = [line.strip() for line in lines]
        return "".join([*(self._ending(*pair) for pair in pairwise(lines)), *lines[-1:]])

    def _continues(self, lines: Sequence[str], start: int, index: int, wrapping: _Wrapping | None) -> bool:
        """Whether the line at `index` belongs to the paragraph that began at `start`."""
        before, line = lines[index - 1], lines[index]
        after = lines[index + 1] if index + 1 < len(lines) else ""
        closed = ends_sentence(before) or before.endswith(":")
        if (
            _RULE.match(before)
            or _RULE.match(line)
            or before.startswith("# ")
            or (not wrapping and BYLINE.match(line))
        ):
            return False
        # A dash or a number may also open a wrapped line by chance.
        in_list = LIST_ITEM.match(line) and (LIST_ITEM.match(lines[start]) or before.endswith(":"))
        short = not wrapping or len(before) < wrapping.width - _RAGGEDNESS
        if in_list and (closed or short or LIST_ITEM.match(after)):
            return False
        if self._uses_capitals and not closed and line.lstrip()[0].islower() and not LIST_ITEM.match(line):
            width = max(_WIDEST_USUAL, wrapping.width + _RAGGEDNESS if wrapping else 0)
            if max(len(before), len(line)) <= width:
                return True
        if wrapping is None:
            return self._sentence_a_line and ends_sentence(before) and not LIST_ITEM.match(line)
        too_long = wrapping.width + _RAGGEDNESS
        if any(len(each) > too_long and " " in each.strip()[:too_long] for each in (before, line)):
            return False
        if is_unspaced(line) and len(line) > too_long:
            return False
        step = indent_of(line) - indent_of(before)
        if step and (index - 1 > start or (step > 0 and before.endswith(":"))):
            return False
        if closed and index - 1 == start and not step and indent_of(line) == self._first_line_indent:
            return False
        if closed and after:
            first_line = indent_of(line) > indent_of(after) and step >= 0 and _runs_on(line, after)
            heading = not ends_sentence(line) and _reach(line, after) < 0.6 * wrapping.full
            if first_line or (heading and self._uses_capitals and after[0].isupper() and line[0].isupper()):
                return False
        # A block that is set in from the left may be set in from the right as well.
        inset = 0 if step else 2 * indent_of(line)
        return _reach(before, line) + inset >= wrapping.full

    def _ending(self, line: str, following: str) -> str:
        """`line` with whatever must stand between it and the next."""
        if line.endswith("-") and (broken := _BROKEN_WORD.search(line[-40:])) and following[0].islower():
            rest = _WORD.match(following)
            whole, hyphenated = (f"{broken[1]}{dash}{rest[0] if rest else ''}".lower() for dash in ("", "-"))
            if whole in self._vocabulary and hyphenated not in self._vocabulary:
                return line[:-1]
            if _SUSPENDED.match(following) and not re.match(r"\w+-", following):
                return line + " "
        dash = re.search(r"[^\s-](?:--|—)\Z", line[-3:]) or re.match(r"(?:--|—)\w", following)
        if re.search(r"[\w/]-\Z", line[-2:]) or (dash and self._tight_dashes):
            return line
        return line + gap(line, following)

    @cached_property
    def _first_line_indent(self) -> int | None:
        """The indent that opens paragraphs, if that is the habit."""
        pairs = [(indent_of(a), indent_of(b)) for a, b in pairwise(self._lines) if _runs_on(a, b)]
        indents = Counter(first for first, second in pairs if first > second)
        return next((indent for indent, count in indents.most_common(1) if count > 1), None)

    @cached_property
    def _tight_dashes(self) -> bool:
        """Whether dashes are typed with no space on either side."""
        loose = len(re.findall(r" (?:--|—)\w|\S(?:--|—) ", self._text))
        return len(re.findall(r"\w(?:--|—)\w", self._text)) >= loose

    @cached_property
    def _vocabulary(self) -> frozenset[str]:
        return frozenset(_WORD.findall(self._text.lower()))


def _has_a_sentence_a_line(lines: Sequence[str]) -> bool:
    """Whether blank lines part the paragraphs, and each sentence has a line to itself."""
    runs = [group for group in between_blanks(lines) if len(group) > 1 and ends_sentence(group[0])]
    inside = [line for run in runs for line in run]
    odd = sum(_INNER_STOP.search(line) is not None or not line[0].isalnum() for line in inside)
    return len(runs) >= 2 and len(inside) <= 15 * len(runs) and odd <= 0.15 * len(inside)
