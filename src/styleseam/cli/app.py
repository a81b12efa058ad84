"""The `styleseam` program: gathers the commands and turns errors into exit codes."""

import importlib
import pkgutil
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from styleseam.cli import commands
from styleseam.cli.console import complain
from styleseam.errors import StyleseamError, UsageError
from styleseam.version import __version__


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


def run(arguments: Sequence[str]) -> int:
    """Run one command line and give its exit code."""
    try:
        code = build_app()(list(arguments), prog_name="styleseam", standalone_mode=False)
    except StyleseamError as error:
        complain(error.message)
        return 2 if isinstance(error, UsageError) else 1
    except typer.TyperException as error:
        complain(" ".join(error.format_message().split()))
        return 2
    return code if isinstance(code, int) else 0


def main() -> None:
    sys.exit(run(sys.argv[1:]))
