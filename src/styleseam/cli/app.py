"""The `styleseam` program: gathers the commands and turns errors into exit codes."""

import errno
import importlib
import io
import os
import pkgutil
import signal
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from styleseam.cli import commands
from styleseam.cli.console import complain
from styleseam.errors import StyleseamError, UsageError
from styleseam.version import __version__

INTERRUPTED = 130


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"styleseam {__version__}")
        raise typer.Exit


def _root(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Find where the author changes inside a document. Start with: styleseam detect FILE"""
    if context.invoked_subcommand is None:
        print(context.get_help())


def build_app() -> typer.Typer:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.callback(invoke_without_command=True)(_root)
    for module in pkgutil.iter_modules(commands.__path__):
        app.command(module.name)(importlib.import_module(f"{commands.__name__}.{module.name}").command)
    return app


def run(arguments: Sequence[str] | None) -> int:
    """Run one command line, or with None the process's own, and give its exit code."""
    try:
        code = _dispatch(arguments)
        sys.stdout.flush()
    except StyleseamError as error:
        complain(error.message)
        return 2 if isinstance(error, UsageError) else INTERRUPTED if error.code == "interrupted" else 1
    except typer.TyperException as error:
        complain(" ".join(error.format_message().split()))
        return 2
    except KeyboardInterrupt:
        code = INTERRUPTED
    except MemoryError:
        complain("out of memory")
        return 1
    except OSError as error:
        unwritable = error.errno in (errno.EPIPE, errno.ENOSPC, errno.EFBIG)
        subject = error.filename or ("cannot write the output" if unwritable else "stopped")
        complain(f"{subject}: {error.strerror or error}")
        return 1
    if code == INTERRUPTED:
        complain("interrupted")
    return code


def _dispatch(arguments: Sequence[str] | None) -> int:
    try:
        code = build_app()(arguments, prog_name="styleseam", standalone_mode=False)
    except SystemExit as stop:
        # Typer and Rich both answer a closed pipe by exiting without a word.
        if isinstance(stop.__context__, BrokenPipeError):
            raise stop.__context__ from None
        raise
    return code if isinstance(code, int) else 0


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    code = run(None)
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:  # Python would try again as it exits, and print a traceback.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(code)
