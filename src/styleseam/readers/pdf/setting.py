"""How the body of a document is set."""

import re
from dataclasses import dataclass
from itertools import pairwise

from styleseam.readers.pdf.layout import Line, body_size, commonest, same_size

_SENTENCE_BREAK = re.compile(r"""[.!?؟]["'”’)]* [^a-z\d]|。.""")


@dataclass(frozen=True, slots=True)
class Setting:
    size: float
    bold: bool
    mono: bool
    justified: bool
    leading: float
    """From baseline to baseline within a paragraph, in ems."""
    space: float
    """What is added between paragraphs; 0 if nothing is."""
    indent: float
    """Of a paragraph's first line; 0 if there is none."""

    looseness: float
    """The room that lines leave for no reason, because the text was wrapped before it was printed."""
    terse: bool
    """Whether a sentence is about as likely to end its paragraph as not, as in news or dialogue."""

    @classmethod
    def of(cls, lines: list[Line]) -> "Setting":
        size = body_size(lines)
        body = [(a, b) for a, b in pairwise(lines) if same_size(size, a.size) and same_size(size, b.size)]
        going_on = [(a, b) for a, b in body if b.starts_lower and a.indent < size and a.slack < 0.5 * a.width]
        spare = sorted(a.slack - b.lead for a, b in going_on if not a.ends_sentence and a.leaves_room(b))
        looseness = min(spare[-1], 4 * size) if len(spare) > max(1, 0.06 * len(going_on)) else 0
        wrapped = [(a, b) for a, b in body if not a.ends_sentence and not a.leaves_room(b, looseness)]
        ended = [b for a, b in body if a.ends_sentence and a.leaves_room(b, looseness)]
        pitch = _usual([b.drop for _, b in wrapped if b.drop]) or min(
            [1.2 * size, *(b.drop for _, b in body if b.drop)]
        )
        space = _usual([line.drop - pitch for line in ended if line.drop])
        firsts = [a.indent - b.indent for a, b in wrapped if abs(b.indent) < 0.3 * size < a.indent - b.indent]
        return cls(
            size=size,
            bold=commonest(((line.style.bold, len(line.text)) for line in lines), False),
            mono=commonest(((line.style.mono, len(line.text)) for line in lines), False),
            justified=2 * sum(abs(a.slack) < 0.15 * size for a, _ in wrapped) > len(wrapped) > 3,
            looseness=looseness,
            terse=sum(len(_SENTENCE_BREAK.findall(line.text)) for line, _ in body) < 1.5 * len(ended),
            leading=pitch / size,
            space=space if space > 0.15 * size else 0,
            indent=_usual(firsts) if 4 * len(firsts) > len(ended) else 0,
        )


def _usual(lengths: list[float]) -> float:
    """The middle of the commonest lengths, which producers round in different ways; 0 if there are none."""
    rough = commonest(((round(length) + step, 2 - abs(step)) for length in lengths for step in (-1, 0, 1)), 0)
    near = sorted(length for length in lengths if abs(length - rough) <= 1.5)
    return near[len(near) // 2] if near else 0
