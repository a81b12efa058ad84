"""Differences between a flagged passage and the main author's text that a reader can check by eye.

They are counted in the text as the reader sees it. They illustrate a finding and are not a test of it:
among dozens of habits, a few differ in any passage.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from styleseam.analysis import Evidence
from styleseam.document import count_words
from styleseam.features.habits import habits_of
from styleseam.features.plain import SAME_MARKS, sentence_spans
from styleseam.models.scorer import Scores, Units

MOST_HABITS = 5
MOST_EXAMPLES = 6
LEAST_Z = 1.5
LEAST_RATIO = 1.3
LEAST_COUNT = 2
ABSENCE = 0.8
"""What a passage lacks is harder to see than what it holds, so it ranks a little lower."""


@dataclass(frozen=True)
class _Occurrences:
    feature: str
    label: str
    places: Units
    """Rows of unit, start and end, in order."""
    lengths: Scores | None = None
    """For sentences and paragraphs, whose words are averaged and not counted."""


class _Difference(NamedTuple):
    here: float
    elsewhere: float
    z: float
    shown: Units
    """Rows of `places`."""


def find_evidence(
    units: Sequence[str],
    continues: Sequence[bool] | None,
    language: str | None,
    passages: Mapping[int, Units],
    rest: Units,
    weights: Mapping[str, float],
) -> tuple[Evidence, ...]:
    """For each of `passages`, given by its segment's index, the habits that most set it apart from `rest`."""
    texts = [unit.translate(SAME_MARKS) for unit in units]
    words = np.array([count_words(text) for text in texts])
    ranked: dict[int, list[tuple[float, Evidence]]] = {segment: [] for segment in passages}
    for found in [*_habits(texts, language), *_lengths(texts, words, continues)]:
        theirs = np.flatnonzero(np.isin(found.places[:, 0], rest))
        for segment, passage in passages.items():
            ours = np.arange(*np.searchsorted(found.places[:, 0], [passage[0], passage[-1] + 1]))
            if found.lengths is None:
                difference = _compare_counts(ours, words[passage].sum(), theirs, words[rest].sum())
            else:
                difference = _compare_lengths(ours, theirs, found.lengths)
            if difference is None:
                continue
            here, elsewhere, z, shown = difference
            if z >= LEAST_Z and max(here, elsewhere) >= LEAST_RATIO * min(here, elsewhere):
                examples = tuple((unit, start, end) for unit, start, end in found.places[shown].tolist())
                rank = z * weights.get(found.feature, 0.01) ** 0.25 * (1 if shown[0] in ours else ABSENCE)
                figures = round(here, 1), round(elsewhere, 1)
                ranked[segment].append(
                    (rank, Evidence(segment, found.feature, found.label, *figures, examples))
                )
    return tuple(
        item
        for items in ranked.values()
        for _, item in sorted(items, key=lambda pair: -pair[0])[:MOST_HABITS]
    )


def _habits(texts: Sequence[str], language: str | None) -> Iterator[_Occurrences]:
    for habit, pattern in habits_of(language):
        places = [
            (unit, *match.span()) for unit, text in enumerate(texts) for match in pattern.finditer(text)
        ]
        yield _Occurrences(habit.name, f"{habit.label} per 1,000 words", _rows(places))


def _lengths(texts: Sequence[str], words: Units, continues: Sequence[bool] | None) -> Iterator[_Occurrences]:
    places = [(unit, *span) for unit, text in enumerate(texts) for span in sentence_spans(text)]
    lengths = np.array([count_words(texts[unit][start:end]) for unit, start, end in places], float)
    yield _Occurrences("sentence-length", "words per sentence", _rows(places), lengths)
    if not any(continues or ()):
        whole = np.flatnonzero(words)
        places = [(unit, 0, len(texts[unit])) for unit in whole.tolist()]
        yield _Occurrences(
            "paragraph-length", "words per paragraph", _rows(places), words[whole].astype(float)
        )


def _rows(places: Sequence[tuple[int, int, int]]) -> Units:
    return np.array(places, np.int64).reshape(-1, 3)


def _compare_counts(ours: Units, our_words: int, theirs: Units, their_words: int) -> _Difference | None:
    """Rates per 1,000 words; z is the root of the likelihood-ratio statistic. The richer side is shown."""
    if not our_words or not their_words:
        return None
    counts, rates = (len(ours), len(theirs)), (len(ours) / float(our_words), len(theirs) / float(their_words))
    richer = ours if rates[0] > rates[1] else theirs
    if len(richer) < LEAST_COUNT:
        return None
    pooled = sum(counts) / (our_words + their_words)
    statistic = 2 * sum(
        count * math.log(rate / pooled) for count, rate in zip(counts, rates, strict=True) if count
    )
    spread = np.linspace(0, len(richer) - 1, min(len(richer), MOST_EXAMPLES)).round().astype(int)
    return _Difference(1000 * rates[0], 1000 * rates[1], math.sqrt(max(statistic, 0)), richer[spread])


def _compare_lengths(ours: Units, theirs: Units, lengths: Scores) -> _Difference | None:
    """Mean words; z is the difference of their logarithms in standard errors. The most extreme is shown."""
    if not len(ours) or len(theirs) < 2:
        return None
    here, there = np.log1p(lengths[ours]), np.log1p(lengths[theirs])
    z = (here.mean() - there.mean()) / (there.std(ddof=1) + 0.1) / math.sqrt(1 / len(here) + 1 / len(there))
    shown = ours[[np.argmax(here * z)]]
    return _Difference(float(lengths[ours].mean()), float(lengths[theirs].mean()), abs(float(z)), shown)
