from pathlib import Path
from typing import Annotated

import typer

from styleseam.cli.figures import FormatOption, OutputOption, PlotOption, show


def command(
    data: Annotated[Path, typer.Argument(help="A folder of PAN problems with their truth, in all splits.")],
    style: FormatOption = "text",
    output: OutputOption = None,
    plot: PlotOption = None,
) -> None:
    """Describe a data set, and find what leaks between its splits."""
    from styleseam.experiments.audit import audit, draw, render
    from styleseam.experiments.plots import plotter

    plot_sets = plotter(plot, draw)
    result = audit(data)
    show(result, render, style, output)
    plot_sets(result["sets"])
