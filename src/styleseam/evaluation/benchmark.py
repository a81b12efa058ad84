"""Scoring predictions against a folder of truth files, set by set."""

from collections.abc import Mapping, Sequence, Set
from pathlib import Path
from typing import Any

import numpy as np

from styleseam.datasets.pan import (
    Split,
    check_fit,
    find_problems,
    find_training_problems,
    level_of,
    read_units,
    same_text,
    set_name,
    solution_names,
    truth_path,
)
from styleseam.errors import InputError, UsageError
from styleseam.evaluation.authors import author_estimates
from styleseam.evaluation.longform import is_longform, longform_estimates, means_by_language, render_longform
from styleseam.evaluation.metrics import RESAMPLES, SEED, count_documents, estimates
from styleseam.evaluation.predictions import Case, read_cases
from styleseam.evaluation.tables import MEASURE_NAMES, table
from styleseam.models.manifest import LEVELS


def evaluate(
    truth: Path, predictions: Path, *, split: Split | None = None, training: Sequence[Path] = ()
) -> dict[str, Any]:
    """With `training` folders, the boundaries whose units occur in none of them are also scored apart."""
    files = find_problems(truth, split, "truth-problem-*.json")
    solution_names(files, truth)
    by_set: dict[str, list[Case]] = {}
    for case in read_cases(files, truth, predictions):
        by_set.setdefault(set_name(case.problem, truth), []).append(case)
    _check_every_problem_has_truth(files)
    seen = {
        same_text(unit)
        for folder in training
        for path in find_training_problems(folder)
        for unit in read_units(path)
    }
    sets = {name: _evaluate_set(cases, seen if training else None) for name, cases in by_set.items()}
    result: dict[str, Any] = {"resamples": RESAMPLES, "seed": SEED, "sets": sets}
    if longform := _parts(sets, "longform"):
        result["longform_means"] = means_by_language(longform)
    return result


def render_text(result: Mapping[str, Any]) -> str:
    sets = result["sets"]
    parts = [_boundary_table(_parts(sets, "changes"))]
    if unseen := _parts(sets, "unseen"):
        parts += ["Boundaries whose units occur in no training folder:", _boundary_table(unseen)]
    if longform := _parts(sets, "longform"):
        parts.append(render_longform(longform, result["longform_means"]))
    elif _parts(sets, "multi_author") or _parts(sets, "paragraph_authors"):
        rows = (
            [
                name,
                figures.get("multi_author", {}).get("macro_f1"),
                *map(figures.get("paragraph_authors", {}).get, ("macro_f1", "der", "jer")),
            ]
            for name, figures in sets.items()
        )
        headings = ["Set", "Multi-author F1", "Paragraph-authors F1", "Diarisation error", "Jaccard error"]
        parts.append(table(headings, rows))
    return "\n\n".join([*parts, "In brackets: 95% intervals over documents."])


def render_prototext(result: Mapping[str, Any]) -> str:
    """The official evaluators' file. A task is a level, a data set of 2022, or a question of 2021."""
    values: dict[str, float] = {}
    for name, figures in result["sets"].items():
        measured = _official_measures(Path(name).name, figures)
        if values.keys() & measured.keys():
            raise UsageError(
                "bad-option",
                f"--format prototext: {name} and another set are the same task; score them apart",
            )
        values |= measured
    return "\n".join(f'measure{{\n  key: "{key}"\n  value: "{values[key]}"\n}}' for key in sorted(values))


def _official_measures(name: str, figures: Mapping[str, Any]) -> dict[str, float]:
    changes, authors = figures["changes"]["macro_f1"]["value"], figures.get("paragraph_authors")
    if figures["level"]:
        return {f"task{LEVELS.index(figures['level']) + 1}_f1_score": changes}
    if name in ("dataset1", "dataset3"):
        return {f"task{name[-1]}_f1_score": changes}
    if name == "dataset2":
        if authors is None:
            raise InputError("bad-labels", 'dataset2 is scored on "paragraph-authors", which its files lack')
        accuracies = {f"task2_{rate}": 1 - authors[rate]["value"] for rate in ("der", "jer")}
        return {"task2_f1_score": authors["macro_f1"]["value"], **accuracies}
    tasks = enumerate((figures.get("multi_author"), figures["changes"], authors), 1)
    return {f"task{number}_f1_score": task["macro_f1"]["value"] for number, task in tasks if task}


def _evaluate_set(cases: Sequence[Case], seen: Set[str] | None) -> dict[str, Any]:
    truths, predicted = (
        [case.truth["changes"] for case in cases],
        [case.predicted["changes"] for case in cases],
    )
    figures = {"level": level_of(cases[0].problem), "changes": _boundary_estimates(truths, predicted)}
    if seen is not None:
        masks = [_unseen(case, seen) for case in cases]
        figures["unseen"] = _boundary_estimates(
            *([np.compress(*pair) for pair in zip(masks, side, strict=True)] for side in (truths, predicted))
        )
    # Where every document has several authors, as in 2022, there is no question to score.
    if (labels := _both_sides(cases, "multi-author")) and len(set(labels[0])) > 1:
        figures["multi_author"] = estimates(count_documents(*([[one] for one in side] for side in labels)))
    if labels := _both_sides(cases, "paragraph-authors"):
        figures["paragraph_authors"] = author_estimates(*labels)
    if is_longform(cases):
        figures["longform"] = longform_estimates(cases)
    return figures


def _boundary_estimates(truths: Sequence[Any], predictions: Sequence[Any]) -> dict[str, Any]:
    counts = count_documents(truths, predictions)
    sizes = {"documents": int(counts.any(axis=1).sum()), "boundaries": int(counts.sum())}
    return sizes | (estimates(counts) if counts.any() else dict.fromkeys(estimates(counts)))


def _both_sides(cases: Sequence[Case], key: str) -> tuple[list[Any], list[Any]] | None:
    """An optional label is scored when the truth has it and the system gives it; then it must always."""
    lacking = [case for case in cases if key not in case.predicted]
    if len(lacking) == len(cases) or any(key not in case.truth for case in cases):
        return None
    if lacking:
        raise InputError("bad-labels", f'{lacking[0].problem}: its solution lacks "{key}", which others have')
    return [case.truth[key] for case in cases], [case.predicted[key] for case in cases]


def _unseen(case: Case, seen: Set[str]) -> list[bool]:
    units = read_units(case.problem)
    check_fit(truth_path(case.problem), case.truth, len(units))
    return [
        same_text(units[at]) not in seen and same_text(units[at + 1]) not in seen
        for at in range(len(units) - 1)
    ]


def _check_every_problem_has_truth(files: Sequence[Path]) -> None:
    known = set(files)
    for folder in sorted({path.parent for path in files}):
        for problem in sorted(folder.glob("problem-*.txt")):
            if truth_path(problem) not in known:
                raise InputError("missing", f"{truth_path(problem)}: the truth file is missing")


def _parts(sets: Mapping[str, Mapping[str, Any]], key: str) -> dict[str, Any]:
    return {name: figures[key] for name, figures in sets.items() if key in figures}


def _boundary_table(sets: Mapping[str, Mapping[str, Any]]) -> str:
    columns = {"documents": "Documents", "boundaries": "Boundaries", **MEASURE_NAMES}
    return table(["Set", *columns.values()], ([name, *map(row.get, columns)] for name, row in sets.items()))
