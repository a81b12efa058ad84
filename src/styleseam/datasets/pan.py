"""The PAN folder layout: `problem-N.txt`, one unit a line, beside `truth-problem-N.json`."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from styleseam.errors import InputError
from styleseam.models.manifest import LEVELS


@dataclass(frozen=True)
class Problem:
    """A document with its truth."""

    path: Path
    level: str | None
    units: tuple[str, ...]
    changes: tuple[int, ...]
    truth: dict[str, Any]


def level_of(path: Path) -> str | None:
    """The nearest enclosing folder that is named after a level."""
    return next((part for part in reversed(path.absolute().parts) if part in LEVELS), None)


def find_problems(folder: Path) -> list[Path]:
    """Every problem file below `folder`, by folder and number."""
    found = [path for path in folder.rglob("problem-*.txt") if path.is_file()]
    if not found:
        raise InputError("no-problems", f"{folder}: holds no problem-N.txt files")
    return sorted(found, key=lambda path: (path.parent, [int(n) for n in re.findall(r"\d+", path.name)]))


def read_units(path: Path) -> tuple[str, ...]:
    # Only "\n" ends a unit: some benchmark files hold a lone "\r" inside one.
    text = path.read_bytes().decode("utf-8-sig").removesuffix("\n")
    return tuple(line.removesuffix("\r") for line in text.split("\n"))


def load_problems(folder: Path) -> list[Problem]:
    problems = []
    for path in find_problems(folder):
        truth = json.loads(path.with_name(f"truth-{path.stem}.json").read_bytes())
        problems.append(Problem(path, level_of(path), read_units(path), tuple(truth["changes"]), truth))
    return problems
