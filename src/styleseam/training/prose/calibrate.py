"""How documents by authors whom a model has not seen score under it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from styleseam.decision.calibration import SHARES, Calibration, groups_of
from styleseam.decision.survey import survey
from styleseam.features.contrast import subject_difference
from styleseam.features.layout import ESSAY_WORDS, LONGEST_SCAN
from styleseam.features.space import Space
from styleseam.models.prose.study import Judge, ProseStudy
from styleseam.training.prose.careless import SUFFIX
from styleseam.training.prose.examples import SHORTEST_LONG, Example, Origin, draw_grain, hosts
from styleseam.training.prose.library import Library
from styleseam.training.prose.splices import Maker

LEAST_DOCUMENTS = 60
"""A smaller group gets no curve of its own."""
GENRE_SHARE = 0.07
"""Of the English documents. A smaller corpus repeats too few works to show its own rate."""


@dataclass(frozen=True)
class Trial:
    origin: Origin
    strength: float
    subject: float = 0.0
    """The difference of subject of one candidate passage, drawn at random."""


def essay_trials(
    examples: Sequence[Example], judge: Judge, languages: Sequence[str], chance: np.random.Generator
) -> Iterator[Trial]:
    for example in examples:
        origin, rows = example.origin, example.rows.astype(np.float32)
        if origin.words <= ESSAY_WORDS and not origin.corpus.endswith(SUFFIX):
            odds = judge.odds(rows, languages.index(origin.language), origin.words)
            yield Trial(
                origin, float(np.logaddexp.reduce(odds)), float(chance.choice(subject_difference(rows)))
            )


def long_trials(
    library: Library, number: int, space: Space, judge: Judge, count: int, chance: np.random.Generator
) -> Iterator[Trial]:
    """One author's collected works, which differ more than the chapters of one book do."""
    real = np.array([not work.corpus.endswith(SUFFIX) for work in library.works])
    for host in hosts(library, real & (library.author_words > SHORTEST_LONG), count, chance):
        grain = draw_grain(chance)
        text = Maker(library, grain, chance).collected(host, chance.uniform(SHORTEST_LONG, LONGEST_SCAN))
        origin = Origin(
            library.language, library.works[host].corpus, "single", grain, float(text.words.sum())
        )
        yield Trial(origin, survey(ProseStudy(text, library.language, number, space, judge)).strength)


def calibrate(trials: Sequence[Trial]) -> Calibration:
    single, genres, stitched = defaultdict(list), defaultdict(list), defaultdict(list)
    subjects = []
    for trial in trials:
        origin = trial.origin
        if origin.kind == "stitched":
            stitched[origin.language].append(trial.strength)
        elif origin.kind == "single":
            for group in groups_of(origin.language, origin.words, sentences=origin.sentences):
                single[group].append(trial.strength)
            if origin.words <= ESSAY_WORDS:
                subjects.append(trial.subject)
                if origin.language == "en":
                    genres[origin.corpus.partition("_")[0]].append(trial.strength)
    return Calibration(
        single={"any": _curve(single["any"])} | _curves(single, LEAST_DOCUMENTS),
        genres=_curves(genres, max(GENRE_SHARE * sum(map(len, genres.values())), LEAST_DOCUMENTS)),
        stitched=_curves(stitched, LEAST_DOCUMENTS),
        subject=round(float(np.quantile(subjects, 0.9)), 3),
    )


def _curves(groups: dict[str, list[float]], least: float) -> dict[str, list[float]]:
    return {name: _curve(values) for name, values in sorted(groups.items()) if len(values) >= least}


def _curve(strengths: list[float]) -> list[float]:
    """Ranks are those of a conformal test, which allows for the size of the sample."""
    return [
        round(float(value), 3) for value in np.quantile(strengths, 1 - np.array(SHARES), method="weibull")
    ]
