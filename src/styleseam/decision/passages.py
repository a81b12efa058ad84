"""Deciding with a model that scores passages and knows how documents by one author score."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from styleseam.decision.calibration import Calibration
from styleseam.decision.edges import refine_edges
from styleseam.decision.evidence import find_evidence
from styleseam.decision.grouping import label_authors, sample
from styleseam.decision.outcome import Decision, number_by_first_appearance
from styleseam.decision.survey import survey
from styleseam.models.scorer import PassageScorer, Scan

FURTHER_PASSAGE = 0.1
"""The p-value that a further passage must reach, within a document that is already flagged."""
SUBJECT_WORDS = 1500


def decide_by_passages(
    scorer: PassageScorer,
    calibration: Calibration,
    units: Sequence[str],
    continues: Sequence[bool] | None,
    language: str | None,
    false_alarm: float,
) -> Decision:
    study = scorer.study(units, continues, language)
    sentences, words = any(continues or ()), float(study.words.sum())
    found = survey(study)
    stitched_rate = calibration.stitched_rate(found.strength, language, words)
    decision = Decision(
        # Halving the log-odds keeps strong findings apart after rounding.
        score=round(float(1 + np.tanh(found.strength / 4)) / 2, 6),
        p_value=round(calibration.p_value(found.strength, language, words, sentences=sentences), 4),
        stitched_rate=stitched_rate and round(stitched_rate, 4),
        authors=(1,) * len(units),
        boundary_scores=tuple(found.boundary_scores(len(units)).tolist()),
    )
    if decision.p_value is None or decision.p_value > false_alarm:
        return decision

    def significant(scan: Scan) -> bool:
        size = study.words[scan.units].sum()
        return calibration.p_value(scan.strength, language, size, sentences=sentences) <= FURTHER_PASSAGE

    labels = label_authors(study, found, significant)
    if sentences or found.wide:
        opens = np.logical_not([*(continues or [False] * len(units)), False]).astype(np.int64)
        labels = refine_edges(study, labels, opens, max(words / 40, 60) if not found.wide else 150)
    authors = np.array(number_by_first_appearance(labels.tolist()))
    main = np.bincount(authors, study.words).argmax()
    rest = np.flatnonzero(authors == main)
    segments = [np.array(list(run)) for _, run in groupby(range(len(units)), key=authors.__getitem__)]
    passages = {index: segment for index, segment in enumerate(segments) if authors[segment[0]] != main}
    new_subjects = [
        index
        for index, passage in passages.items()
        if study.compare(*(sample(study, side, passage, SUBJECT_WORDS) for side in (rest, passage))).subject
        > calibration.subject
    ]
    return replace(
        decision,
        authors=tuple(authors.tolist()),
        new_subjects=frozenset(new_subjects),
        evidence=find_evidence(units, continues, language, passages, rest, study.habit_weights()),
    )
