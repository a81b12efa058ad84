import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from styleseam.analysis import Evidence, Failure
from styleseam.document import Notice
from styleseam.reports import wording
from styleseam.reports.page import Look
from styleseam.reports.summary import Entry, render_summary
from styleseam.reports.text import render_text
from tests.reports.samples import analysis_of

PLAIN = "We walked to the mill and we sat by the water for an hour or two."
ORNATE = "The mill endures; its wheel, however, has long since ceased to turn for anyone at all."
SEMICOLONS = Evidence(1, "semicolons", "semicolons per 1,000 words", 9.14, 0.0, ((3, 16, 17),))


def flagged_essay(**fields):
    parts = [("The Mill", "heading"), (PLAIN, 1), (PLAIN, 1), (ORNATE, 2, {"page": 2}), (PLAIN, 1)]
    return analysis_of(*parts, **{"evidence": (SEMICOLONS,), "stitched_rate": 0.31} | fields)


def report(analysis, **options):
    return " ".join(render_text(analysis, Look(), **options).split())


def strip(analysis):
    return re.search(r"start \[(.*)\] end", render_text(analysis, Look()))[1]


def test_a_flag_comes_with_its_place_evidence_and_rates():
    text = report(flagged_essay())
    for expected in (
        "The style changes 1 passage (16 of 64 words) reads differently from the rest.",
        "About 2 in 100 documents by one author score this high.",
        "About 31 in 100 documents that one author put together",
        "Passage 1: paragraph 4, page 2",
        "Semicolons per 1,000 words: 9.14 here, 0 elsewhere paragraph 4: The mill endures[;] its wheel,",
        "Left out: heading (1).",
        *wording.CAVEATS,
    ):
        assert expected in text
    assert wording.SUBJECT_CHANGES not in text


def test_a_change_of_subject_is_pointed_out():
    essay = flagged_essay()
    segments = tuple(replace(segment, subject_changes=segment.author == 2) for segment in essay.segments)
    assert wording.SUBJECT_CHANGES in report(replace(essay, segments=segments))


def test_the_strip_is_to_scale_without_colour():
    assert strip(flagged_essay()) == "." * 30 + "2" * 15 + "." * 15
    assert strip(analysis_of((ORNATE, 1), (PLAIN * 500, 2))) == "1" + "." * 59


def test_colour_changes_nothing_else():
    coloured = render_text(flagged_essay(), Look(colour=True))
    assert "\x1b[" in coloured
    assert re.sub(r"\x1b\[[\d;]*m", "", coloured) == render_text(flagged_essay(), Look())


def test_no_verdict_gives_a_reason_and_no_rate():
    short = report(analysis_of(("Hello.", None)))
    foreign = report(analysis_of((PLAIN, None), reason="unsupported-language", language="fi"))
    assert "Inconclusive: too little text" in short
    assert "(fi)" in foreign and "--language" in foreign
    assert "in 100" not in short + foreign


def test_an_uncalibrated_model_claims_no_rate():
    text = report(flagged_essay(p_value=None, stitched_rate=None))
    assert "is not known for this model" in text and "in 100" not in text


def test_show_text_gives_every_unit_with_what_was_left_out():
    cited = ("It turned (Smith, 2020) for years.", 1, {"masked": ((10, 23),)})
    text = report(analysis_of(("The Mill", "heading"), cited, (PLAIN, 1), (ORNATE, 2)), show_text=True)
    assert (
        "1 [left out: heading] The Mill 2 It turned {{(Smith, 2020)}} for years. "
        f"3 {PLAIN} 4 [style 2] {ORNATE}"
    ) in text


def test_without_quoting_the_figures_stay():
    text = report(flagged_essay(), quote=False)
    assert "Semicolons per 1,000 words" in text and "mill" not in text.lower()


def test_markup_and_control_codes_stay_text():
    hostile = "[red]x[/red] :smile: \x1b[2J\u202e"
    text = report(analysis_of((PLAIN * 2, 1), (hostile, 2), source=hostile))
    assert text.count("[red]x[/red] :smile: \\x1b[2J\\u202e") == 2


@given(
    st.text(st.characters(), min_size=1),
    st.sampled_from(["utf-8", "ascii", "cp1252"]),
    st.integers(30, 100),
)
def test_any_text_fits_any_console(text, encoding, width):
    analysis = analysis_of((PLAIN * 9, 1), (text, 2), source=text, warnings=(Notice("code", text),))
    output = render_text(analysis, Look(width, encoding=encoding), show_text=True)
    assert output.encode(encoding).decode(encoding) == output
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f]", output)
    assert max(map(cell_len, output.split("\n")[1:])) <= width


def test_the_summary_names_what_needs_a_look_and_what_chance_would_give():
    results = [
        flagged_essay(source="flagged.docx"),
        *[analysis_of((PLAIN, 1), source="plain.docx")] * 39,
        analysis_of(("Hello.", None), source="short.txt"),
        Failure("locked.pdf", "encrypted", "locked.pdf: it has a password"),
    ]
    text = " ".join("".join(render_summary(lambda: map(Entry.of, results), 0.05, Look())).split())
    for expected in (
        "summary of 42 documents The style changes: 1 - flagged.docx: 1 passage",
        "No change of style found: 39 Inconclusive: 1 - short.txt: too little text",
        "Could not be analysed: 1 - locked.pdf: it has a password",
        "40 documents with a verdict had one author, chance alone could still flag about 2 of them",
        *wording.CAVEATS,
    ):
        assert expected in text


@pytest.mark.parametrize(
    ("p_value", "words"),
    [(0.0004, "Fewer than 1 in 100"), (0.012, "About 1 in 100"), (0.625, "About 63 in 100")],
)
def test_a_rate_is_never_worded_as_zero(p_value, words):
    assert wording.false_alarm_line(flagged_essay(p_value=p_value)).startswith(words)


def test_among_few_documents_chance_is_the_odds_of_any_flag():
    assert wording.chance_line(10, 0.05).endswith("about 40 in 100 times.")
