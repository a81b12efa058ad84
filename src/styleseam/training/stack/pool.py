"""Pooling benchmarks without leaking their reporting sets into training."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from styleseam.datasets.pan import (
    Problem,
    find_problems,
    find_training_problems,
    load_problem,
    read_units,
)
from styleseam.training.pan_data import hold_out

LEAST_WORDS = 10
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_WORD = re.compile(r"\w+")


def load_pool(folders: Sequence[Path], guarded: Sequence[Path]) -> dict[Path, list[Problem]]:
    """The clean training problems of each set below `folders`, by the folder that holds them.

    A problem is clean if it shares no long sentence with a validation, test or held-out problem below
    `folders` or `guarded`. Sentences are compared so that years of sentences meet years of paragraphs.
    """
    pooled = {folder.resolve() for folder in folders}
    sets: dict[Path, list[Problem]] = {}
    taboo: set[str] = set()
    for folder in dict.fromkeys(folder.resolve() for folder in (*folders, *guarded)):
        training = find_training_problems(folder)
        for path in set(find_problems(folder)).difference(training):
            taboo.update(_long_sentences(read_units(path)))
        for parent in dict.fromkeys(path.parent for path in training):
            train, held_out = hold_out([load_problem(path) for path in training if path.parent == parent])
            taboo.update(sentence for problem in held_out for sentence in _long_sentences(problem.units))
            if folder in pooled:
                sets[parent.resolve()] = train
    return {
        parent: [problem for problem in problems if taboo.isdisjoint(_long_sentences(problem.units))]
        for parent, problems in sets.items()
    }


def _long_sentences(units: Sequence[str]) -> Iterator[str]:
    for unit in units:
        for text in (unit, *_SENTENCE_END.split(unit)):
            if len(words := _WORD.findall(text.lower())) >= LEAST_WORDS:
                yield " ".join(words)
