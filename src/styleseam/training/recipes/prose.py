"""The `prose` recipe: a model for real documents, from corpora of known authors.

Authors are dealt into folds. Each fold's documents are measured in a space learned from the other folds,
and calibrated with networks fitted on the other folds, so every score is that of an unseen author.
The saved model has the space of all folds and the mean of the folds' networks.
"""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from styleseam.datasets.authors import Work
from styleseam.errors import InputError, UsageError
from styleseam.models.folder import save_model
from styleseam.models.manifest import ANY_LEVEL, Manifest, Provenance, ScorerEntry
from styleseam.models.prose.network import Networks
from styleseam.models.prose.store import save_networks, save_space
from styleseam.models.prose.study import Judge
from styleseam.progress import track
from styleseam.training.prose.calibrate import Trial, calibrate, essay_trials, long_trials
from styleseam.training.prose.card import card_notes
from styleseam.training.prose.careless import with_slips
from styleseam.training.prose.corpora import total_words, training_works
from styleseam.training.prose.credits import credits_for
from styleseam.training.prose.examples import Example, examples
from styleseam.training.prose.folds import FOLDS, Language, learn_language
from styleseam.training.prose.network import fit_networks
from styleseam.training.request import TrainRequest
from styleseam.training.settings import apply_overrides


@dataclass(frozen=True)
class Settings:
    documents: int = 54_000
    """Made documents of essay length, over all languages."""
    long_documents: int = 6_000
    """A quarter as many again are made for calibration."""
    networks: int = 2
    """For each fold, from different seeds."""
    epochs: int = 5
    learning_rate: float = 4e-3
    ridge: float = 20.0
    same_subject: float = 0.03
    stitched: float = 0.2
    slips: str = "riddell_juola"
    """The English corpus that is also used with learners' slips added."""
    least_words: int = 50_000
    """A language with fewer is left out."""
    seed: int = 0

    def __post_init__(self) -> None:
        if not (0 < self.same_subject < 1 and 0 < self.stitched < 1):
            raise UsageError("bad-option", "--set same_subject and stitched must lie between 0 and 1")
        if self.documents < 100 or not (self.networks and self.epochs and self.ridge):
            raise UsageError(
                "bad-option", "--set documents must be 100 or more, networks, epochs and ridge above 0"
            )


class _Run:
    def __init__(self, works: Mapping[str, list[Work]], settings: Settings) -> None:
        self.settings, self.chance = settings, np.random.default_rng(settings.seed)
        self.languages: dict[str, Language] = {}
        for code, own in track(works.items(), "Learning each language"):
            copies = [with_slips(w, settings.seed) for w in own if (w.corpus, code) == (settings.slips, "en")]
            self.languages[code] = learn_language(own, copies, settings.ridge, self.chance)
        weights = np.array([total_words(own) for own in works.values()]) ** 0.75
        self.shares = weights / weights.sum() / FOLDS

    def examples(self, fold: int) -> Iterator[Example]:
        for language, share in zip(self.languages.values(), self.shares, strict=True):
            for long, count in ((False, self.settings.documents), (True, self.settings.long_documents)):
                yield from examples(*language.folds[fold], round(count * share), self.chance, long=long)

    def cross_validate(self, fold: int, made: list[list[Example]]) -> tuple[list[Networks], list[Trial]]:
        settings, codes = self.settings, list(self.languages)
        others = [example for part in made if part is not made[fold] for example in part]
        seeds = self.chance.integers(2**31, size=settings.networks).tolist()
        networks = [fit_networks(others, codes, settings.epochs, settings.learning_rate, s) for s in seeds]
        judge = Judge(networks, settings.same_subject, settings.stitched)
        trials = list(essay_trials(made[fold], judge, codes, self.chance))
        for row, (language, share) in enumerate(zip(self.languages.values(), self.shares, strict=True)):
            library, space = language.folds[fold]
            trials += long_trials(
                library, row, space, judge, round(settings.long_documents * share / 4), self.chance
            )
        return networks, trials


def train(request: TrainRequest) -> None:
    if request.level or request.backbone:
        raise UsageError("bad-option", "the prose recipe takes no --level and no --backbone")
    settings = apply_overrides(Settings(), request.overrides)
    by_language = training_works(request.data, settings.least_words)
    works = [work for own in by_language.values() for work in own]
    authors = {work.author for work in works}
    run = _Run(by_language, settings)
    made = [list(run.examples(fold)) for fold in track(range(FOLDS), "Making documents")]
    if not all({example.origin.kind for example in part} >= {"single", "mixed"} for part in made):
        raise InputError(
            "too-little-data", f"{request.data}: too few authors share a corpus and write at length"
        )
    results = [run.cross_validate(fold, made) for fold in track(range(FOLDS), "Fitting and calibrating")]
    networks, trials = zip(*results, strict=True)

    def write(folder: Path) -> Manifest:
        save_networks(folder, [one for fold in networks for one in fold])
        for code, language in run.languages.items():
            save_space(folder, code, language.space)
        scorer = {
            "languages": list(run.languages),
            "common": {code: " ".join(language.common) for code, language in run.languages.items()},
            "same_subject": settings.same_subject,
            "stitched": settings.stitched,
        }
        return Manifest(
            name=request.name,
            kind="prose",
            unit="paragraph",
            languages=tuple(run.languages),
            scorers={ANY_LEVEL: ScorerEntry(settings=scorer)},
            calibration=asdict(calibrate([trial for fold in trials for trial in fold])),
            provenance=Provenance(
                command=request.command,
                seed=settings.seed,
                data=f"{len(works):,} works by {len(authors):,} authors, the train split",
                credits=credits_for({work.corpus for work in works}),
                settings=asdict(settings),
                notes=card_notes(trials),
            ),
        )

    save_model(request.output, write)
