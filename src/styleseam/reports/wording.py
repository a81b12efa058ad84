"""The plain words that every report shares. Each is plain text, for the caller to escape."""

import math

from styleseam.analysis import Analysis, Evidence, Segment
from styleseam.features.layout import LEAST_WORDS

HEADLINES = {
    "style-change": "The style changes",
    "no-change-found": "No change of style found",
    "inconclusive": "Inconclusive",
}
REASONS = {"too-short": "too little text", "unsupported-language": "a language that was not measured"}

CAVEATS = (
    "Finding no change is no proof of one author.",
    "A change of style is no proof of misconduct: where cheating is rare, most flags are false.",
    "This is not an AI detector.",
)
SUBJECT_CHANGES = "The subject changes at the same place, and that alone can change how one person writes."
NO_EVIDENCE = "No single habit stands out in this passage."

_EXCLUSIONS = {
    "contents": "table of contents",
    "quotation": "block quotation",
    "other-language": "another language",
    "ignored": "also in an ignored file",
}


def count(number: int, noun: str) -> str:
    """Such as "1 word" or "1,200 words"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def headline(analysis: Analysis) -> str:
    reason = f": {REASONS[analysis.reason]}" if analysis.reason else ""
    return HEADLINES[analysis.verdict] + reason


def explanation(analysis: Analysis) -> str:
    """What the verdict means for this document."""
    words = count(analysis.words, "word")
    if analysis.reason == "too-short":
        scored = count(sum(unit.excluded is None for unit in analysis.units), analysis.unit)
        found = f"With {words} of the author's own prose in {scored}, there is too little to compare."
        return f"{found} A verdict needs {LEAST_WORDS} words, in two {analysis.unit}s or more."
    if analysis.reason == "unsupported-language":
        language = (
            f"this language ({analysis.language})" if analysis.language else "the language of this text"
        )
        return f"The model was not measured on {language}, so its rate of false alarms would be unknown."
    if analysis.verdict == "no-change-found":
        return f"In {words} of prose, no passage differs enough from the rest to be flagged."
    passages = [analysis.segments[index] for index in flagged(analysis)]
    differing = sum(passage.words for passage in passages)
    return (
        f"{count(len(passages), 'passage')} ({differing:,} of {words}) "
        f"{'reads' if len(passages) == 1 else 'read'} differently from the rest."
    )


def false_alarm_line(analysis: Analysis) -> str | None:
    """How often honest work scores as high. None when there is no verdict."""
    if analysis.verdict == "inconclusive":
        return None
    if analysis.p_value is None:
        return "How often documents by one author score this high is not known for this model."
    return f"{_in_100(analysis.p_value)} documents by one author score this high."


def stitched_line(analysis: Analysis) -> str | None:
    """The commonest innocent cause of a flag. None unless there is a flag and the rate is known."""
    if analysis.verdict != "style-change" or analysis.stitched_rate is None:
        return None
    return (
        f"{_in_100(analysis.stitched_rate)} documents that one author put together "
        "from different pieces of their own work score this high."
    )


def flagged(analysis: Analysis) -> list[int]:
    """The indices of the segments that differ: those not by the main author."""
    main = analysis.main_author
    return [index for index, segment in enumerate(analysis.segments) if segment.author != main]


def place(analysis: Analysis, segment: Segment) -> str:
    """Such as "paragraphs 7–9, page 2". Units are numbered from 1, counting those left out."""
    where = _range(analysis.unit, segment.first + 1, segment.last + 1)
    first, last = analysis.units[segment.first].page, analysis.units[segment.last].page
    return where if first is None or last is None else f"{where}, {_range('page', first, last)}"


def evidence_line(evidence: Evidence) -> str:
    """Such as "Semicolons per 1,000 words: 9.1 here, 0 elsewhere"."""
    label = evidence.label[:1].upper() + evidence.label[1:]
    return f"{label}: {figure(evidence.here)} here, {figure(evidence.elsewhere)} elsewhere"


def exclusion_name(reason: str) -> str:
    return _EXCLUSIONS.get(reason, reason.replace("-", " "))


def chance_line(documents: int, false_alarm: float) -> str:
    """How many flags chance would give among the `documents` that got a verdict from a calibrated model."""
    expected = documents * false_alarm
    premise = f"If each of the {documents:,} documents with a verdict had one author"
    if documents == 1:
        premise = "If the document with a verdict had one author"
    if expected >= 1:
        return f"{premise}, chance alone could still flag about {math.floor(expected + 0.5):,} of them."
    runs = _in_100(1 - (1 - false_alarm) ** documents).lower()
    return f"{premise}, chance alone could still give a flag, {runs} times."


def _in_100(share: float) -> str:
    return "Fewer than 1 in 100" if share < 0.005 else f"About {math.floor(share * 100 + 0.5)} in 100"


def _range(noun: str, first: int, last: int) -> str:
    return f"{noun} {first}" if first == last else f"{noun}s {first}–{last}"


def figure(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{round(value, 2):.3g}"
