"""Scoring the passages of one measured text."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from styleseam.features.contrast import contrast, subject_difference
from styleseam.features.habits import habits_of
from styleseam.features.layout import ESSAY_WORDS, lay_out
from styleseam.features.measured import Floats, Measured, join
from styleseam.features.space import Space
from styleseam.models.prose.network import Networks
from styleseam.models.scorer import Comparison, Scan, Scores, Study, Units


@dataclass(frozen=True)
class Judge:
    """Turns rows of differences into log-odds, by the mean of its networks."""

    networks: Sequence[Networks]
    same_subject: float
    """The assumed share of second authors who keep so close to the subject that only style betrays them."""
    stitched: float
    """The assumed share of one author's documents that are put together from separate works."""

    def logits(self, part: str, rows: Floats, language: int) -> Scores:
        """(outputs, candidates), from one of the `Networks`."""
        outputs = [getattr(fold, part)(rows, language) for fold in self.networks]
        return np.asarray(np.mean(outputs, axis=0, dtype=np.float64).T)

    def odds(self, rows: Floats, language: int, words: float) -> Scores:
        prior = -np.log(len(rows))
        if words > ESSAY_WORDS:
            return np.asarray(self.logits("book", rows, language)[0] + prior)
        mixed, stitched = self.logits("essay", rows, language) + prior
        (style,) = self.logits("style", rows, language) + prior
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
        long = text.words.sum() > ESSAY_WORDS
        mixed, stitched = self._judge.logits("book" if long else "essay", rows, self._number)[:, 0]
        other = mixed if long else mixed - np.logaddexp(0, stitched)
        return Comparison(float(other), float(subject_difference(rows)[0]))

    def lean(self, units: Units, first: Units, second: Units) -> Scores:
        if min(len(first), len(second)) < 2:
            return np.zeros(len(units))
        # Each side is two atoms, so that its likeness to itself is free of its own noise.
        text = join([self._text.take(part) for part in (first, second, units)])
        sides = [0, len(first) // 2, len(first), len(first) + len(second) // 2]
        atoms = text.unit_edges[[*sides, *(len(first) + len(second) + np.arange(len(units)))]]
        words = np.add.reduceat(text.words, atoms)
        likeness = self._space.likeness(text, atoms)[0] / np.outer(words, words)
        towards = likeness[:, 4:, :2].mean(2) - likeness[:, 4:, 2:4].mean(2)
        midway = (likeness[:, 0, 1] - likeness[:, 2, 3]) / 2
        own = np.einsum("vii->vi", likeness)[:, 4:] - 2 * likeness[:, 4:, :4].mean(2)
        noise = ((own + likeness[:, :4, :4].mean((1, 2))[:, None]) * words[4:]).mean(1)
        pull = (towards - midway[:, None]) * words[4:] / (np.abs(noise[:, None]) + 1e-9)
        return np.asarray(pull.sum(0), np.float64)

    def habit_weights(self) -> dict[str, float]:
        names = [habit.name for habit, _ in habits_of(self._language)]
        weights = self._space.habit_weights.tolist()
        return dict(zip(names, weights, strict=False)) | {
            "sentence-length": weights[-2],
            "paragraph-length": weights[-1],
        }
