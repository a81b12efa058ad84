"""Options and output shared by the commands that print figures."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from styleseam.evaluation.tables import SCHEMA
from styleseam.files import write_text
from styleseam.models.manifest import Level
from styleseam.version import __version__

FormatOption = Annotated[Literal["text", "json"], typer.Option("--format", help="A table, or JSON.")]
OutputOption = Annotated[Path | None, typer.Option("--output", "-o", help="Write to this file.")]
PlotOption = Annotated[Path | None, typer.Option(help="Also draw a plot: a .png, .svg or .pdf file.")]
SplitOption = Annotated[
    Literal["train", "validation", "test"] | None, typer.Option(help="Take only the folders of this split.")
]
LevelOption = Annotated[
    Level | None, typer.Option(help="The scorer to use. By default the enclosing folder's level, or medium.")
]


def show(
    result: Mapping[str, Any],
    render: Callable[[Mapping[str, Any]], str],
    style: str,
    output: Path | None = None,
) -> None:
    if style == "json":
        text = json.dumps({"schema": SCHEMA, "styleseam": __version__, **result}, indent=1, allow_nan=False)
    else:
        text = render(result)
    if output is None:
        print(text)
    else:
        write_text(output, text + "\n")
