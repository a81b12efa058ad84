from pathlib import Path
from typing import Annotated, Literal

import typer

from styleseam.cli.console import complain
from styleseam.cli.figures import FormatOption, show


def command(
    texts: Annotated[Path, typer.Argument(help="A folder with a folder for each author, or JSONL corpora.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="A new folder for the data set.")],
    documents: Annotated[int, typer.Option(min=3, help="For each level, split 70/15/15.")] = 1000,
    max_authors: Annotated[int, typer.Option(min=2, help="The most authors of one document.")] = 5,
    min_words: Annotated[int, typer.Option(min=1, help="Drop shorter paragraphs.")] = 15,
    max_words: Annotated[int, typer.Option(min=1, help="Cut longer paragraphs into several.")] = 500,
    split_by: Annotated[
        Literal["paragraph", "author"], typer.Option(help="What no two splits may share.")
    ] = "paragraph",
    language: Annotated[
        str | None, typer.Option(help="The language of the files; of corpora, the one to take.")
    ] = None,
    encoding: Annotated[str | None, typer.Option(help="The encoding of text files.")] = None,
    seed: Annotated[int, typer.Option(help="The same seed and texts give the same data set.")] = 42,
    style: FormatOption = "text",
) -> None:
    """Build a data set in the PAN layout from texts of known authors."""
    from styleseam.experiments.synthesize import Plan, render, synthesize
    from styleseam.readers import ReadOptions

    plan = Plan(
        documents=documents,
        max_authors=max_authors,
        min_words=min_words,
        max_words=max_words,
        split_by=split_by,
        seed=seed,
    )
    options = ReadOptions(language=language, encoding=encoding)
    show(synthesize(texts, output, plan, options, complain), render, style)
