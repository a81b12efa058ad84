"""Training a recipe at every point of a grid, and keeping the best scorer for each level."""

import hashlib
import shlex
import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Any

from styleseam.datasets.pan import Problem, load_sets
from styleseam.errors import InputError, UsageError
from styleseam.evaluation.metrics import Measure, estimates
from styleseam.evaluation.solving import count_solved
from styleseam.evaluation.tables import MEASURE_NAMES, table
from styleseam.experiments.plots import draw_estimates
from styleseam.models.card import CARD
from styleseam.models.folder import Model, check_replaceable, load_model, save_model
from styleseam.models.manifest import ANY_LEVEL, MANIFEST, Manifest
from styleseam.models.neural import public_name
from styleseam.training.pan_data import load_training_data
from styleseam.training.request import TrainRequest
from styleseam.training.run import load_recipe, run_recipe
from styleseam.training.settings import apply_overrides

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True, kw_only=True)
class Sweep:
    request: TrainRequest
    """What all the trials share. Its output is the model of the winners."""
    grid: Mapping[str, Sequence[str]]
    """The values of each setting, or of "backbone"."""
    measure: Measure
    choose_on: Path | None
    choose_documents: int | None

    @property
    def points(self) -> list[dict[str, str]]:
        return [dict(zip(self.grid, values, strict=True)) for values in product(*self.grid.values())]

    @property
    def workspace(self) -> Path:
        """Where finished trials wait, for `--resume`, until the sweep is done."""
        return self.request.output.resolve().with_name(f".{self.request.name}.sweep")

    @property
    def command(self) -> str:
        words = ["styleseam", "sweep", *shlex.split(self.request.command)[2:], "--measure", self.measure]
        for key, values in self.grid.items():
            words += ["--grid", f"{key}={','.join(_shown(key, value) for value in values)}"]
        if self.choose_on:
            words += ["--choose-on", self.choose_on.resolve().name]
        if self.choose_documents:
            words += ["--choose-documents", str(self.choose_documents)]
        return shlex.join(words)

    def trial(self, point: Mapping[str, str], level: str) -> TrainRequest:
        """The folder is named after all that decides the weights, so no other trial is taken for this one."""
        overrides = {**self.request.overrides, **point}
        backbone = overrides.pop("backbone") if "backbone" in point else self.request.backbone
        identity = (
            self.request.recipe,
            self.request.data.resolve(),
            level,
            backbone,
            sorted(overrides.items()),
        )
        return replace(
            self.request,
            output=self.workspace / hashlib.sha256(ascii(identity).encode()).hexdigest()[:16],
            level=None if level == ANY_LEVEL else level,
            backbone=backbone,
            overrides=overrides,
        )


def run_sweep(sweep: Sweep, tell: Callable[[str], None]) -> dict[str, Any]:
    _check(sweep)
    levels, winners = {}, {}
    for level, problems in _choosing_sets(sweep).items():
        problems = problems[: sweep.choose_documents]
        trials: list[dict[str, Any]] = []
        for number, point in enumerate(sweep.points, 1):
            request = sweep.trial(point, level)
            tell(f"{level}: trial {number} of {len(sweep.points)}")
            if not (request.resume and (request.output / MANIFEST).exists()):
                run_recipe(request)
            counts = count_solved(load_model(request.output), problems, request.level, "Scoring")
            trials.append({"settings": {key: _shown(key, point[key]) for key in point}, **estimates(counts)})
        best = max(range(len(trials)), key=lambda index: trials[index][sweep.measure]["value"])
        winners[level] = load_model(sweep.trial(sweep.points[best], level).output)
        levels[level] = {"documents": len(problems), "measure": sweep.measure, "best": best, "trials": trials}
    result = {"recipe": sweep.request.recipe, "levels": levels}
    save_model(sweep.request.output, lambda draft: _merge(sweep, winners, result, draft))
    shutil.rmtree(sweep.workspace, ignore_errors=True)
    return result


def render(result: Mapping[str, Any]) -> str:
    rows = (
        [
            level,
            _label(trial),
            *(trial[key] if key == figures["measure"] else trial[key]["value"] for key in MEASURE_NAMES),
            "kept" if index == figures["best"] else "",
        ]
        for level, figures in result["levels"].items()
        for index, trial in enumerate(figures["trials"])
    )
    return table(["Level", "Trial", *MEASURE_NAMES.values(), "Best"], rows)


def draw(axes: "Axes", figures: Mapping[str, Any]) -> None:
    measure = figures["measure"]
    draw_estimates(
        axes, {_label(trial): trial[measure] for trial in figures["trials"]}, MEASURE_NAMES[measure]
    )


def _check(sweep: Sweep) -> None:
    """Name a slip at the last point of the grid before the first is trained."""
    request = sweep.request
    check_replaceable(request.output)
    for key in sweep.grid:
        if key in request.overrides or (key == "backbone" and request.backbone):
            raise UsageError("bad-option", f"--grid {key}: is also given one value; leave one of the two out")
    recipe = load_recipe(request.recipe)
    if hasattr(recipe, "Settings"):
        for point in sweep.points:
            apply_overrides(recipe.Settings(), sweep.trial(point, ANY_LEVEL).overrides)


def _choosing_sets(sweep: Sweep) -> dict[str, list[Problem]]:
    """For each level to train, the problems that choose its winner."""
    given = [] if sweep.choose_on is None else load_sets(sweep.choose_on, None).values()
    problems = [problem for found in given for problem in found]
    if sweep.request.recipe == "prose":
        if not problems:
            raise UsageError(
                "bad-option", "prose learns from author corpora: give PAN problems as --choose-on"
            )
        return {ANY_LEVEL: problems}
    sets = {part.level: part.held_out for part in load_training_data(sweep.request).levels}
    if ANY_LEVEL in sets and len(sets) > 1:
        raise InputError(
            "mixed-levels", f"{sweep.request.data}: only some problems have a level; sweep them apart"
        )
    if not problems:
        return sets
    sets = {
        level: [one for one in problems if level == ANY_LEVEL or one.level in (level, None)] for level in sets
    }
    for level in sets:
        if not sets[level]:
            raise InputError("no-problems", f"{sweep.choose_on}: holds no {level} problems to choose on")
    return sets


def _merge(sweep: Sweep, winners: Mapping[str, Model], result: Mapping[str, Any], draft: Path) -> Manifest:
    scorers = {}
    for level, model in winners.items():
        entry = model.entry(level)
        shutil.copytree(
            model.folder / entry.folder, draft / level, ignore=shutil.ignore_patterns(MANIFEST, CARD)
        )
        if encoder := entry.settings.get("encoder"):  # It lies beside the level, under a name of its own.
            shutil.copytree(
                model.folder / entry.folder / encoder, draft / level / encoder, dirs_exist_ok=True
            )
        scorers[level] = replace(entry, folder=level)
    made = {level: model.manifest.provenance for level, model in winners.items()}
    first = next(iter(winners.values())).manifest
    where = sweep.choose_on.resolve().name if sweep.choose_on else "the held-out part of the training data"
    provenance = replace(
        first.provenance,
        command=sweep.command,
        data="; ".join(one.data for one in made.values()),
        credits=tuple(dict.fromkeys(credit for one in made.values() for credit in one.credits)),
        backbone=", ".join(dict.fromkeys(one.backbone for one in made.values() if one.backbone)) or None,
        settings={f"{key}, {level}": value for level in made for key, value in made[level].settings.items()},
        measures={},
        notes=(*first.provenance.notes, f"## The sweep\n\nChosen on {where}.\n\n{render(result)}"),
    )
    return replace(first, name=sweep.request.name, scorers=scorers, provenance=provenance, files={})


def _shown(key: str, value: str) -> str:
    return public_name(value) if key == "backbone" else value


def _label(trial: Mapping[str, Any]) -> str:
    return " ".join(f"{key}={value}" for key, value in trial["settings"].items())
