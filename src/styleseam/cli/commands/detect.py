import os
from pathlib import Path
from typing import Annotated, get_args

import typer

from styleseam.batch.inputs import STDIN, is_folder
from styleseam.batch.job import FILE_FORMATS, Format, Job
from styleseam.batch.run import Run
from styleseam.cli.screen import Terminal, look_of_standard_output
from styleseam.decision.decide import DEFAULT_FALSE_ALARM
from styleseam.document import UnitKind
from styleseam.errors import UsageError
from styleseam.reports.page import Look

_FORMAT_OF_SUFFIX: dict[str, Format] = {f".{name}": name for name in get_args(Format)} | {".htm": "html"}
_NOT_WRITTEN = (".pdf", ".doc", ".odt", ".rtf", ".xls", ".xlsx", ".ods")


def command(
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help="Files, folders, or - for stdin.")],
    model: Annotated[str, typer.Option(metavar="M", help="A bundled model or a model folder.")] = "prose",
    unit: Annotated[UnitKind | None, typer.Option(help="What to compare; by default, the model's.")] = None,
    false_alarm: Annotated[
        float, typer.Option(metavar="SHARE", help="Flag at most this share of documents by one author.")
    ] = DEFAULT_FALSE_ALARM,
    language: Annotated[str | None, typer.Option(metavar="CODE", help="The language, such as en.")] = None,
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="The encoding of text files, such as cp1252.")
    ] = None,
    keep: Annotated[
        list[str] | None, typer.Option(metavar="REASON", help="Put back one kind of text, such as quotation.")
    ] = None,
    ignore: Annotated[
        list[str] | None, typer.Option(metavar="FILE", help="Leave out text that this file has too.")
    ] = None,
    show_text: Annotated[
        bool, typer.Option("--show-text", help="Show what was read, and what was left out and why.")
    ] = False,
    format: Annotated[Format | None, typer.Option(help="By default text, or as the name of -o ends.")] = None,
    no_text: Annotated[bool, typer.Option("--no-text", help="Put none of the text in the output.")] = False,
    output: Annotated[
        str | None,
        typer.Option("--output", "-o", metavar="PATH", help="A file; for several html or docx, a folder."),
    ] = None,
    jobs: Annotated[int | None, typer.Option(min=1, metavar="N", help="Work on N documents at once.")] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Go on with the batch in -o.")] = False,
    ray: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on a Ray cluster; 'local' starts one here.")
    ] = None,
) -> None:
    """Find where the author changes in each document."""
    target = None if output in (None, STDIN, "/dev/stdout") else Path(output or "")
    suffix = target.suffix.lower() if target else ""
    if format is None and suffix in _NOT_WRITTEN:
        advice = "name it .html (which a browser prints to PDF), .docx, .csv, .json or .txt"
        raise UsageError("bad-option", f"{output}: cannot write {suffix} files; {advice}")
    format = format or _FORMAT_OF_SUFFIX.get(suffix, "text")
    to_folder = target is not None and (target.is_dir() or str(output).endswith(("/", os.sep)))
    one_file = len(paths) == 1 and not is_folder(paths[0])
    job = Job(
        model=model,
        false_alarm=false_alarm,
        unit=unit,
        language=language,
        encoding=encoding,
        keep=tuple(keep or ()),
        ignore=tuple(ignore or ()),
        format=format,
        text=not no_text,
        show_text=show_text,
        alone=one_file and not to_folder and not (resume and format in ("text", "jsonl", "csv")),
        look=look_of_standard_output() if target is None else Look(),
    )
    on_screen = target is None and os.isatty(1)
    screen = Terminal(warnings=not (on_screen and format == "text"))
    run = Run(job=job, paths=paths, output=target, jobs=jobs, resume=resume, ray=ray, screen=screen)
    if fault := _fault(run, to_folder=to_folder):
        raise UsageError("bad-option", fault)
    if not run.run():
        raise typer.Exit(1)


def _fault(run: Run, *, to_folder: bool) -> str | None:
    """What is wrong with this combination of options."""
    job, files = run.job, run.job.format in FILE_FORMATS
    if "" in run.paths or run.ray == "":
        return "a path or an address is empty"
    if not job.text and (files or job.show_text):
        other = f"--format {job.format}" if files else "--show-text"
        return f"--no-text does not go with {other}, which shows the text"
    if job.show_text and job.format in ("csv", "docx"):
        return f"--show-text does not go with --format {job.format}; use text or html"
    if to_folder and not files:
        return f"{run.output}: --format {job.format} writes one file; give -o a file, or use --format html"
    if files and not job.alone and (run.output is None or (run.output.exists() and not run.output.is_dir())):
        return f"--format {job.format} writes a report for each document; give -o a folder"
    if job.format == "docx" and run.output is None:
        return "--format docx needs -o, such as -o report.docx"
    if run.resume and STDIN in run.paths:
        return "--resume cannot read standard input again"
    if run.resume and job.alone:
        return f"--resume with --format {job.format} needs a folder or several files"
    return None
