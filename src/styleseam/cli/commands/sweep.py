from pathlib import Path
from typing import Annotated, Literal

import typer

from styleseam.cli.console import complain
from styleseam.cli.figures import FormatOption, PlotOption, show
from styleseam.errors import UsageError
from styleseam.models.manifest import Level


def command(
    recipe: Annotated[str, typer.Argument(help="Any recipe that train takes.")],
    data: Annotated[Path, typer.Option(help="The training data, as for train.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The model folder for the winners.")],
    grid: Annotated[
        list[str],
        typer.Option(metavar="KEY=A,B,...", help="The values to try for a setting, or for backbone."),
    ],
    level: Annotated[Level | None, typer.Option(help="Sweep this level alone.")] = None,
    backbone: Annotated[str | None, typer.Option(help="The backbone of every trial.")] = None,
    settings: Annotated[
        list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="A setting of every trial.")
    ] = None,
    measure: Annotated[
        Literal["macro_f1", "weighted_f1", "precision", "recall", "accuracy"], typer.Option(help="What wins.")
    ] = "macro_f1",
    choose_on: Annotated[
        Path | None, typer.Option(help="Choose on these problems, not on the held-out part of the data.")
    ] = None,
    choose_documents: Annotated[int | None, typer.Option(min=1, help="Choose on at most this many.")] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Keep the trials that were finished.")] = False,
    style: FormatOption = "text",
    plot: PlotOption = None,
) -> None:
    """Train on a grid of settings or backbones, and keep the best for each level."""
    from styleseam.experiments.plots import plotter
    from styleseam.experiments.sweep import Sweep, draw, render, run_sweep
    from styleseam.training.request import TrainRequest
    from styleseam.training.settings import key_and_value

    values: dict[str, list[str]] = {}
    for key, text in (key_and_value("--grid", axis) for axis in grid):
        values[key] = list(dict.fromkeys([*values.get(key, []), *map(str.strip, text.split(","))]))
        if "" in values[key]:
            raise UsageError("bad-option", f"--grid {key}={text}: a value is empty")
    overrides = dict(key_and_value("--set", setting) for setting in settings or [])
    request = TrainRequest(
        recipe=recipe,
        data=data,
        output=output,
        level=level,
        backbone=backbone,
        overrides=overrides,
        resume=resume,
    )
    plot_levels = plotter(plot, draw)
    sweep = Sweep(
        request=request, grid=values, measure=measure, choose_on=choose_on, choose_documents=choose_documents
    )
    result = run_sweep(sweep, complain)
    complain(f"wrote {output}")
    show(result, render, style)
    plot_levels(result["levels"])
