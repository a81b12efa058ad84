"""The sections that a `prose` model adds to its card."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from scipy.stats import mannwhitneyu

from styleseam.decision.calibration import Calibration
from styleseam.features.layout import ESSAY_WORDS
from styleseam.training.prose.calibrate import LEAST_DOCUMENTS, Trial

_LIMITS = """## Where it fails

- It finds a change of style, not a culprit. One person's text from another occasion is often flagged too.
- It misses passages under about 150 words, and anything that was rewritten to fit. It cannot tell who wrote a
  document that has one author throughout, and it is not an AI detector.
- Its rates were measured on the genres above. Poetry, drama, transcripts, translations, forms and deliberate
  changes of voice are unmeasured.
- A language with few authors or a single genre above has a less certain rate."""


def card_notes(trials: Sequence[Trial], calibration: Calibration) -> tuple[str, ...]:
    sets: dict[str, list[Trial]] = defaultdict(list)
    for trial in trials:
        origin = trial.origin
        long = origin.words > ESSAY_WORDS
        sets["collected works, all languages" if long else f"{origin.corpus} ({origin.language})"].append(
            trial
        )
    rows = [
        _row(name, part, calibration) for name, part in sorted(sets.items()) if len(part) >= LEAST_DOCUMENTS
    ]
    table = [
        "## Cross-validation",
        "",
        "Documents made from the training corpora, each scored by parts of the model that had not seen its",
        "authors. The thresholds come from these same single-author documents. Flags are at a false-alarm rate of 0.05.",
        "",
        "| Corpus | Documents | Single flagged | Mixed caught | Stitched flagged | AUC against single | AUC against stitched |",
        "| --- | --- | --- | --- | --- | --- | --- |",
        *rows,
    ]  # fmt: skip
    return "\n".join(table), _LIMITS


def _row(name: str, trials: Sequence[Trial], calibration: Calibration) -> str:
    def flagged(trial: Trial) -> bool:
        made = trial.origin
        sentences = made.grain != "paragraph"
        return calibration.p_value(trial.strength, made.language, made.words, sentences=sentences) <= 0.05

    def auc(others: Sequence[Trial]) -> str:
        if not mixed or not others:
            return ""
        above = mannwhitneyu([t.strength for t in mixed], [t.strength for t in others]).statistic
        return f"{above / len(mixed) / len(others):.2f}"

    single, mixed, stitched = (
        [t for t in trials if t.origin.kind == k] for k in ("single", "mixed", "stitched")
    )
    shares = [
        f"{np.mean([flagged(t) for t in part]):.1%}" if part else "" for part in (single, mixed, stitched)
    ]
    return f"| {' | '.join([name, str(len(trials)), *shares, auc(single), auc(stitched)])} |"
