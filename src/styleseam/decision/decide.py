"""One way in for every kind of model."""

from collections.abc import Sequence

from styleseam.decision.boundaries import decide_by_threshold
from styleseam.decision.calibration import LEAST_P, Calibration
from styleseam.decision.outcome import Decision
from styleseam.decision.passages import decide_by_passages
from styleseam.errors import UsageError
from styleseam.models.folder import Model
from styleseam.models.scorer import PassageScorer

DEFAULT_FALSE_ALARM = 0.05


def prepare(model: Model, false_alarm: float) -> None:
    """Load all that deciding needs, so that a damaged model is named before any document is read."""
    if isinstance(model.scorer(), PassageScorer):
        Calibration.of(model)
        if false_alarm < LEAST_P:
            message = f"the lowest false-alarm rate that can be promised is {LEAST_P}, not {false_alarm}"
            raise UsageError("bad-option", message)


def decide(
    model: Model,
    units: Sequence[str],
    *,
    continues: Sequence[bool] | None = None,
    level: str | None = None,
    language: str | None = None,
    false_alarm: float = DEFAULT_FALSE_ALARM,
    group: bool = True,
) -> Decision:
    """Say who wrote each unit. With `group=False` only the changes need be right, which can be cheaper."""
    if len(units) < 2:
        return Decision(score=0.0, authors=(1,) * len(units), boundary_scores=())
    scorer = model.scorer(level)
    if isinstance(scorer, PassageScorer):
        calibration = Calibration.of(model)
        return decide_by_passages(scorer, calibration, units, continues, language, false_alarm)
    return decide_by_threshold(scorer, model.entry(level).threshold, units, group=group)
