from pathlib import Path
from typing import Annotated, Literal

import typer

from styleseam.cli.figures import OutputOption, SplitOption, show


def command(
    truth: Annotated[Path, typer.Option(help="A folder of truth-problem-N.json files.")],
    predictions: Annotated[
        Path, typer.Option(help="A folder of solutions, or the JSONL of detect --unit line.")
    ],
    split: SplitOption = None,
    unseen_in: Annotated[
        list[Path] | None,
        typer.Option(help="Also score the boundaries whose units are not in this training folder."),
    ] = None,
    style: Annotated[
        Literal["text", "json", "prototext"], typer.Option("--format", help="A table, JSON or PAN's format.")
    ] = "text",
    output: OutputOption = None,
) -> None:
    """Score predictions against the truth."""
    from styleseam.evaluation.benchmark import evaluate, render_prototext, render_text

    result = evaluate(truth, predictions, split=split, training=unseen_in or ())
    if style == "prototext" and output is not None and output.is_dir():
        output /= "evaluation.prototext"
    show(result, render_prototext if style == "prototext" else render_text, style, output)
