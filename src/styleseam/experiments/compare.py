"""Systems side by side, with the first tested against each of the others."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from styleseam.datasets.pan import Problem, Split, load_sets, truth_path
from styleseam.errors import UsageError
from styleseam.evaluation.metrics import RESAMPLES, SEED, Floats, count_documents, estimates
from styleseam.evaluation.predictions import read_cases
from styleseam.evaluation.significance import five_part_t_test, paired_bootstrap
from styleseam.evaluation.solving import count_solved
from styleseam.evaluation.tables import MEASURE_NAMES, table
from styleseam.experiments.plots import draw_estimates
from styleseam.models.folder import Model, bundled_names, load_model
from styleseam.models.manifest import MANIFEST

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def compare(data: Path, systems: Sequence[str], *, split: Split | None, level: str | None) -> dict[str, Any]:
    """A system is a model, a folder of solutions, or the JSONL of `detect --unit line`."""
    if len(systems) < 2 or len(set(systems)) < len(systems):
        raise UsageError("bad-option", "compare needs two or more systems, each named once")
    # A slip in the last system should not wait for the first to be run.
    models = {system: load_model(system) for system in systems if _is_model(system)}
    sets = load_sets(data, split)
    counts = {system: _count_saved(Path(system), sets, data) for system in systems if system not in models}
    for system in list(models):
        counts[system] = _count_model(models.pop(system), sets, level)
    names = [Path(system).resolve().name for system in systems]
    labels = dict(zip(names if len(set(names)) == len(names) else systems, systems, strict=True))
    results = {name: _compare({label: counts[labels[label]][name] for label in labels}) for name in sets}
    return {"resamples": RESAMPLES, "seed": SEED, "sets": results}


def render(result: Mapping[str, Any]) -> str:
    sets = result["sets"].items()
    scores = table(
        ["Set", "System", *MEASURE_NAMES.values()],
        (
            [name, system, found["macro_f1"], *(found[key]["value"] for key in list(MEASURE_NAMES)[1:])]
            for name, figures in sets
            for system, found in figures["systems"].items()
        ),
    )
    tests = table(
        ["Set", "System", "Against", "Macro F1 gained", "p, five-part t-test", "p, paired bootstrap"],
        (
            [
                name,
                test["system"],
                test["against"],
                test["difference"],
                _p(test["p_t"]),
                _p(test["p_bootstrap"]),
            ]
            for name, figures in sets
            for test in figures["tests"]
        ),
    )
    return f"{scores}\n\n{tests}"


def draw(axes: "Axes", figures: Mapping[str, Any]) -> None:
    draw_estimates(axes, {name: found["macro_f1"] for name, found in figures["systems"].items()}, "Macro F1")


def _is_model(system: str) -> bool:
    return system in bundled_names() or not Path(system).exists() or (Path(system) / MANIFEST).exists()


def _count_model(model: Model, sets: Mapping[str, list[Problem]], level: str | None) -> dict[str, Floats]:
    return {name: count_solved(model, sets[name], level, f"{model.manifest.name}, {name}") for name in sets}


def _count_saved(predictions: Path, sets: Mapping[str, list[Problem]], root: Path) -> dict[str, Floats]:
    files = [truth_path(problem.path) for problems in sets.values() for problem in problems]
    changes = {case.problem: case.predicted["changes"] for case in read_cases(files, root, predictions)}
    return {
        name: count_documents((one.changes for one in problems), (changes[one.path] for one in problems))
        for name, problems in sets.items()
    }


def _compare(counts: Mapping[str, Floats]) -> dict[str, Any]:
    first, *others = counts
    tests = []
    for other in others:
        difference, p_bootstrap = paired_bootstrap(counts[first], counts[other])
        p_values = {"p_t": five_part_t_test(counts[first], counts[other]), "p_bootstrap": p_bootstrap}
        tests.append({"system": first, "against": other, "difference": difference, **p_values})
    systems = {system: estimates(found) for system, found in counts.items()}
    return {"documents": len(counts[first]), "systems": systems, "tests": tests}


def _p(value: float | None) -> str | None:
    return None if value is None else f"{value:.2g}"
