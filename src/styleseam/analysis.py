"""The result of analysing one document."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from styleseam.document import Notice, Span, UnitKind
from styleseam.errors import StyleseamError
from styleseam.version import __version__

SCHEMA = 1

Verdict = Literal["style-change", "no-change-found", "inconclusive"]
Reason = Literal["too-short", "unsupported-language"]


@dataclass(frozen=True, slots=True)
class AnalysedUnit:
    """A unit with its author, who is None if the unit was left out or the verdict is inconclusive."""

    text: str
    start: int
    end: int
    page: int | None
    author: int | None
    excluded: str | None
    masked: tuple[Span, ...] = ()
    continues: bool = False


@dataclass(frozen=True, slots=True)
class Boundary:
    """The place between two scored units, given by their indices."""

    left: int
    right: int
    score: float
    change: bool


@dataclass(frozen=True, slots=True)
class Segment:
    """A run of units by one author; `last` is included."""

    first: int
    last: int
    author: int
    words: int
    subject_changes: bool = False
    """Whether a passage that differs in style also differs in subject from the rest."""


@dataclass(frozen=True, slots=True)
class Evidence:
    """A habit that sets a segment apart. An example is a unit's index, then start and end within it."""

    segment: int
    feature: str
    label: str
    here: float
    elsewhere: float
    examples: tuple[tuple[int, int, int], ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Analysis:
    """Everything that a report shows. `docs/results.md` describes each field."""

    source: str | None
    sha256: str
    model_name: str
    model_version: str
    unit: UnitKind
    false_alarm: float
    language: str | None
    words: int
    """Words that were scored."""
    verdict: Verdict
    reason: Reason | None = None
    score: float | None = None
    p_value: float | None = None
    stitched_rate: float | None = None
    """The share of documents stitched from different works of one author that score as high."""
    authors: int | None = None
    units: tuple[AnalysedUnit, ...]
    boundaries: tuple[Boundary, ...] = ()
    segments: tuple[Segment, ...] = ()
    evidence: tuple[Evidence, ...] = ()
    warnings: tuple[Notice, ...] = ()

    @property
    def main_author(self) -> int | None:
        """The author of the most words. Everyone else's segments are the passages that differ."""
        words: dict[int, int] = {}
        for segment in self.segments:
            words[segment.author] = words.get(segment.author, 0) + segment.words
        return max(words, key=words.__getitem__, default=None)

    def to_dict(self, *, text: bool = True) -> dict[str, Any]:
        """The JSON result. With `text=False` the units carry no text."""
        return {
            "schema": SCHEMA,
            "styleseam": __version__,
            "source": self.source,
            "sha256": self.sha256,
            "model": {"name": self.model_name, "version": self.model_version},
            "settings": {"unit": self.unit, "false_alarm": self.false_alarm},
            "language": self.language,
            "words": self.words,
            "verdict": self.verdict,
            "reason": self.reason,
            "score": self.score,
            "p_value": self.p_value,
            "stitched_rate": self.stitched_rate,
            "authors": self.authors,
            "units": [_unit_to_dict(unit, text=text) for unit in self.units],
            "boundaries": [asdict(boundary) for boundary in self.boundaries],
            "segments": [asdict(segment) for segment in self.segments],
            "evidence": [
                asdict(item) | {"examples": [list(example) for example in item.examples]}
                for item in self.evidence
            ],
            "warnings": [asdict(warning) for warning in self.warnings],
        }


@dataclass(frozen=True, slots=True)
class Failure:
    """What stands in the place of an analysis when an input could not be read."""

    source: str | None
    code: str
    message: str

    @classmethod
    def of(cls, source: str | None, error: StyleseamError) -> "Failure":
        return cls(source, error.code, error.message)

    def to_dict(self) -> dict[str, Any]:
        error = {"code": self.code, "message": self.message}
        return {"schema": SCHEMA, "source": self.source, "error": error}


def _unit_to_dict(unit: AnalysedUnit, *, text: bool) -> dict[str, Any]:
    fields = asdict(unit) | {"masked": [list(span) for span in unit.masked]}
    if not text:
        del fields["text"]
    return fields
