"""The PAN folder layout: `problem-N.txt`, one unit a line, beside `truth-problem-N.json`."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any, Literal

from styleseam.errors import InputError, UsageError
from styleseam.models.manifest import LEVELS
from styleseam.readers import MAX_FILE_BYTES

Split = Literal["train", "validation", "test"]

# The release of 2023 names its folders pan23-multi-author-analysis-dataset1/...-dataset1-train.
_LEVEL_NAMES = {level: level for level in LEVELS} | {
    f"pan23-multi-author-analysis-dataset{number}": level for number, level in enumerate(LEVELS, 1)
}
_REPORT_ONLY = ("validation", "test")
_SPLIT_NAME = re.compile(r"(?:.*dataset\d-)?(?:(train|training)|(validation|valid|val|dev)|(test))", re.I)


@dataclass(frozen=True)
class Problem:
    """A document with its truth."""

    path: Path
    level: str | None
    units: tuple[str, ...]
    changes: tuple[int, ...]
    truth: dict[str, Any]

    @property
    def authors(self) -> int | None:
        """How many wrote it, if the truth says."""
        if "paragraph-authors" in self.truth:
            return len(set(self.truth["paragraph-authors"]))
        return self.truth["authors"] if isinstance(self.truth.get("authors"), int) else None


def level_of(path: Path) -> str | None:
    """The nearest enclosing folder that is named after a level."""
    names = (part.lower() for part in reversed(path.absolute().parts))
    return next((_LEVEL_NAMES[name] for name in names if name in _LEVEL_NAMES), None)


def split_named(name: str) -> Split | None:
    match = _SPLIT_NAME.fullmatch(name)
    return None if match is None else "train" if match[1] else "validation" if match[2] else "test"


def split_of(path: Path, root: Path) -> Split | None:
    """The nearest folder between `root` and `path` that is named after a split."""
    return next(filter(None, map(split_named, reversed(path.parent.relative_to(root).parts))), None)


def set_of(path: Path, root: Path) -> Path:
    """The folder of `path` below `root`, less its split: where its solution belongs."""
    return Path(*(part for part in path.parent.relative_to(root).parts if not split_named(part)))


def set_name(path: Path, root: Path) -> str:
    """What a report calls the set that `path` belongs to."""
    own = (part for part in reversed(root.resolve().parts) if not split_named(part))
    return "/".join(set_of(path, root).parts) or next(own)


def find_problems(folder: Path, split: Split | None = None, pattern: str = "problem-*.txt") -> list[Path]:
    """Every problem file below `folder`, by folder and number. `split` keeps one split's folders."""
    if not folder.is_dir():
        raise InputError("missing", f"{folder}: {'not a folder' if folder.exists() else 'no such folder'}")
    found = _walk(folder, pattern, frozenset())
    if split and split_named(folder.resolve().name) != split:
        found = [path for path in found if split_of(path, folder) == split]
    if not found:
        where = f" in a {split} folder" if split else ""
        raise InputError("no-problems", f"{folder}: holds no {pattern.replace('*', 'N')} files{where}")
    return found


def find_training_problems(folder: Path) -> list[Path]:
    """The problems below `folder`, but for those in validation and test folders."""
    found, own = find_problems(folder), folder.resolve()
    paths = [path for path in found if split_of(path, folder) not in _REPORT_ONLY]
    if split_named(own.name) in _REPORT_ONLY and any(
        split_named(sibling.name) == "train" for sibling in own.parent.iterdir()
    ):
        paths = []
    if not paths:
        raise InputError(
            "no-training-data", f"{folder}: holds only validation or test problems; give the train folder"
        )
    return paths


def _walk(folder: Path, pattern: str, above: frozenset[Path]) -> list[Path]:
    """Unlike `rglob`, follow links to folders, and let no unreadable folder pass in silence."""
    if folder.resolve() in above:
        return []
    try:
        entries = sorted((path for path in folder.iterdir() if path.name[0] != "."), key=_natural_order)
    except OSError as error:
        raise InputError("unreadable", f"{folder}: cannot read: {error.strerror}") from error
    folders = {path: None for path in entries if path.is_dir()}
    found = [path for path in entries if path not in folders and path.match(pattern)]
    return found + [path for inner in folders for path in _walk(inner, pattern, above | {folder.resolve()})]


def _natural_order(path: Path) -> list[tuple[str, int]]:
    """Numbers by value, and levels from easy to hard."""
    name = str(LEVELS.index(path.name)) if path.name in LEVELS else path.name
    return [(text, int(digits or 0)) for text, digits in re.findall(r"(\D*)(\d*)", name)]


def solution_names(paths: Iterable[Path], root: Path) -> dict[Path, Path]:
    """For each problem or truth file below `root`, where its solution lies below the output folder."""
    owners: dict[Path, Path] = {}
    for path in paths:
        name = set_of(path, root) / f"solution-{path.stem.removeprefix('truth-')}.json"
        if owners.setdefault(name, path) != path:
            raise UsageError(
                "shared-solution",
                f"{owners[name]} and {path} would share the solution {name}; choose one split with --split",
            )
    return {path: name for name, path in owners.items()}


def truth_path(problem: Path) -> Path:
    return problem.with_name(f"truth-{problem.stem}.json")


def problem_path(truth: Path) -> Path:
    return truth.with_name(f"{truth.stem.removeprefix('truth-')}.txt")


def read_units(path: Path) -> tuple[str, ...]:
    try:
        text = _read(path, "problem").decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(
            "encoding", f"{path}: not UTF-8 text (byte {error.start}); save it as UTF-8"
        ) from error
    if "\0" in text:
        raise InputError("binary", f"{path}: holds NUL bytes, so it is not UTF-8 text")
    if not text.strip():
        raise InputError("empty", f"{path}: the file is empty")
    # Only "\n" ends a unit: some benchmark files hold a lone "\r" inside one.
    units = [line.removesuffix("\r") for line in text.split("\n")]
    while not units[-1].strip():
        units.pop()
    if len(units) == 1 and "\r" in units[0]:
        raise InputError("line-endings", f"{path}: its lines end in CR alone; save it with LF or CRLF")
    return tuple(units)


def read_labels(path: Path, role: Literal["truth", "solution"]) -> dict[str, Any]:
    """A truth or solution file, checked. `changes` is worked out where only authors are given."""
    try:
        labels = json.loads(_read(path, role))
    except (ValueError, RecursionError) as error:
        raise InputError("bad-labels", f"{path}: not valid JSON: {error}") from error
    if not isinstance(labels, dict) or not labels.keys() & {"changes", "paragraph-authors"}:
        raise InputError("bad-labels", f'{path}: must be a JSON object with a list called "changes"')
    if "paragraph-authors" in labels:
        authors = labels["paragraph-authors"]
        if not (isinstance(authors, list) and authors and all(isinstance(one, int) for one in authors)):
            raise InputError("bad-labels", f'{path}: "paragraph-authors" must be a list of whole numbers')
        labels.setdefault("changes", [left != right for left, right in pairwise(authors)])
    if not (isinstance(labels["changes"], list) and all(change in (0, 1) for change in labels["changes"])):
        raise InputError("bad-labels", f'{path}: "changes" must be a list of 0s and 1s')
    if labels.get("multi-author", 0) not in (0, 1):
        raise InputError("bad-labels", f'{path}: "multi-author" must be 0 or 1')
    labels["changes"] = [int(change) for change in labels["changes"]]
    return labels


def check_fit(path: Path, labels: dict[str, Any], units: int) -> None:
    for key, needed in (("changes", units - 1), ("paragraph-authors", units)):
        if key in labels and len(labels[key]) != needed:
            raise InputError(
                "labels-do-not-fit",
                f'{path}: "{key}" has {len(labels[key])} labels, but its problem has {units} units '
                f"and needs {needed}",
            )


def load_problem(path: Path) -> Problem:
    units, truth = read_units(path), read_labels(truth_path(path), "truth")
    check_fit(truth_path(path), truth, len(units))
    return Problem(path, level_of(path), units, tuple(truth["changes"]), truth)


def load_problems(folder: Path, split: Split | None = None) -> list[Problem]:
    return [load_problem(path) for path in find_problems(folder, split)]


def load_sets(folder: Path, split: Split | None) -> dict[str, list[Problem]]:
    """The problems of one split, by set. Several splits are refused: they must not be pooled."""
    sets: dict[str, list[Problem]] = {}
    for path in solution_names(find_problems(folder, split), folder):
        sets.setdefault(set_name(path, folder), []).append(load_problem(path))
    return sets


def same_text(unit: str) -> str:
    """What two units must have in common to count as one: all but their spacing."""
    return " ".join(unit.split())


def _read(path: Path, role: str) -> bytes:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError("too-large", f"{path}: over the limit of {MAX_FILE_BYTES // 10**6} MB")
        return path.read_bytes()
    except FileNotFoundError as error:
        raise InputError("missing", f"{path}: the {role} file is missing") from error
    except OSError as error:
        raise InputError("unreadable", f"{path}: cannot read: {error.strerror}") from error
