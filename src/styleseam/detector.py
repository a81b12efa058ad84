"""The way through: read, score, decide."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from styleseam.analysis import AnalysedUnit, Analysis, Boundary, Segment
from styleseam.decision.decide import DEFAULT_FALSE_ALARM, decide, prepare
from styleseam.decision.outcome import Decision
from styleseam.document import Document, Notice, UnitKind, count_words
from styleseam.errors import UsageError
from styleseam.features.layout import ESSAY_WORDS, LEAST_WORDS
from styleseam.models.card import RESEARCH_ONLY
from styleseam.models.folder import Model, load_model
from styleseam.readers import ReadOptions, read_text, revise

LEAST_WORDS_UNCALIBRATED = 20
LONG_TEXT = Notice(
    "long-text",
    f"In a text of over {ESSAY_WORDS:,} words a second author is usually missed, because one author's "
    "chapters differ too. To look closer, check a chapter or section by itself.",
)


class Detector:
    """A loaded model with its settings. One detector may be used from any number of threads."""

    def __init__(
        self,
        model: str | os.PathLike[str] | Model = "prose",
        *,
        false_alarm: float = DEFAULT_FALSE_ALARM,
        unit: UnitKind | None = None,
        language: str | None = None,
        encoding: str | None = None,
        keep: Iterable[str] = (),
        ignore: Iterable[str | os.PathLike[str] | Document] = (),
    ) -> None:
        if (
            isinstance(false_alarm, bool)
            or not isinstance(false_alarm, int | float)
            or not 0 < false_alarm < 1
        ):
            raise UsageError(
                "bad-option",
                f"the false-alarm rate is a share between 0 and 1, such as 0.05, not {false_alarm!r}",
            )
        self._false_alarm = false_alarm
        self._asked = ReadOptions(unit=unit, language=language, encoding=encoding, keep=keep, ignore=ignore)
        self._model = model if isinstance(model, Model) else load_model(model)
        prepare(self._model, false_alarm)
        self._options = replace(self._asked, unit=unit or self._model.manifest.unit)

    @property
    def read_options(self) -> ReadOptions:
        """How to read files for this detector. The unit defaults to the model's own."""
        return self._options

    def detect(self, document: str | Document) -> Analysis:
        """Analyse a text, or a document from `styleseam.read`. A `str` is text, never a path."""
        if isinstance(document, str):
            return self._analyse(read_text(document, self._options))
        if isinstance(document, Document):
            return self._analyse(revise(document, self._asked))
        raise UsageError(
            "bad-option",
            f"detect takes text or a Document, not {type(document).__name__}; for a file, use styleseam.read",
        )

    def _analyse(self, document: Document) -> Analysis:
        manifest = self._model.manifest
        calibrated = manifest.calibration is not None
        scored = [index for index, unit in enumerate(document.units) if unit.excluded is None]
        texts = [document.units[index].own_text for index in scored]
        words = [count_words(text) for text in texts]
        warnings = [*document.warnings, *([] if calibrated else [Notice("research-model", RESEARCH_ONLY)])]
        analysis = Analysis(
            source=document.source,
            sha256=document.sha256,
            model_name=manifest.name,
            model_version=manifest.version,
            unit=document.unit,
            false_alarm=self._false_alarm,
            language=document.language,
            words=sum(words),
            verdict="inconclusive",
            units=tuple(
                AnalysedUnit(
                    unit.text,
                    unit.start,
                    unit.end,
                    unit.page,
                    None,
                    unit.excluded,
                    unit.masked,
                    unit.continues,
                )
                for unit in document.units
            ),
            warnings=tuple(warnings),
        )
        if len(texts) < 2 or sum(words) < (LEAST_WORDS if calibrated else LEAST_WORDS_UNCALIBRATED):
            return replace(analysis, reason="too-short")
        if manifest.languages and document.language not in manifest.languages:
            if not document.language_given:
                return replace(analysis, reason="unsupported-language")
            message = (
                f"{manifest.name} was not measured on '{document.language}': the false-alarm rate is unknown."
            )
            analysis = replace(analysis, warnings=(*warnings, Notice("uncalibrated-language", message)))
        continues = [document.units[index].continues for index in scored]
        decision = decide(
            self._model, texts, continues=continues, language=document.language, false_alarm=self._false_alarm
        )
        if calibrated and sum(words) > ESSAY_WORDS and not any(decision.changes):
            analysis = replace(analysis, warnings=(*analysis.warnings, LONG_TEXT))
        return _with_decision(analysis, decision, scored, words)


def _with_decision(
    analysis: Analysis, decision: Decision, scored: Sequence[int], words: Sequence[int]
) -> Analysis:
    """Carry a decision about the `scored` units over to the whole document."""
    author_of = dict(zip(scored, decision.authors, strict=True))
    words_of = dict(zip(scored, words, strict=True))
    runs = [(author, list(run)) for author, run in groupby(scored, key=author_of.__getitem__)]
    return replace(
        analysis,
        verdict="style-change" if len(runs) > 1 else "no-change-found",
        score=decision.score,
        p_value=decision.p_value,
        stitched_rate=decision.stitched_rate,
        authors=max(decision.authors),
        units=tuple(replace(unit, author=author_of.get(index)) for index, unit in enumerate(analysis.units)),
        boundaries=tuple(
            Boundary(left, right, round(score, 4), change)
            for (left, right), score, change in zip(
                pairwise(scored), decision.boundary_scores, decision.changes, strict=True
            )
        ),
        segments=tuple(
            Segment(
                run[0], run[-1], author, sum(words_of[index] for index in run), at in decision.new_subjects
            )
            for at, (author, run) in enumerate(runs)
        ),
        evidence=tuple(
            replace(item, examples=tuple((scored[unit], start, end) for unit, start, end in item.examples))
            for item in decision.evidence
        ),
    )


def detect(
    document: str | Document,
    *,
    model: str | os.PathLike[str] = "prose",
    false_alarm: float = DEFAULT_FALSE_ALARM,
    unit: UnitKind | None = None,
    language: str | None = None,
    encoding: str | None = None,
    keep: Iterable[str] = (),
    ignore: Iterable[str | os.PathLike[str] | Document] = (),
) -> Analysis:
    """Analyse one text or document. For many, make a `Detector` once."""
    detector = Detector(
        model,
        false_alarm=false_alarm,
        unit=unit,
        language=language,
        encoding=encoding,
        keep=keep,
        ignore=ignore,
    )
    return detector.detect(document)
