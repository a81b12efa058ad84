"""Running a model on PAN problems."""

import json
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from styleseam.datasets.pan import Problem, Split, find_problems, level_of, read_units, solution_names
from styleseam.decision.decide import decide
from styleseam.errors import InputError
from styleseam.evaluation.metrics import Floats, count_documents
from styleseam.files import write_text
from styleseam.models.folder import Model
from styleseam.models.threads import thread_limit
from styleseam.progress import track


def solve(model: Model, units: Sequence[str], level: str | None, *, authors: bool = False) -> dict[str, Any]:
    """The solution of one problem. `authors` adds the further labels of PAN 2021 and 2022."""
    decision = decide(model, units, level=level, group=authors)
    solution: dict[str, Any] = {"changes": [int(change) for change in decision.changes]}
    if authors:
        solution |= {"multi-author": int(any(decision.changes)), "paragraph-authors": list(decision.authors)}
    return solution


def write_solutions(
    model: Model, folder: Path, output: Path, *, split: Split | None, level: str | None, authors: bool | None
) -> Iterator[InputError | None]:
    """Solve each problem in turn, yielding what kept it from being solved, if anything.

    By default authors are given where there is no level, since the years with levels score only changes.
    """
    names = solution_names(find_problems(folder, split), folder)
    levels = {path: level or level_of(path) for path in names}
    for used in set(levels.values()):
        model.entry(used)

    def attempt(path: Path) -> dict[str, Any] | InputError:
        try:
            units = read_units(path)
        except InputError as error:
            return error
        return solve(model, units, levels[path], authors=not levels[path] if authors is None else authors)

    with _mapping(model) as each:
        outcomes = track(each(attempt, names), "Problems", len(names))
        for outcome, name in zip(outcomes, names.values(), strict=True):
            if isinstance(outcome, InputError):
                yield outcome
            else:
                write_text(output / name, json.dumps(outcome) + "\n")
                yield None


def count_solved(model: Model, problems: Sequence[Problem], level: str | None, label: str) -> Floats:
    """The counts of each problem, solved at `level` or else at its own."""
    with _mapping(model) as each:
        solutions = each(lambda problem: solve(model, problem.units, level or problem.level), problems)
        found = [solution["changes"] for solution in track(solutions, label, len(problems))]
    return count_documents((problem.changes for problem in problems), found)


@contextmanager
def _mapping(model: Model) -> Iterator[Callable[..., Iterator[Any]]]:
    """A `stack` takes two problems at a time: one's encoder keeps the cores busy while the other runs Python.

    PyTorch is slower when it is called from several threads.
    """
    if model.manifest.kind != "stack" or thread_limit() == 1:
        yield map
        return
    threads = ThreadPoolExecutor(2)
    try:
        yield threads.map
    finally:
        threads.shutdown(cancel_futures=True)
