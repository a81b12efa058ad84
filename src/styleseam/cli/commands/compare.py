from pathlib import Path
from typing import Annotated

import typer

from styleseam.cli.figures import FormatOption, LevelOption, OutputOption, PlotOption, SplitOption, show


def command(
    systems: Annotated[
        list[str], typer.Argument(help="Models, folders of solutions or JSONL. The first meets each other.")
    ],
    data: Annotated[Path, typer.Option(help="A folder of PAN problems with their truth.")],
    split: SplitOption = None,
    level: LevelOption = None,
    style: FormatOption = "text",
    output: OutputOption = None,
    plot: PlotOption = None,
) -> None:
    """Score systems side by side, and test their differences."""
    from styleseam.experiments.compare import compare, draw, render
    from styleseam.experiments.plots import plotter

    plot_sets = plotter(plot, draw)
    result = compare(data, systems, split=split, level=level)
    show(result, render, style, output)
    plot_sets(result["sets"])
