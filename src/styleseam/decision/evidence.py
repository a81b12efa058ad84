"""Differences between a flagged passage and the main author's text that a reader can check by eye.

They are counted in the text as the reader sees it. They illustrate a finding and are not a test of it:
among dozens of habits, a few differ in any passage.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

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
    """Where something is found: rows of unit, start and end. A length also has the words of each."""

    feature: str
    label: str
    places: Units
    lengths: Scores | None = None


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
                here, elsewhere, z = _compare_counts(
                    len(ours), words[passage].sum(), len(theirs), words[rest].sum()
                )
                shown = ours if here > elsewhere else theirs
            else:
                here, elsewhere, z = _compare_lengths(found.lengths[ours], found.lengths[theirs])
                shown = ours[np.argsort(found.lengths[ours] * (elsewhere - here), kind="stable")[:2]]
            if z >= LEAST_Z and max(here, elsewhere) >= LEAST_RATIO * min(here, elsewhere):
                # Examples from elsewhere are those nearest to the passage.
                distance = np.abs(found.places[shown, 0] - passage[0])
                shown = np.sort(shown[np.argsort(distance, kind="stable")[:MOST_EXAMPLES]])
                examples = tuple((unit, start, end) for unit, start, end in found.places[shown].tolist())
                rank = z * weights.get(found.feature, 0.01) ** 0.25 * (1 if shown[0] in ours else ABSENCE)
                item = Evidence(
                    segment, found.feature, found.label, round(here, 1), round(elsewhere, 1), examples
                )
                ranked[segment].append((rank, item))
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
        yield _Occurrences(habit.name, f"{habit.label} per 1,000 words", np.array(places, int).reshape(-1, 3))


def _lengths(texts: Sequence[str], words: Units, continues: Sequence[bool] | None) -> Iterator[_Occurrences]:
    places = [(unit, *span) for unit, text in enumerate(texts) for span in sentence_spans(text)]
    lengths = np.array([count_words(texts[unit][start:end]) for unit, start, end in places], float)
    yield _Occurrences("sentence-length", "words per sentence", np.array(places, int).reshape(-1, 3), lengths)

    # A paragraph is shown by its opening words.
    paragraphs = np.array(list(accumulate(int(not later) for later in continues or [False] * len(texts))))
    firsts = np.unique(paragraphs, return_index=True)[1].tolist()
    openings = [(unit, 0, len(" ".join(texts[unit][:60].split(" ")[:5]))) for unit in firsts]
    lengths = np.add.reduceat(words, firsts).astype(float)
    yield _Occurrences("paragraph-length", "words per paragraph", np.array(openings), lengths)


def _compare_counts(here: int, here_words: int, there: int, there_words: int) -> tuple[float, float, float]:
    """Both rates per 1,000 words, and the root of the likelihood-ratio statistic for their difference."""
    if max(here, there) < LEAST_COUNT or not here_words or not there_words:
        return 0, 0, 0
    rates = here / float(here_words), there / float(there_words)
    pooled = (here + there) / (here_words + there_words)
    statistic = 2 * sum(
        n * math.log(rate / pooled) for n, rate in zip((here, there), rates, strict=True) if n
    )
    visible = rates[0] < rates[1] or here >= LEAST_COUNT
    return 1000 * rates[0], 1000 * rates[1], math.sqrt(max(statistic, 0)) * visible


def _compare_lengths(here: Scores, there: Scores) -> tuple[float, float, float]:
    """Both means, and the difference of their logarithms in standard errors."""
    if not len(here) or len(there) < 2:
        return 0, 0, 0
    ours, theirs = np.log1p(here), np.log1p(there)
    error = (theirs.std(ddof=1) + 0.1) * math.sqrt(1 / len(here) + 1 / len(there))
    return float(here.mean()), float(there.mean()), float(abs(ours.mean() - theirs.mean()) / error)
