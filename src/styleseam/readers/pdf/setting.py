"""How the body of a document is set."""

from dataclasses import dataclass
from itertools import pairwise

from styleseam.readers.pdf.layout import Line, body_size, commonest, same_size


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

    @classmethod
    def of(cls, lines: list[Line]) -> "Setting":
        size = body_size(lines)
        body = [(a, b) for a, b in pairwise(lines) if same_size(size, a.size) and same_size(size, b.size)]
        wrapped = [(a, b) for a, b in body if not a.ends_sentence and not a.leaves_room(b)]
        ended = [b for a, b in body if a.ends_sentence and a.leaves_room(b)]
        pitch = _usual([b.drop for _, b in wrapped if b.drop], 0) or min(
            [1.2 * size, *(b.drop for _, b in body if b.drop)]
        )
        space = _usual([line.drop - pitch for line in ended if line.drop], 0)
        firsts = [a.indent - b.indent for a, b in wrapped if abs(b.indent) < 0.3 * size < a.indent - b.indent]
        return cls(
            size=size,
            bold=commonest(((line.style.bold, len(line.text)) for line in lines), False),
            mono=commonest(((line.style.mono, len(line.text)) for line in lines), False),
            justified=2 * sum(abs(a.slack) < 0.15 * size for a, _ in wrapped) > len(wrapped) > 3,
            leading=pitch / size,
            space=space if space > 0.15 * size else 0,
            indent=_usual(firsts, 0) if 4 * len(firsts) > len(ended) else 0,
        )


def _usual(lengths: list[float], default: float) -> float:
    """The middle of the commonest lengths, which producers round in different ways."""
    rough = commonest(((round(length) + step, 2 - abs(step)) for length in lengths for step in (-1, 0, 1)), 0)
    near = sorted(length for length in lengths if abs(length - rough) <= 1.5)
    return near[len(near) // 2] if near else default
