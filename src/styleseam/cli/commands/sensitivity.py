from pathlib import Path
from typing import Annotated

import typer

from styleseam.cli.figures import FormatOption, LevelOption, OutputOption, PlotOption, SplitOption, show


def command(
    data: Annotated[Path, typer.Option(help="A folder of PAN problems with their truth.")],
    model: Annotated[str, typer.Option(help="A bundled model or a model folder.")] = "pan25",
    split: SplitOption = None,
    level: LevelOption = None,
    share: Annotated[
        list[float] | None, typer.Option(help="A share of documents to cut. By default 0.01, 0.05 and 0.1.")
    ] = None,
    words: Annotated[
        list[int] | None, typer.Option(min=1, help="A length to cut to. By default 400, 300, 200 and 100.")
    ] = None,
    seed: Annotated[int, typer.Option(min=0, help="Chooses the documents.")] = 42,
    style: FormatOption = "text",
    output: OutputOption = None,
    plot: PlotOption = None,
) -> None:
    """Measure a model when the paragraphs of some documents are cut short."""
    from styleseam.experiments.plots import plotter
    from styleseam.experiments.sensitivity import LENGTHS, SHARES, draw, render, sensitivity
    from styleseam.models.folder import load_model

    plot_sets = plotter(plot, draw)
    result = sensitivity(
        load_model(model),
        data,
        split=split,
        level=level,
        shares=share or SHARES,
        lengths=words or LENGTHS,
        seed=seed,
    )
    show(result, render, style, output)
    plot_sets(result["sets"])
