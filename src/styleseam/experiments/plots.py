"""Plots of the experiments' results. Only this module needs matplotlib."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from styleseam.errors import UsageError
from styleseam.extras import needs_extra
from styleseam.files import atomic_file

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Draw = Callable[["Axes", Mapping[str, Any]], None]


def plotter(path: Path | None, draw: Draw) -> Callable[[Mapping[str, Any]], None]:
    """Check now, before the long work, that a plot can be made. The function draws one panel for each set."""
    if path is None:
        return lambda sets: None
    style = path.suffix[1:].lower()
    if style not in ("png", "svg", "pdf"):
        raise UsageError("bad-option", f"--plot {path}: the name must end in .png, .svg or .pdf")
    with needs_extra("train", "--plot"):
        from matplotlib import rc_context
        from matplotlib.figure import Figure

    def plot(sets: Mapping[str, Any]) -> None:
        columns = min(len(sets), 3)
        rows = -(-len(sets) // columns)
        with rc_context({"text.parse_math": False, "axes.spines.top": False, "axes.spines.right": False}):
            figure = Figure(figsize=(5 * columns, 4 * rows), layout="constrained")
            for number, (name, figures) in enumerate(sets.items(), 1):
                draw(figure.add_subplot(rows, columns, number, title=name), figures)
            with atomic_file(path) as file:
                figure.savefig(file, format=style, dpi=120)

    return plot


def draw_estimates(axes: "Axes", estimates: Mapping[str, Mapping[str, float]], measure: str) -> None:
    """A dot and an interval for each name, from the top down."""
    rows = range(len(estimates))
    values, lows, highs = ([one[key] for one in estimates.values()] for key in ("value", "low", "high"))
    axes.hlines(rows, lows, highs)
    axes.plot(values, rows, "o")
    axes.set_yticks(rows, list(estimates))
    axes.set_ylim(len(rows) - 0.5, -0.5)
    axes.set_xlabel(f"{measure}, with its 95% interval")
