"""How a model's scores move when the units of some documents are cut short."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from styleseam.datasets.cutting import cut_into
from styleseam.datasets.pan import Problem, Split, load_sets
from styleseam.errors import UsageError
from styleseam.evaluation.metrics import Floats, measures
from styleseam.evaluation.solving import count_solved
from styleseam.evaluation.tables import table
from styleseam.models.folder import Model

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SHARES = (0.01, 0.05, 0.1)
LENGTHS = (400, 300, 200, 100)


def sensitivity(
    model: Model,
    data: Path,
    *,
    split: Split | None,
    level: str | None,
    shares: Sequence[float],
    lengths: Sequence[int],
    seed: int,
) -> dict[str, Any]:
    """A larger share holds the documents of a smaller one, so that cells differ only in what they vary."""
    for share in shares:
        if not 0 < share <= 1:
            raise UsageError("bad-option", f"--share {share:g}: must be above 0 and at most 1, such as 0.05")
    sets = {}
    for name, problems in load_sets(data, split).items():
        shuffled = [problems[index] for index in np.random.default_rng(seed).permutation(len(problems))]
        whole = count_solved(model, shuffled, level, name)
        sizes = {share: math.ceil(round(share * len(problems), 6)) for share in sorted(shares)}
        cells = []
        for words in sorted(set(lengths), reverse=True):
            counts, cuts = _shorten(model, shuffled[: max(sizes.values())], whole, words, level)
            for share, size in sizes.items():
                cell = {"words": words, "share": share, "documents": size, "units_cut": sum(cuts[:size])}
                cells.append(cell | _scores(np.vstack([counts[:size], whole[size:]])))
        sets[name] = {"documents": len(problems), "uncut": _scores(whole), "cells": cells}
    return {"model": model.manifest.name, "seed": seed, "sets": sets}


def render(result: Mapping[str, Any]) -> str:
    rows = []
    for name, figures in result["sets"].items():
        for cell in [{"words": "all", "share": 0, "units_cut": 0} | figures["uncut"], *figures["cells"]]:
            scores = (f"{cell[key]:.4f}" for key in ("macro_f1", "precision", "recall"))
            rows.append([name, cell["words"], _percent(cell["share"]), cell["units_cut"], *scores])
    return table(["Set", "Words kept", "In documents", "Units cut", "Macro F1", "Precision", "Recall"], rows)


def draw(axes: "Axes", figures: Mapping[str, Any]) -> None:
    axes.axhline(figures["uncut"]["macro_f1"], color="grey", linestyle=":", label="uncut")
    for share in sorted({cell["share"] for cell in figures["cells"]}):
        words, f1 = (
            [c[key] for c in figures["cells"] if c["share"] == share] for key in ("words", "macro_f1")
        )
        axes.plot(words, f1, "o-", label=f"in {_percent(share)} of documents")
    axes.set(xlabel="Words kept of each unit", ylabel="Macro F1")
    axes.ticklabel_format(useOffset=False)
    axes.legend()


def _shorten(
    model: Model, problems: Sequence[Problem], whole: Floats, words: int, level: str | None
) -> tuple[Floats, list[int]]:
    """The counts of each problem once cut, and how many of its units were. Only those are solved again."""
    short = [replace(one, units=tuple(cut_into(unit, words)[0] for unit in one.units)) for one in problems]
    cuts = [sum(map(str.__ne__, one.units, other.units)) for one, other in zip(problems, short, strict=True)]
    changed, counts = np.flatnonzero(cuts), whole.copy()
    counts[changed] = count_solved(model, [short[index] for index in changed], level, f"{words} words")
    return counts, cuts


def _scores(counts: Floats) -> dict[str, Any]:
    return {name: float(value) for name, value in measures(counts.sum(axis=0)).items()}


def _percent(share: float) -> str:
    return f"{100 * share:g}%"
