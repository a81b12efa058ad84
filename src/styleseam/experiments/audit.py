"""The audit of a folder of PAN problems, set by set."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import numpy as np

from styleseam.datasets.audit import (
    Catalogue,
    Ids,
    Outline,
    jaccard_histogram,
    leak,
    look_up_changes,
    statistics,
    units_of,
)
from styleseam.datasets.pan import Split, find_problems, load_problem, set_name, split_named, split_of
from styleseam.evaluation.metrics import score
from styleseam.evaluation.tables import percent, table
from styleseam.progress import track

if TYPE_CHECKING:
    from matplotlib.axes import Axes

UNSPLIT = "all"
_ANY_TRAIN = "train of any set"
_TENTHS = [f"{tenth / 10:.1f}–{(tenth + 1) / 10:.1f}" for tenth in range(10)]


def audit(folder: Path) -> dict[str, Any]:
    catalogue = Catalogue()
    sets: dict[str, dict[str, list[Outline]]] = {}
    parts: dict[Path, list[Outline]] = {}
    for path in track(find_problems(folder), "Reading"):
        if path.parent not in parts:
            split = split_of(path, folder) or split_named(folder.resolve().name) or UNSPLIT
            parts[path.parent] = sets.setdefault(set_name(path, folder), {}).setdefault(split, [])
        parts[path.parent].append(catalogue.outline(load_problem(path)))
    words = np.array(catalogue.words, dtype=np.int64)
    training = [document for splits in sets.values() for document in splits.get("train", ())]
    return {"sets": {name: _audit_set(splits, training, words) for name, splits in sets.items()}}


def render(result: Mapping[str, Any]) -> str:
    sets = result["sets"]
    histogram = zip(_TENTHS, *(figures["jaccard"] for figures in sets.values()), strict=True)
    parts = [render_statistics(sets), "Pairs of documents, by the Jaccard similarity of their sets of units:"]
    parts.append(table(["Similarity", *sets], histogram))
    leaks = [(name, found) for name, figures in sets.items() for found in figures["leaks"]]
    if not leaks:
        return "\n\n".join([*parts, "No set has two splits, so leaks were not looked for."])
    headings = ["Set", "Split", "Also in", "Units", "Long units", "Documents touched", "Identical documents"]
    rows = (
        [name, found["split"], found["also_in"]]
        + [percent(found[key]) for key in ("units", "long_units", "documents")]
        + [found[key] for key in ("identical_documents", "lookup_f1", "never_f1")]
        for name, found in leaks
    )
    parts.append(table([*headings, "F1, lookup table", "F1, never"], rows))
    leaking = dict.fromkeys(name for name, found in leaks if found["shared_units"])
    verdict = f"Units leak between splits in {len(leaking)} of {len(sets)} sets."
    return "\n\n".join([*parts, verdict if leaking else "No unit is shared between splits."])


def render_statistics(sets: Mapping[str, Any]) -> str:
    rows = [
        {
            "Set": name,
            "Split": split,
            "Documents": found["documents"],
            "Units": found["units"],
            "Distinct": found["distinct_units"],
            "Units a document": f"{found['units_per_document']:.1f}",
            "Words a unit": f"{found['words_per_unit']:.1f}",
            "Longest": found["longest_unit"],
            "Changes": percent(found["changes"]),
            "One author": percent(found["one_author"]),
            "Most authors": max(map(int, found["documents_by_authors"]), default=None),
        }
        for name, figures in sets.items()
        for split, found in figures["splits"].items()
    ]
    return table(list(rows[0]), (list(row.values()) for row in rows))


def draw(axes: "Axes", figures: Mapping[str, Any]) -> None:
    bars = axes.bar(np.arange(10) / 10, np.log10(np.array(figures["jaccard"]) + 1), 0.095, align="edge")
    axes.bar_label(bars, [f"{pairs:,}" for pairs in figures["jaccard"]], fontsize=7)
    axes.set(xlabel="Jaccard similarity", ylabel="Pairs of documents (logarithmic)", yticks=[])


def _audit_set(splits: Mapping[str, list[Outline]], training: list[Outline], words: Ids) -> dict[str, Any]:
    order = [split for split in (*get_args(Split), UNSPLIT) if split in splits]
    pairs = [(source, splits[source], target) for source, target in combinations(order, 2)]
    elsewhere = np.setdiff1d(units_of(training), units_of(splits.get("train", [])))
    for target in order:
        if target != "train" and np.isin(units_of(splits[target]), elsewhere).any():
            pairs.append((_ANY_TRAIN, training, target))
    return {
        "splits": {split: statistics(splits[split], words) for split in order},
        "jaccard": jaccard_histogram([document for split in order for document in splits[split]]),
        "leaks": [
            {"split": target, "also_in": name, **_leak(source, splits[target], words)}
            for name, source, target in pairs
        ],
    }


def _leak(source: Sequence[Outline], target: Sequence[Outline], words: Ids) -> dict[str, Any]:
    truth = [change for document in target for change in document.changes]
    return leak(source, target, words) | {
        "lookup_f1": score(truth, look_up_changes(source, target, len(words)))["macro_f1"],
        "never_f1": score(truth, [0] * len(truth))["macro_f1"],
    }
