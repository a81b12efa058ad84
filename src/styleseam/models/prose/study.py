"""Scoring the passages of one measured text."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from styleseam.features.contrast import contrast, subject_difference
from styleseam.features.habits import habits_of
from styleseam.features.layout import ESSAY_WORDS, lay_out
from styleseam.features.measured import Floats, Measured, join
from styleseam.features.space import Space
from styleseam.models.prose.network import Network
from styleseam.models.scorer import Comparison, Scan, Scores, Study, Units


@dataclass(frozen=True)
class Judge:
    """Turns rows of differences into odds. Its networks come in pairs: on all columns, and on style alone."""

    networks: Sequence[tuple[Network, Network]]
    same_subject: float
    """The assumed share of second authors who keep so close to the subject that only style betrays them."""
    stitched: float
    """The assumed share of one author's documents that are put together from separate works."""

    def logits(self, rows: Floats, language: int) -> Scores:
        """(3, candidates): another author, another work of the same author, another author by style alone."""
        outputs = [np.hstack([network(rows, language) for network in pair]) for pair in self.networks]
        return np.asarray(np.mean(outputs, axis=0, dtype=np.float64).T)

    def odds(self, rows: Floats, language: int, words: float) -> Scores:
        mixed, stitched, style = self.logits(rows, language) - np.log(len(rows))
        if words > ESSAY_WORDS:
            # At this length the networks learned against one author's collected works to begin with.
            return np.asarray(mixed)
        two = np.logaddexp(mixed + np.log1p(-self.same_subject), style + np.log(self.same_subject))
        one = np.logaddexp(np.log1p(-self.stitched), np.log(self.stitched) + np.logaddexp.reduce(stitched))
        return np.asarray(two - one)


class ProseStudy(Study):
    def __init__(self, text: Measured, language: str, number: int, space: Space, judge: Judge) -> None:
        """`number` is the language's row in the networks."""
        self._text, self._language, self._number, self._space, self._judge = (
            text,
            language,
            number,
            space,
            judge,
        )
        self.words = text.unit_words.astype(np.float64)

    def scan(self, units: Units) -> Scan:
        text = self._text.take(units)
        layout = lay_out(text)
        odds = self._judge.odds(contrast(text, layout, self._space), self._number, text.words.sum())
        return Scan(units, layout.cut_units[layout.passages], odds)

    def compare(self, first: Units, second: Units) -> Comparison:
        text = join([self._text.take(first), self._text.take(second)])
        rows = contrast(text, lay_out(text, only_cut=len(first)), self._space)
        mixed, stitched, _ = self._judge.logits(rows, self._number)[:, 0]
        other = mixed if text.words.sum() > ESSAY_WORDS else mixed - np.logaddexp(0, stitched)
        return Comparison(float(other), float(subject_difference(rows)[0]))

    def habit_weights(self) -> dict[str, float]:
        names = [habit.name for habit, _ in habits_of(self._language)]
        weights = self._space.habit_weights.tolist()
        return dict(zip(names, weights, strict=False)) | {
            "sentence-length": weights[-2],
            "paragraph-length": weights[-1],
        }
