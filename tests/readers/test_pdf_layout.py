"""Layouts of other producers, drawn by hand."""

from concurrent.futures import ThreadPoolExecutor
from itertools import zip_longest

import pytest
from hypothesis import given
from hypothesis import strategies as st

from styleseam.readers import ReadOptions, read_bytes
from tests.readers.pdf_drawing import lines, pdf, text, wrap
from tests.readers.pdf_texts import ESSAY


def read(data):
    return read_bytes(data, "essay.pdf", ReadOptions())


def units(data):
    return [(unit.excluded, unit.text) for unit in read(data).units]


def texts(data):
    return [unit.text for unit in read(data).units]


def paged(rows, length):
    return [rows[start : start + length] for start in range(0, len(rows), length)]


def test_columns_that_are_drawn_row_by_row():
    left, right = paged(rows := wrap(ESSAY, 36, indent=3), len(rows) // 2 + 1)
    drawn = [
        text(60, 100 + 12 * row, one) + text(310, 100 + 12 * row, other)
        for row, (one, other) in enumerate(zip_longest(left, right, fillvalue=""))
    ]
    assert texts(pdf("".join(drawn))) == ESSAY


def test_a_browser_s_footer_is_dropped_from_a_single_page():
    footer = text(30, 826, "file:///essays/mill.html", size=8) + text(550, 826, "1/1", size=8)
    assert texts(pdf(lines(60, 80, wrap(ESSAY, 78, indent=3)) + footer)) == ESSAY


def test_an_abstract_across_the_page_comes_before_the_columns():
    left, right = paged(rows := wrap(ESSAY[1:], 36, indent=3), len(rows) // 2 + 1)
    page = lines(60, 80, wrap(ESSAY[:1], 78)) + lines(60, 200, left) + lines(310, 200, right)
    assert texts(pdf(page)) == ESSAY


def test_mirrored_margins_and_heads_that_change_with_the_chapter():
    heads = ["The ferry", "Accounts", "The ferry", "Gulls", "The ferry", "Bridges", "The ferry", "Fares"]
    pages = [
        text(250, 60, heads[index])
        + lines(60 + 50 * (index % 2), 100, rows)
        + text(290, 790, f"- {index + 7} -")
        for index, rows in enumerate(paged(wrap(ESSAY, 60, indent=4), 9))
    ]
    assert texts(pdf(*pages)) == ESSAY


def test_the_head_of_a_single_page_is_dropped():
    assert texts(pdf(text(480, 45, "Surname 1") + lines(72, 84, wrap(ESSAY, 75, indent=5)))) == ESSAY


def test_pages_with_the_same_text_keep_their_first_and_last_lines():
    page = lines(72, 72, wrap(ESSAY, 75, indent=5), pitch=15.5)
    assert texts(pdf(page, page, page)) == ESSAY * 3


def test_a_watermark_and_a_stamp_in_the_margin_are_not_read():
    marks = text(150, 500, "DRAFT", 80, turn="0.7 0.7 -0.7 0.7") + text(30, 500, "Preprint", turn="0 1 -1 0")
    assert texts(pdf(marks + lines(72, 100, wrap(ESSAY, 70, indent=4)))) == ESSAY


def test_a_page_stored_on_its_side():
    turned = "0 1 -1 0 842 0 cm\n" + lines(72, 320, wrap(ESSAY[:2], 90, indent=4))
    assert texts(pdf(turned, extra="/Rotate 90")) == ESSAY[:2]


def test_a_paragraph_goes_on_past_a_footnote_and_a_caption():
    rows = wrap(ESSAY[:2], 70, indent=4)
    first = lines(72, 640, rows[:5]) + text(72, 720, "1 The toll was a penny in those days.", 8)
    second = text(72, 250, "Figure 1. The ferry in winter", 8) + lines(72, 280, rows[5:])
    assert units(pdf(first, second)) == [
        (None, ESSAY[0]),
        ("footnote", "The toll was a penny in those days."),
        ("caption", "Figure 1. The ferry in winter"),
        (None, ESSAY[1]),
    ]


def test_a_footnote_that_runs_over_the_page():
    rows, note = wrap([ESSAY[0], *ESSAY[4:]], 70, indent=4), wrap([f"1 {ESSAY[1]}"], 87)
    first = lines(72, 400, rows[:20]) + lines(72, 680, note[:2], 10, size=8)
    second = lines(72, 200, rows[20:]) + lines(72, 660, note[2:], 10, size=8)
    found = units(pdf(first, second))
    assert [text for reason, text in found if reason is None] == [ESSAY[0], *ESSAY[4:]]
    assert [text for reason, text in found if reason == "footnote"] == [ESSAY[1]]


def test_a_title_page_and_contents_are_left_out():
    cover = lines(230, 300, ["The Chain Ferry", "", "History 101", "12 March 2021"], 24)
    entries = [f"{name} {'.' * 40} {page}" for name, page in [("The Crossing", 3), ("The Accounts", 4)]]
    found = units(pdf(cover, lines(72, 200, entries), lines(72, 100, wrap(ESSAY, 70, indent=4))))
    assert [reason for reason, _ in found[:5]] == ["title-page"] * 3 + ["contents"] * 2
    assert found[5:] == [(None, paragraph) for paragraph in ESSAY]


def test_a_displayed_formula_is_left_out():
    page = (
        lines(72, 100, wrap(ESSAY[:1], 70))
        + text(220, 215, "t = d / v + 2 w")
        + lines(72, 240, wrap(ESSAY[1:2], 70))
    )
    assert units(pdf(page)) == [(None, ESSAY[0]), ("formula", "t = d / v + 2 w"), (None, ESSAY[1])]


@pytest.mark.parametrize(
    ("rows", "joined"),
    [
        (["It was a most extra-", "ordinary boat."], "It was a most extraordinary boat."),
        (["One co-op, or a co-", "op again."], "One co-op, or a co-op again."),
        (["A ferry is a fer-", "ry still."], "A ferry is a ferry still."),
        (["It is an old Anglo-", "Saxon word."], "It is an old Anglo-Saxon word."),
        (["It was in the mid-", "1950s that it sank."], "It was in the mid-1950s that it sank."),
        (["We saw both the pre-", "and post-war boats."], "We saw both the pre- and post-war boats."),
        (["It was rather self-", "important of him."], "It was rather self-important of him."),
        (["It sank at last—", "slowly."], "It sank at last—slowly."),
        (["It sank at last -", "slowly."], "It sank at last - slowly."),
    ],
)
def test_what_ends_a_line(rows, joined):
    assert texts(pdf(lines(72, 200, rows))) == [joined]


def test_a_document_without_hyphenation_keeps_its_hyphens():
    rows = ["A part-time, flat-decked, chain-drawn, old-", "fashioned ferry is a so-called one-off."]
    assert texts(pdf(lines(72, 200, rows))) == ["".join(rows)]


def test_ligatures_become_letters():
    data = pdf(text(72, 200, "The @rst o#cial report."), letters={"@": "\ufb01", "#": "\ufb03"})
    assert texts(data) == ["The first official report."]


def test_arabic_presentation_forms_become_plain_letters():
    forms = dict(zip("abcdefg", "\ufee1\ufefc\ufeb3\ufef7\ufead\ufebd\ufe8d", strict=True))
    assert texts(pdf(text(300, 200, "fedg abc"), letters=forms)) == ["سلام الأرض"]


WORDS = st.sampled_from(sorted({word.lower() for word in " ".join(ESSAY).split() if word.isalpha()}))
SENTENCES = st.lists(WORDS, min_size=4, max_size=25).map(lambda words: " ".join(words).capitalize() + ".")


@given(
    paragraphs=st.lists(st.lists(SENTENCES, min_size=1, max_size=5).map(" ".join), min_size=1, max_size=8),
    width=st.integers(35, 75),
    length=st.integers(5, 30),
    pitch=st.sampled_from([12, 15, 20]),
    indent=st.sampled_from([0, 3, 6]),
)
def test_no_word_is_lost_or_doubled(paragraphs, width, length, pitch, indent):
    pages = [
        text(72, 40, "A running head") + lines(72, 90, rows, pitch) + text(290, 800, str(number))
        for number, rows in enumerate(paged(wrap(paragraphs, width, indent, spaced=not indent), length), 1)
    ]
    document = read(pdf(*pages))
    assert document.text.split() == " ".join(paragraphs).split()
    assert all(document.text[unit.start : unit.end] == unit.text for unit in document.units)


def test_several_files_at_once():
    files = [
        pdf(*(lines(72, 100, rows) for rows in paged(wrap(ESSAY, width, 4), 9))) for width in range(50, 74)
    ]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(texts, files)) == [ESSAY] * len(files)


def test_text_that_was_wrapped_before_it_was_printed():
    assert texts(pdf(lines(50, 80, wrap(ESSAY, 85, spaced=True), 15, size=12, font="serif"))) == ESSAY


def test_answers_in_the_cells_of_a_worksheet_are_scored():
    answers = [ESSAY[0], ESSAY[4], ESSAY[5]]
    page = "".join(
        text(60, 100 + 200 * row, f"Question {row + 1}") + lines(180, 100 + 200 * row, wrap([answer], 55))
        for row, answer in enumerate(answers)
    )
    assert [text for reason, text in units(pdf(page)) if reason is None] == answers


def test_a_close_set_table_of_figures_is_left_out():
    figures = lines(72, 220, ["1950 41,200 3.5 12", "1975 38,900 4.1 19"])
    found = units(pdf(lines(72, 100, wrap(ESSAY[:1], 70)) + figures + lines(72, 270, wrap(ESSAY[1:2], 70))))
    assert [text for reason, text in found if reason is None] == ESSAY[:2]


def test_short_pages_that_repeat_each_other_are_not_taken_for_running_heads():
    page = lines(72, 80, wrap(ESSAY[3:4] + ESSAY[1:2], 75, spaced=True))
    assert texts(pdf(page, page)) == [ESSAY[3], ESSAY[1]] * 2


def test_a_title_close_to_the_edge_is_kept():
    page = text(30, 35, "The Chain Ferry", font="bold") + lines(30, 70, wrap(ESSAY[:2], 85, indent=4))
    assert texts(pdf(page)) == ["The Chain Ferry", *ESSAY[:2]]
