from pathlib import Path
from typing import Annotated

import typer

from styleseam.cli.console import complain
from styleseam.cli.figures import LevelOption, SplitOption


def command(
    problems: Annotated[Path, typer.Option("--input", "-i", help="A folder of problem-N.txt files.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder for the solutions.")],
    model: Annotated[str, typer.Option(help="A bundled model or a model folder.")] = "pan25",
    level: LevelOption = None,
    split: SplitOption = None,
    authors: Annotated[
        bool | None,
        typer.Option(help="Add multi-author and paragraph-authors. By default, where there is no level."),
    ] = None,
) -> None:
    """Solve a folder of PAN problems."""
    from styleseam.evaluation.solving import write_solutions
    from styleseam.models.folder import load_model

    solved = failed = 0
    for error in write_solutions(
        load_model(model), problems, output, split=split, level=level, authors=authors
    ):
        if error is None:
            solved += 1
        else:
            failed += 1
            complain(error.message)
    complain(f"solved {solved:,} of {solved + failed:,} problems, into {output}")
    if failed:
        raise typer.Exit(1)
