import textwrap

import pytest

from styleseam.readers import ReadOptions, read_text
from tests.readers.samples import (
    ARABIC,
    FRENCH,
    GERMAN,
    JAPANESE,
    PARAGRAPHS,
    QUOTATION,
    RUSSIAN,
    A,
    B,
    C,
    D,
    outline,
    prose,
    read,
    texts,
)


def wrapped(paragraphs, between, width=72, **settings):
    return between.join(textwrap.fill(paragraph, width, **settings) for paragraph in paragraphs)


LAYOUTS = {
    "one a line": "\n".join(PARAGRAPHS),
    "blank lines": "\n\n".join(PARAGRAPHS) + "\n",
    "many blank lines": "\n\n" + "\n \n\t\n\n\n\n\n".join(PARAGRAPHS),
    "tabs": "\n".join(f"\t{paragraph}" for paragraph in PARAGRAPHS),
    "all but the first indented": "\n    ".join(PARAGRAPHS),
    "wrapped": wrapped(PARAGRAPHS, "\n\n"),
    "wrapped narrowly": wrapped(PARAGRAPHS, "\n\n", 36),
    "wrapped widely": wrapped(PARAGRAPHS, "\n\n", 120),
    "wrapped without blank lines": wrapped(PARAGRAPHS, "\n", 66),
    "wrapped with indents": wrapped(PARAGRAPHS, "\n", initial_indent="    "),
    "wrapped with a margin": textwrap.indent(wrapped(PARAGRAPHS, "\n\n"), "     "),
    "wrapped with trailing spaces": wrapped(PARAGRAPHS, "\n\n").replace("\n", " \n"),
    "wrapped at two widths": wrapped([A, B], "\n\n", 50) + "\n\n" + wrapped([C, D], "\n\n", 90),
    "partly wrapped": wrapped([A, B], "\n\n") + f"\n\n{C}\n\n{D}",
    "double spaced": wrapped(PARAGRAPHS, "\n\n").replace("\n", "\n\n"),
    "a sentence a line": "\n\n".join(paragraph.replace(". ", ".\n") for paragraph in PARAGRAPHS),
    "two spaces": "\n".join(paragraph.replace(". ", ".  ") for paragraph in PARAGRAPHS),
}


@pytest.mark.parametrize("name", ["essay.txt", "essay.md"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_paragraphs(layout, name):
    for line_end in ("\n", "\r\n", "\r"):
        assert outline(read(LAYOUTS[layout].replace("\n", line_end), name)) == [(None, p) for p in PARAGRAPHS]


@pytest.mark.parametrize("text", [RUSSIAN, ARABIC, JAPANESE, GERMAN])
def test_wrapping_is_undone_in_other_scripts(text):
    assert prose(read(wrapped([text] * 3, "\n\n", 30))) == [text] * 3


def test_wrapped_text_without_capitals_or_final_stops():
    careless = [paragraph.lower().rstrip(".") for paragraph in PARAGRAPHS]
    assert prose(read("\n".join(careless))) == careless
    assert prose(read(wrapped(careless, "\n\n"))) == careless


def test_a_word_broken_at_a_line_end_is_mended_if_the_text_spells_it_whole():
    text = f"{A}\n\nThe people of the next vil-\nlage keep both the left-\nand right-\nhand banks clear."
    assert (
        texts(read(text))[1]
        == "The people of the next village keep both the left- and right-hand banks clear."
    )


def test_one_block_falls_back_to_sentences():
    document = read(" ".join(PARAGRAPHS))
    assert (document.unit, len(document.units)) == ("sentence", 12)
    assert [notice.code for notice in document.warnings] == ["no-paragraphs"]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((A, name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")),
        (f"{A} It’s “haunted” – or so they’ve said…", "cp1252"),
        (FRENCH, "cp1252"),
        (GERMAN, "cp1252"),
        ("¿Quién vive en el molino? ¡Nadie! El último dueño se marchó hace muchos años.", "cp1252"),
        (RUSSIAN, "cp1251"),
        (ARABIC, "cp1256"),
    ],
)
def test_encodings_are_detected(text, encoding):
    assert texts(read(f"{text}\r\n\r\n{text}".encode(encoding))) == [text, text]


def test_a_named_encoding_overrules_detection():
    assert texts(read(JAPANESE.encode("shift_jis"), encoding="shift_jis")) == [JAPANESE]
    assert texts(read("café".encode(), encoding="cp1252")) == ["cafÃ©"]
    assert texts(read(A.encode("utf-8-sig"), encoding="utf-8")) == [A]


def test_invisible_characters_change_nothing():
    odd = B.replace(" the ", "\u00a0the\u202f").replace("ing", "\u200bi\u00adng").replace("fl", "ﬂ")
    assert read(f"\x1b[32m{A}\x1b[0m\n\u200b\n{odd}").units == read(f"{A}\n\n{B}").units
    assert texts(read("cafe\u0301 می\u200cروم")) == ["café می\u200cروم"]


def test_each_line_is_one_unit():
    lines = ["A Title", "a wrapped line that goes", "on here.", "Before\rafter.", "> Quoted.", "a | b | c", A]
    document = read("\n\n".join(lines), unit="line")
    assert document.unit == "line"
    assert texts(document) == [line.replace("\r", " ") for line in lines]
    assert document.units[4].excluded == "quotation"


def test_sentences_know_their_paragraph():
    document = read(f"Floods\n\n{A}\n\nDr. Weir came at 5 p.m. on Monday. He left.", unit="sentence")
    assert [unit.continues for unit in document.units] == [False, False, True, True, False, True]
    assert texts(document)[-2:] == ["Dr. Weir came at 5 p.m. on Monday.", "He left."]
    assert "".join(texts(read(JAPANESE, unit="sentence"))) == JAPANESE
    assert len(read(JAPANESE, unit="sentence").units) == 2


@pytest.mark.parametrize("piece", [".", ". ", "1.", "7", "(", "[(a ", '"'])
def test_long_runs_leave_the_sentences_whole(piece):
    text = f"{A} Then {piece * 20_000} came. {B}"
    document = read(text, unit="sentence")
    assert " ".join(texts(document)).split() == text.split()
    assert texts(document)[2] == "Children dare each other to knock."


def test_indented_and_prefixed_blocks_are_quotations():
    for prefix in ("    ", "> "):
        quotation = textwrap.fill(QUOTATION, 66, initial_indent=prefix, subsequent_indent=prefix)
        text = "\n\n".join([wrapped([A, B], "\n\n"), quotation, wrapped([C], "")])
        assert outline(read(text)) == [(None, A), (None, B), ("quotation", QUOTATION), (None, C)]
    assert prose(read("\n".join([A, B, f"\t{QUOTATION}", C, D]))) == PARAGRAPHS


@pytest.mark.parametrize(
    ("block", "reason"),
    [
        ("Year\tLevel\tDamage\n2019\t3.1 m\tBridge", "table"),
        ("Year    Level    Damage\n2019    3.1 m    Bridge", "table"),
        ("| Year | Level |\n|------|-------|\n| 2019 | 3.1 m |", "table"),
        ("```\nlevel\n\nplot the level\n```", "code"),
        ("def level(rain):\n    total = sum(rain)\n    return total", "code"),
        ("Floods . . . . . . 2\nWalls ........ 5", "contents"),
    ],
)
def test_layout_shows_what_is_not_prose(block, reason):
    document = read(f"{A}\n\n{block}\n\n{B}")
    assert prose(document) == [A, B]
    assert {unit.excluded for unit in document.units} == {None, reason}


def test_a_heading_right_above_wrapped_text_stands_alone():
    text = f"Floods\n{wrapped([A], '')}\nWhat the mill shows\n-------\n{wrapped([B], '')}"
    assert prose(read(text)) == [A, B]


def test_list_items_are_units_of_their_own():
    items = ["- Clear the second channel.", "- Buy the meadow by the railway.", "- Raise the floors."]
    assert prose(read("\n".join([wrapped([A], ""), "We have three tasks:", *items])))[-3:] == items


def test_an_empty_string_has_no_units():
    document = read_text(" \n", ReadOptions())
    assert (document.units, document.language) == ((), None)
