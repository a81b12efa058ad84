"""Measures of whole documents, on sets whose truth has a `kind`: single, mixed or stitched."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from scipy.stats import binomtest

from styleseam.datasets.pan import check_fit, read_units, truth_path
from styleseam.document import count_words
from styleseam.evaluation.authors import matched_weight
from styleseam.evaluation.metrics import SEED, Floats, auc, estimate, ratio, resampled_sums, resamples
from styleseam.evaluation.predictions import Case, Verdict
from styleseam.evaluation.tables import table

KINDS = ("single", "mixed", "stitched")

_FLAGGED = {f"flagged_{kind}": f"Flagged, {kind}" for kind in KINDS}
_RANKED = {"auc_single": "AUC, mixed/single", "auc_stitched": "AUC, mixed/stitched"}
_WORDS = {
    "words_right": "Words right, all mixed",
    "words_right_caught": "Words right, caught",
    "words_right_if_never_flagged": "If never flagged",
}


def is_longform(cases: Sequence[Case]) -> bool:
    return all(
        case.verdict and case.truth.get("kind") in KINDS and "paragraph-authors" in case.truth
        for case in cases
    )


def longform_estimates(cases: Sequence[Case]) -> dict[str, Any]:
    """A figure that the set cannot give, as when it has no stitched documents, is None."""
    verdicts = {kind: [c.verdict for c in cases if c.verdict and c.truth["kind"] == kind] for kind in KINDS}
    everything = [verdict for kind in KINDS for verdict in verdicts[kind]]
    mixed = [case for case in cases if case.truth["kind"] == "mixed"]
    words = np.array([_count_words(case) for case in mixed]).reshape(-1, 3)
    caught = np.array([verdict.flagged for verdict in verdicts["mixed"]], dtype=bool)
    return {
        "language": Counter(verdict.language for verdict in everything).most_common(1)[0][0],
        "documents": {kind: len(verdicts[kind]) for kind in KINDS},
        "inconclusive": sum(verdict.score is None for verdict in everything),
        **{f"flagged_{kind}": _share_flagged(verdicts[kind]) for kind in KINDS},
        **{f"auc_{kind}": _auc(verdicts["mixed"], verdicts[kind]) for kind in ("single", "stitched")},
        "words_right": _share(words[:, [0, 2]]),
        "words_right_caught": _share(words[caught][:, [0, 2]]),
        "words_right_if_never_flagged": _share(words[:, [1, 2]]),
    }


def means_by_language(sets: Mapping[str, Mapping[str, Any]]) -> dict[str, dict[str, Any]]:
    """For each language with several sets, the plain mean of each figure over the sets that have it."""
    means = {}
    for language in sorted({figures["language"] for figures in sets.values()} - {None}):
        names = [name for name in sets if sets[name]["language"] == language]
        if len(names) > 1:
            keys = _FLAGGED | _RANKED | _WORDS
            values = {key: [sets[name][key]["value"] for name in names if sets[name][key]] for key in keys}
            means[language] = {"sets": names} | {
                key: sum(found) / len(found) if found else None for key, found in values.items()
            }
    return means


def render_longform(sets: Mapping[str, Mapping[str, Any]], means: Mapping[str, Mapping[str, Any]]) -> str:
    rows = {**sets, **{f"mean of {len(mean['sets'])} in {code}": mean for code, mean in means.items()}}
    sizes = table(
        ["Set", *(kind.capitalize() for kind in KINDS), "Inconclusive"],
        ([name, *figures["documents"].values(), figures["inconclusive"]] for name, figures in sets.items()),
    )
    tables = [
        table(
            ["Set", *columns.values()], ([name, *(row[key] for key in columns)] for name, row in rows.items())
        )
        for columns in (_FLAGGED, _RANKED, _WORDS)
    ]
    note = "An inconclusive document counts as not flagged, with the lowest score."
    return "\n\n".join([sizes, note, *tables])


def _count_words(case: Case) -> tuple[float, float, float]:
    """Words given to the right author, those that giving all to one author would get right, and all."""
    units, truth = read_units(case.problem), case.truth["paragraph-authors"]
    check_fit(truth_path(case.problem), case.truth, len(units))
    words = [count_words(unit) for unit in units]
    right = matched_weight(truth, case.predicted["paragraph-authors"], words)
    return right, matched_weight(truth, [1] * len(units), words), sum(words)


def _share(rows: Floats) -> dict[str, float] | None:
    return estimate(ratio(*rows.sum(axis=0)), ratio(*resampled_sums(rows).T)) if len(rows) else None


def _share_flagged(verdicts: Sequence[Verdict]) -> dict[str, float] | None:
    """With a Wilson interval: a bootstrap would claim certainty where no document is flagged."""
    if not verdicts:
        return None
    test = binomtest(sum(verdict.flagged for verdict in verdicts), len(verdicts))
    low, high = test.proportion_ci(method="wilson")
    return {"value": float(test.statistic), "low": float(low), "high": float(high)}


def _auc(mixed: Sequence[Verdict], others: Sequence[Verdict]) -> dict[str, float] | None:
    if not mixed or not others:
        return None
    positive, negative = (
        np.array([-np.inf if verdict.score is None else verdict.score for verdict in verdicts])
        for verdicts in (mixed, others)
    )
    draws = zip(resamples(len(positive)), resamples(len(negative), SEED + 1), strict=True)
    return estimate(auc(positive, negative), [auc(positive[one], negative[other]) for one, other in draws])
