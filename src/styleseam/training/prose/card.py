"""The sections that a `prose` model adds to its card."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from styleseam.evaluation.metrics import auc
from styleseam.evaluation.tables import percent, table
from styleseam.features.layout import ESSAY_WORDS
from styleseam.training.prose.calibrate import LEAST_DOCUMENTS, Trial, calibrate
from styleseam.training.prose.examples import KINDS

RATES = (0.01, 0.05, 0.10)

Scored = tuple[Trial, float]
"""With its p-value."""

_METHOD = """## Cross-validation

Documents made from the training corpora. Each was scored and calibrated with the other two thirds of the
authors. Inserts hold from about 150 words to half of a document. The documents of a corpus overlap, so its
figures are less certain than their number suggests. "Collected" documents join one author's works, up to
10,000 words."""

_LIMITS = """## Where it fails

- It finds a change of style, not a culprit. One person's text from another occasion is often flagged too.
- It misses short passages, anything that was rewritten to fit, and most changes in text that follows a house
  style, such as news. It cannot tell who wrote a document that has one author throughout, and it is
  not an AI detector.
- Its rates were measured on the corpora above. Poetry, drama, transcripts, translations, forms and deliberate
  changes of voice are unmeasured.
- A language with few authors or a single genre above has a less certain rate."""


def card_notes(folds: Sequence[Sequence[Trial]]) -> tuple[str, ...]:
    languages: dict[str, list[Scored]] = defaultdict(list)
    corpora: dict[str, list[Scored]] = defaultdict(list)
    for fold in folds:
        calibration = calibrate([trial for other in folds if other is not fold for trial in other])
        for trial in fold:
            made = trial.origin
            p_value = calibration.p_value(trial.strength, made.language, made.words, sentences=made.sentences)
            if made.words <= ESSAY_WORDS:
                corpora[f"{made.corpus} ({made.language})"].append((trial, p_value))
            if made.kind == "single":
                languages[made.language if made.words <= ESSAY_WORDS else "collected"].append(
                    (trial, p_value)
                )
    by_language = table(
        ["One author", "Documents", *(f"Flagged at {rate:.2f}" for rate in RATES)],
        ([name, len(part), *(_flagged(part, rate) for rate in RATES)] for name, part in _sizeable(languages)),
    )
    by_corpus = table(
        [
            "At 0.05",
            "Documents",
            *(f"{kind.title()} flagged" for kind in KINDS),
            "AUC, single",
            "AUC, stitched",
        ],
        ([name, len(part), *_figures(part)] for name, part in _sizeable(corpora)),
    )
    return _METHOD, by_language, by_corpus, _LIMITS


def _sizeable(groups: dict[str, list[Scored]]) -> list[tuple[str, list[Scored]]]:
    return [(name, groups[name]) for name in sorted(groups) if len(groups[name]) >= LEAST_DOCUMENTS]


def _flagged(scored: Sequence[Scored], rate: float) -> str | None:
    return percent(sum(p_value <= rate for _, p_value in scored) / len(scored)) if scored else None


def _figures(scored: Sequence[Scored]) -> list[str | float | None]:
    kinds = [[pair for pair in scored if pair[0].origin.kind == kind] for kind in KINDS]
    single, mixed, stitched = (np.array([trial.strength for trial, _ in part]) for part in kinds)
    ranked = [auc(mixed, others) if len(mixed) and len(others) else None for others in (single, stitched)]
    return [*(_flagged(part, 0.05) for part in kinds), *ranked]
