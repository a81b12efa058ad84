"""The `prose` recipe: a model for real documents, from corpora of known authors.

Authors are dealt into folds. Each fold's documents are measured in a space learned from the other folds,
and calibrated with networks fitted on the other folds, so every score is that of an unseen author.
The saved model has the space of all folds and the mean of the folds' networks.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from styleseam.datasets.authors import Work, load_corpora
from styleseam.document import count_words
from styleseam.errors import InputError, UsageError
from styleseam.features.measured import Indices
from styleseam.features.space import Space
from styleseam.models.folder import save_model
from styleseam.models.manifest import ANY_LEVEL, Manifest, Provenance, ScorerEntry
from styleseam.models.prose.store import save_networks, save_space
from styleseam.models.prose.study import Judge
from styleseam.progress import track
from styleseam.training.prose.calibrate import Trial, calibrate, essay_trials, long_trials
from styleseam.training.prose.card import card_notes
from styleseam.training.prose.careless import with_slips
from styleseam.training.prose.corpora import own_prose
from styleseam.training.prose.credits import credits_for
from styleseam.training.prose.examples import Example, examples
from styleseam.training.prose.library import Library, common_words
from styleseam.training.prose.network import fit_networks
from styleseam.training.prose.space import Chunks, fit_space
from styleseam.training.request import TrainRequest
from styleseam.training.settings import apply_overrides

FOLDS = 3
LEAST_AUTHORS = 2 * FOLDS


@dataclass(frozen=True)
class Settings:
    documents: int = 48_000
    """Made documents, over all languages."""
    long_documents: int = 1_500
    epochs: int = 6
    learning_rate: float = 4e-3
    ridge: float = 6.0
    same_subject: float = 0.1
    stitched: float = 0.2
    slips: str = "riddell_juola"
    """The English corpus that is also used with learners' slips added."""
    least_words: int = 50_000
    """A language with fewer is left out."""
    seed: int = 0

    def __post_init__(self) -> None:
        if not (0 < self.same_subject < 1 and 0 < self.stitched < 1):
            raise UsageError("bad-option", "--set same_subject and stitched must lie between 0 and 1")
        if self.documents < 100 or not self.epochs or not self.ridge:
            raise UsageError(
                "bad-option", "--set documents must be 100 or more, and epochs and ridge above 0"
            )


@dataclass(frozen=True)
class Fold:
    """Some of one language's authors, with a space that has not seen them."""

    library: Library
    space: Space
    share: float
    """Of all made documents."""


def train(request: TrainRequest) -> None:
    if request.level or request.backbone:
        raise UsageError("bad-option", "the prose recipe takes no --level and no --backbone")
    settings = apply_overrides(Settings(), request.overrides)
    chance = np.random.default_rng(settings.seed)
    by_language = _usable(request.data, settings)
    languages = list(by_language)
    common = {language: common_words(works) for language, works in by_language.items()}
    weights = np.array([_words(works) for works in by_language.values()]) ** 0.75

    spaces: dict[str, Space] = {}
    folds: list[list[Fold]] = [[] for _ in range(FOLDS)]
    for language, weight in track(list(zip(languages, weights, strict=True)), "Learning each language"):
        works = by_language[language]
        slipped = [
            with_slips(w, settings.seed) for w in works if (w.corpus, language) == (settings.slips, "en")
        ]
        chunks = Chunks.of(Library.of(works + slipped, set(common[language])))
        spaces[language] = fit_space(chunks, np.ones(len(chunks.library.works), bool), settings.ridge)
        dealt = _deal(chunks.library.works, chance)
        for number, fold in enumerate(folds):
            space = fit_space(chunks, dealt != number, settings.ridge)
            fold.append(Fold(chunks.library.subset(dealt == number), space, weight / weights.sum() / FOLDS))

    made = [_examples(fold, settings, chance) for fold in track(folds, "Making documents")]
    if not all({e.origin.kind for e in part} >= {"single", "mixed"} for part in made):
        raise InputError(
            "too-little-data", f"{request.data}: too few works of 300 words or more in one corpus"
        )
    networks, trials = [], list[Trial]()
    for number in track(range(FOLDS), "Fitting and calibrating"):
        others = [example for part in made[:number] + made[number + 1 :] for example in part]
        networks.append(
            fit_networks(others, languages, settings.epochs, settings.learning_rate, settings.seed + number)
        )
        judge = Judge(networks[-1:], settings.same_subject, settings.stitched)
        trials += essay_trials(made[number], judge, languages, chance)
        for row, part in enumerate(folds[number]):
            trials += long_trials(
                part.library, row, part.space, judge, round(settings.long_documents * part.share), chance
            )
    calibration = calibrate(trials)

    def write(folder: Path) -> Manifest:
        save_networks(folder, networks)
        for language, space in spaces.items():
            save_space(folder, language, space)
        scorer = {
            "languages": languages,
            "common": {language: " ".join(words) for language, words in common.items()},
            "same_subject": settings.same_subject,
            "stitched": settings.stitched,
        }
        works = [work for works in by_language.values() for work in works]
        return Manifest(
            name=request.name,
            kind="prose",
            unit="paragraph",
            languages=tuple(languages),
            scorers={ANY_LEVEL: ScorerEntry(settings=scorer)},
            calibration=asdict(calibration),
            provenance=Provenance(
                command=request.command,
                seed=settings.seed,
                data=f"{len(works):,} works by {len({work.author for work in works}):,} authors, the train split",
                credits=credits_for({work.corpus for work in works}),
                settings=asdict(settings),
                notes=card_notes(trials, calibration),
            ),
        )

    save_model(request.output, write)


def _usable(data: Path, settings: Settings) -> dict[str, list[Work]]:
    works = [work for work in load_corpora(data) if work.split == "train"]
    usable = {
        language: works
        for language, works in own_prose(track(works, "Reading the works")).items()
        if len({work.author for work in works}) >= LEAST_AUTHORS and _words(works) >= settings.least_words
    }
    if not usable:
        raise InputError(
            "too-little-data",
            f"{data}: no language has {LEAST_AUTHORS} authors and {settings.least_words:,} words in the train split",
        )
    return usable


def _words(works: Sequence[Work]) -> int:
    return sum(count_words(paragraph) for work in works for paragraph in work.paragraphs)


def _deal(works: Sequence[Work], chance: np.random.Generator) -> Indices:
    """Each work's fold. Authors are dealt in turn, corpus by corpus, so that every fold has every genre."""
    corpus_of = {work.author: work.corpus for work in reversed(works)}
    order = sorted(corpus_of, key=lambda author: (corpus_of[author], chance.random()))
    fold_of = {author: place % FOLDS for place, author in enumerate(order)}
    return np.array([fold_of[work.author] for work in works])


def _examples(fold: Sequence[Fold], settings: Settings, chance: np.random.Generator) -> list[Example]:
    return [
        example
        for part in fold
        for example in examples(part.library, part.space, round(settings.documents * part.share), chance)
    ]
