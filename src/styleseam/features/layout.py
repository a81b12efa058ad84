"""Where a stretch of text may be cut, and the candidate passages that lie between the cuts."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from styleseam.features.measured import Floats, Indices, Measured

LEAST_WORDS = 200
ESSAY_WORDS = 3200
"""A longer text is taken to have chapters, which differ as one author's works do."""
LONGEST_SCAN = 10_000
MOST_CUTS = 30
BLOCK_WORDS = 24
ATOM_WORDS = 40
PASSAGE_WORDS = 80
"""The least that a candidate passage, and the rest of the text, should hold."""


@dataclass(frozen=True)
class Layout:
    """Atoms are runs of pieces, so small that even one paragraph can be compared with itself."""

    atoms: Indices
    """The first piece of each atom."""
    words: Floats
    """Of each atom."""
    paragraphs: Indices
    """The paragraph in which each atom starts."""
    cut_atoms: Indices
    """The atom that follows each cut. The start and end of the text count as cuts."""
    cut_units: Indices
    """The unit that follows each cut."""
    passages: Indices
    """(candidates, 2): the cuts before and after each. A split in two counts once, by its smaller side."""


def lay_out(text: Measured, only_cut: int | None = None) -> Layout:
    """Cut between units. With `only_cut`, the one candidate is the split before that unit."""
    total = float(text.words.sum())
    count = len(text.unit_words)
    if only_cut is None:
        least = max(BLOCK_WORDS, total / MOST_CUTS * 0.75)
        ends_paragraph = np.append(text.opens_paragraph[text.unit_edges[1:-1]], True)
        # A cut inside a paragraph needs twice the words, so that cuts favour the ends of paragraphs.
        cut_units = _runs(
            text.unit_words.tolist(), np.where(ends_paragraph, least, 2 * least).tolist(), least
        )
        cut_units = cut_units if len(cut_units) > 1 else [0, count // 2]
    else:
        cut_units = [0, only_cut]
    cut_units.append(count)
    cut_pieces = text.unit_edges[cut_units]

    size, words, atoms = max(ATOM_WORDS, total / (2 * MOST_CUTS)), text.words.tolist(), []
    for first, end in zip(cut_pieces.tolist(), cut_pieces[1:].tolist(), strict=False):
        atoms += [first + start for start in _runs(words[first:end], [size] * (end - first), size / 2)]
    cut_atoms = np.searchsorted(atoms, cut_pieces)
    atom_words = np.add.reduceat(text.words, atoms)
    return Layout(
        atoms=np.array(atoms),
        words=atom_words,
        paragraphs=np.cumsum(text.opens_paragraph, dtype=np.int64)[atoms],
        cut_atoms=cut_atoms,
        cut_units=np.array(cut_units),
        passages=_passages(np.append(0, np.cumsum(atom_words))[cut_atoms]),
    )


def _runs(words: list[float], enough: Iterable[float], least_last: float) -> list[int]:
    """The starts of runs that each end once they hold `enough`. A short last run joins the one before."""
    starts, held = [0], 0.0
    for index, (count, needed) in enumerate(zip(words, enough, strict=True)):
        held += count
        if held >= needed:
            starts.append(index + 1)
            held = 0.0
    return starts[:-1] if held < least_last and len(starts) > 1 else starts


def _passages(position: Floats) -> Indices:
    before, after = np.triu_indices(len(position), 1)
    inside, total = position[after] - position[before], position[-1]
    opening, closing = before == 0, after == len(position) - 1
    distinct = ~(opening & (2 * inside > total)) & ~(closing & (2 * inside >= total))
    smaller = np.where(distinct, np.minimum(inside, total - inside), -1)
    wanted = smaller >= min(max(PASSAGE_WORDS, total / 25), smaller.max())
    return np.column_stack([before, after])[wanted]
