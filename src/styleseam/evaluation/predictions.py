"""Pairing each truth file with its prediction. Nothing is skipped: a gap would flatter the system."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile
from pathlib import Path, PurePosixPath
from typing import Any

from styleseam.datasets.pan import check_fit, level_of, problem_path, read_labels, solution_names
from styleseam.errors import InputError


@dataclass(frozen=True)
class Verdict:
    """What `detect` said of a whole document. An inconclusive one has no score."""

    flagged: bool
    score: float | None
    language: str | None


@dataclass(frozen=True)
class Case:
    """The labels of one problem, true and predicted."""

    problem: Path
    truth: dict[str, Any]
    predicted: dict[str, Any]
    verdict: Verdict | None = None


def read_cases(truth_files: Sequence[Path], root: Path, predictions: Path) -> list[Case]:
    """`predictions` is a folder of solutions, or the JSONL of `detect --unit line`."""
    if not predictions.exists():
        raise InputError("missing", f"{predictions}: no such file or folder")
    truths = {path: read_labels(path, "truth") for path in truth_files}
    for path, truth in truths.items():
        check_fit(path, truth, len(truth["changes"]) + 1)
    if predictions.is_dir():
        return list(_from_solutions(truths, root, predictions))
    return list(_from_results(truths, predictions))


def _from_solutions(truths: Mapping[Path, dict[str, Any]], root: Path, folder: Path) -> Iterator[Case]:
    # The truth may be one level of a run that covered them all.
    level = level_of(root)
    if level and (folder / level).is_dir() and not any(folder.glob("solution-problem-*.json")):
        folder /= level
    names = solution_names(truths, root)
    missing = [path for path, name in names.items() if not (folder / name).exists()]
    if missing:
        more = f", and {len(missing) - 1:,} more of {len(truths):,}" if len(missing) > 1 else ""
        raise InputError(
            "missing-solution",
            f"{problem_path(missing[0])}: its solution {folder / names[missing[0]]} is missing{more}",
        )
    for path, truth in truths.items():
        solution = read_labels(folder / names[path], "solution")
        check_fit(folder / names[path], solution, len(truth["changes"]) + 1)
        yield Case(problem_path(path), truth, solution)


def _from_results(truths: Mapping[Path, dict[str, Any]], file: Path) -> Iterator[Case]:
    by_name: dict[str, list[_Result]] = {}
    for result in _read_results(file):
        by_name.setdefault(result.source.name, []).append(result)
    taken = set()
    for path, truth in truths.items():
        problem = problem_path(path)
        # `detect` may have run in another folder: take the source whose path ends most like the problem's.
        named = by_name.get(problem.name, [])
        longest = max((_shared_ending(one.source, problem) for one in named), default=0)
        found = [one for one in named if _shared_ending(one.source, problem) == longest]
        if len(found) > 1 and all(one.source == found[0].source for one in found):
            raise InputError("bad-results", f"{problem}: {file} holds {len(found)} results for it")
        if len(found) != 1 or found[0].source in taken or longest < min(2, len(found[0].source.parts)):
            raise InputError("missing-solution", f"{problem}: {file} holds no result for it")
        (result,) = found
        taken.add(result.source)
        if result.error is not None:
            raise InputError("missing-solution", f"{problem}: detect failed on it: {result.error}")
        if len(result.authors) != len(truth["changes"]) + 1:
            raise InputError(
                "labels-do-not-fit",
                f"{problem}: has {len(truth['changes']) + 1} units, but its result in {file} has "
                f"{len(result.authors)}; run detect with --unit line",
            )
        changes = [int(left != right) for left, right in pairwise(result.authors)]
        predicted = {
            "changes": changes,
            "multi-author": int(any(changes)),
            "paragraph-authors": result.authors,
        }
        yield Case(problem, truth, predicted, result.verdict)


@dataclass(frozen=True)
class _Result:
    source: PurePosixPath
    authors: Sequence[int] = ()
    verdict: Verdict | None = None
    error: str | None = None


def _read_results(file: Path) -> Iterator[_Result]:
    number = 0
    try:
        with file.open("rb") as lines:
            for line in lines:
                number += 1
                if line.strip():
                    yield _parse_result(json.loads(line))
    except OSError as error:
        raise InputError("unreadable", f"{file}: cannot read: {error.strerror}") from error
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(
            "bad-results", f"{file}: line {number} is not a result of detect --format jsonl in UTF-8"
        ) from error


def _parse_result(fields: dict[str, Any]) -> _Result:
    source = PurePosixPath((fields["source"] or "-").replace("\\", "/"))
    if "error" in fields:
        return _Result(source, error=str(fields["error"]["message"]))
    words: dict[int, int] = {}
    for segment in fields.get("segments", ()):
        words[segment["author"]] = words.get(segment["author"], 0) + segment["words"]
    # A unit that was not scored is not marked as differing, so it counts for the main author.
    main = max(words, key=words.__getitem__, default=1)
    authors = [int(unit["author"] or main) for unit in fields["units"]]
    score = None if fields["verdict"] == "inconclusive" else float(fields["score"])
    return _Result(
        source, authors, Verdict(fields["verdict"] == "style-change", score, fields.get("language"))
    )


def _shared_ending(source: PurePosixPath, problem: Path) -> int:
    pairs = zip(reversed(source.parts), reversed(problem.absolute().parts), strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
