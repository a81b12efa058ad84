import os
from pathlib import Path
from typing import Annotated

import typer

from styleseam.cli.console import complain
from styleseam.models.manifest import Level
from styleseam.training.request import TrainRequest
from styleseam.training.run import recipe_names, run_recipe
from styleseam.training.settings import key_and_value


def command(
    recipe: Annotated[str, typer.Argument(help=f"One of: {', '.join(recipe_names())}.")],
    data: Annotated[Path, typer.Option(help="A folder of PAN problems; for prose, of author corpora.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The model folder to write.")],
    level: Annotated[Level | None, typer.Option(help="Train on this level alone.")] = None,
    backbone: Annotated[
        str | None, typer.Option(help="A Hugging Face name or a folder; A,B keeps the better.")
    ] = None,
    settings: Annotated[
        list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Overrule a setting.")
    ] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Go on from the last checkpoint.")] = False,
) -> None:
    """Train a model."""
    overrides = dict(key_and_value("--set", setting) for setting in settings or [])
    run_recipe(
        TrainRequest(
            recipe=recipe,
            data=data,
            output=output,
            level=level,
            backbone=backbone,
            overrides=overrides,
            resume=resume,
        )
    )
    if os.environ.get("RANK", "0") == "0":
        complain(f"wrote {output}")
