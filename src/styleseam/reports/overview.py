"""The geometry of a report's strip and plot. Both run from 0 to 100 along the document's characters."""

from dataclasses import dataclass
from itertools import accumulate, groupby

from styleseam.analysis import Analysis

STRIP_CELLS = 100
PLOT_STEMS = 200


@dataclass(frozen=True, slots=True)
class Cell:
    """A piece of the strip that leads to the unit `first`."""

    first: int
    x: float
    width: float


@dataclass(frozen=True, slots=True)
class Band:
    """A run of units with the same author, or left out."""

    author: int | None
    excluded: bool
    x: float
    width: float
    cells: list[Cell]


@dataclass(frozen=True, slots=True)
class Stem:
    """The score of the boundary before the unit `right`."""

    right: int
    x: float
    score: float
    change: bool


def bands(analysis: Analysis) -> list[Band]:
    units, edges = analysis.units, _edges(analysis)
    found = []
    for (author, excluded), run in groupby(
        range(len(units)), key=lambda index: (units[index].author, units[index].excluded is not None)
    ):
        cells = []
        for _, group in groupby(run, key=lambda index: int(edges[index] * STRIP_CELLS / 100)):
            indices = list(group)
            cells.append(Cell(indices[0], edges[indices[0]], edges[indices[-1] + 1] - edges[indices[0]]))
        found.append(Band(author, excluded, cells[0].x, sum(cell.width for cell in cells), cells))
    return found


def stems(analysis: Analysis) -> list[Stem]:
    """Where boundaries lie too close to be told apart, a change stands for them, or else the highest."""
    edges = _edges(analysis)
    every = (Stem(item.right, edges[item.right], item.score, item.change) for item in analysis.boundaries)
    return [
        max(group, key=lambda stem: (stem.change, stem.score))
        for _, group in groupby(every, key=lambda stem: int(stem.x * PLOT_STEMS / 100))
    ]


def _edges(analysis: Analysis) -> list[float]:
    ends = list(accumulate((len(unit.text) + 1 for unit in analysis.units), initial=0))
    return [100 * end / max(ends[-1], 1) for end in ends]
