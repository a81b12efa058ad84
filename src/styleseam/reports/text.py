"""The report for a terminal, in words that a teacher can act on."""

import re
from bisect import bisect_right
from collections import Counter
from itertools import accumulate, cycle, groupby

from styleseam.analysis import Analysis, Segment
from styleseam.reports import wording
from styleseam.reports.page import Look, Page

TITLE = "styleseam report: "
"""Every text report starts so, which tells it from a document when a folder is searched."""

VERDICT_STYLES = {"style-change": "bold yellow", "no-change-found": "bold green", "inconclusive": "bold"}

_MAIN_COLOUR = "blue"
_OTHER_COLOURS = ("yellow", "magenta", "cyan", "red")
_STRIP_CELLS = 60
_EXCERPT_CHARACTERS = 64
_CONTEXT_CHARACTERS = 26
_EXAMPLES_SHOWN = 2
_WHITESPACE = re.compile(r"\s+")


def render_text(
    analysis: Analysis, look: Look, *, quote: bool = True, show_text: bool = False, caveats: bool = True
) -> str:
    """With `quote=False` the report holds none of the document's text."""
    page = Page(look)
    page.add((TITLE, "dim"), (analysis.source or "", "bold"), wrap=False)
    page.section((wording.headline(analysis), VERDICT_STYLES[analysis.verdict]))
    for line in (wording.explanation, wording.false_alarm_line, wording.stitched_line):
        if sentence := line(analysis):
            page.add(sentence)
    if analysis.reason == "unsupported-language":
        page.add("To analyse it all the same, name its language with --language.")
    colours = _colours(analysis)
    if analysis.segments:
        _add_strip(page, analysis, colours)
    for number, index in enumerate(wording.flagged(analysis), 1):
        segment = analysis.segments[index]
        page.section(
            (f"Passage {number}: {wording.place(analysis, segment)}", f"bold {colours[segment.author]}"),
            f" (style {segment.author}, {wording.count(segment.words, 'word')})",
        )
        _add_passage(page, analysis, index, quote=quote)
    if show_text:
        _add_all_text(page, analysis)
    _add_left_out(page, analysis, hint=quote and not show_text)
    for warning in analysis.warnings:
        page.section(("Warning: ", "bold"), warning.message)
    if caveats:
        add_caveats(page)
    return page.take()


def add_caveats(page: Page) -> None:
    page.add()
    for caveat in wording.CAVEATS:
        page.add((caveat, "dim"))


def _colours(analysis: Analysis) -> dict[int, str]:
    main = analysis.main_author
    others = dict.fromkeys(segment.author for segment in analysis.segments if segment.author != main)
    return dict(zip(others, cycle(_OTHER_COLOURS), strict=False))


def _add_strip(page: Page, analysis: Analysis, colours: dict[int, str]) -> None:
    """The characters alone tell the authors apart; colour only helps."""
    cells = min(_STRIP_CELLS, page.look.width - len("start [] end"))
    segments, main = analysis.segments, analysis.main_author
    ends = list(accumulate(segment.words for segment in segments))
    authors = [segments[bisect_right(ends, (cell + 0.5) * ends[-1] / cells)].author for cell in range(cells)]
    for segment, end in zip(segments, ends, strict=True):
        if segment.author != main:  # However short a passage is, it gets a cell.
            authors[min(cells - 1, int((end - segment.words / 2) * cells / ends[-1]))] = segment.author
    marks = [
        (".", f"{_MAIN_COLOUR} reverse")
        if author == main
        else (str(author) if author < 10 else "#", f"bold {colours[author]} reverse")
        for author in authors
    ]
    runs = [(mark * len(list(run)), style) for (mark, style), run in groupby(marks)]
    page.section("start [", *runs, "] end")
    if analysis.verdict == "style-change":
        page.add("Dots are the main style; a number is another style.", lead=" " * len("start "))


def _add_passage(page: Page, analysis: Analysis, index: int, *, quote: bool) -> None:
    segment = analysis.segments[index]
    if quote:
        _add_ends(page, analysis, segment)
    evidence = [item for item in analysis.evidence if item.segment == index]
    for item in evidence:
        page.add(wording.evidence_line(item), lead="  - ")
        for unit, start, end in item.examples[: _EXAMPLES_SHOWN if quote else 0]:
            text = analysis.units[unit].text
            page.add(
                (f"{analysis.unit} {unit + 1}: ", "dim"),
                _tail(text[:start], _CONTEXT_CHARACTERS),
                (f"[{_head(text[start:end], _EXCERPT_CHARACTERS)}]", "bold"),
                _head(text[end:], _CONTEXT_CHARACTERS),
                lead="      ",
            )
    if not evidence and analysis.p_value is not None:
        page.add(wording.NO_EVIDENCE, lead="  ")
    if segment.subject_changes:
        page.add(wording.SUBJECT_CHANGES, lead="  ")


def _add_ends(page: Page, analysis: Analysis, segment: Segment) -> None:
    """Quote enough of a passage to find it by in the original."""
    first, last = analysis.units[segment.first].text, analysis.units[segment.last].text
    page.add(_head(first, _EXCERPT_CHARACTERS), lead="  From: ")
    if segment.first != segment.last or len(first) > _EXCERPT_CHARACTERS:
        page.add(_tail(last, _EXCERPT_CHARACTERS), lead="  To:   ")


def _add_left_out(page: Page, analysis: Analysis, *, hint: bool) -> None:
    reasons = Counter(unit.excluded for unit in analysis.units if unit.excluded)
    if reasons:
        kinds = ", ".join(f"{wording.exclusion_name(reason)} ({units})" for reason, units in reasons.items())
        page.section(f"Left out: {kinds}." + (" See it with --show-text." if hint else ""))


def _add_all_text(page: Page, analysis: Analysis) -> None:
    page.section(("The text as it was read", "bold"))
    if any(unit.masked for unit in analysis.units if not unit.excluded):
        page.add("Parts in {{double braces}}, such as citations, do not count towards the style.")
    main, digits = analysis.main_author, len(str(len(analysis.units)))
    for number, unit in enumerate(analysis.units, 1):
        labels = [f"page {unit.page}"] if unit.page is not None else []
        if unit.excluded:
            labels.append(f"left out: {unit.excluded}")
        elif unit.author != main:
            labels.append(f"style {unit.author}")
        parts, position = [(f"[{', '.join(labels)}] ", "bold")] if labels else [], 0
        for start, end in () if unit.excluded else unit.masked:
            parts += [(unit.text[position:start], ""), ("{{" + unit.text[start:end] + "}}", "dim")]
            position = end
        parts.append((unit.text[position:], "dim" if unit.excluded else ""))
        page.section(*((_flat(text), style) for text, style in parts), lead=f"{number:>{digits}}  ")


def _flat(text: str) -> str:
    return _WHITESPACE.sub(" ", text)


def _head(text: str, length: int) -> str:
    """The start of `text`, cut at a space where there is one."""
    if len(text) > length:
        text = (text[: length + 1].rpartition(" ")[0] or text[:length]) + "…"
    return _flat(text)


def _tail(text: str, length: int) -> str:
    return _head(text[::-1], length)[::-1]
