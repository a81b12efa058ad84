"""PDFs made by LibreOffice and by Chromium."""

import shutil
from contextlib import closing

import pypdfium2
import pytest

import styleseam
from benchmarks.formats import chromium, libreoffice
from benchmarks.formats.manuscript import Layout, Manuscript, Part
from tests.readers.pdf_texts import ARABIC, ESSAY, JAPANESE, QUOTATION, REFERENCES

TITLE = "The Chain Ferry and the Case for Leaving It Alone"
NOTE = "The minutes of the committee are kept in the town library, where they may be read on request."
ITEMS = [
    "The chain must be lifted, cleaned and inspected link by link at least once in every year, whatever the "
    "weather may be.",
    "The fare must be displayed on both banks of the river.",
]
CELLS = [
    ["Year", "Crossings", "Remarks"],
    ["1950", "41,200", "The boat was out of service for the whole of February"],
    ["1975", "38,900", "No remarks"],
]
CODE = "for day in season:\ntotal += fares[day] * (1 - discount)"

LAYOUTS = {
    "double-spaced": Layout(leading=2, indent=36, space=0, margin=110),
    "double-spaced-justified": Layout(leading=2, indent=36, space=0, margin=110, justified=True),
    "spacing-only": Layout(font="Liberation Sans", size=14, leading=1.15, margin=110),
    "hyphenated": Layout(
        font="DejaVu Serif", size=14, indent=18, space=0, margin=130, justified=True, hyphenated=True
    ),
    "two-columns": Layout(size=16, indent=14, space=0, justified=True, hyphenated=True, columns=2),
    "two-columns-ragged": Layout(size=16, leading=1.15, columns=2),
    "typewriter": Layout(font="Liberation Mono", leading=2, indent=36, space=0),
    "numbered-lines": Layout(leading=2, indent=36, space=0, margin=110, numbered_lines=True),
}
ARABIC_FONTS = ["DejaVu Sans", "Noto Naskh Arabic"]


def body(paragraphs):
    return [Part("body", paragraph) for paragraph in paragraphs]


def table(rows):
    return Part("table", "\n".join("\t".join(row) for row in rows))


PAPER = [
    Part("title", TITLE),
    Part("heading", "The Crossing"),
    Part("body", ESSAY[0], NOTE),
    Part("quotation", QUOTATION),
    *body(ESSAY[1:2]),
    Part("caption", "Table 1. Crossings in two years"),
    table(CELLS),
    *body(ESSAY[4:5]),
    *(Part("item", item) for item in ITEMS),
    *body(ESSAY[5:6]),
    Part("code", CODE),
    *body(ESSAY[6:]),
    *(Part("references", entry) for entry in REFERENCES),
]
MANUSCRIPTS = {
    **{name: Manuscript([Part("title", TITLE), *body(ESSAY)], layout) for name, layout in LAYOUTS.items()},
    "paper": Manuscript(PAPER),
    "paper-double-spaced": Manuscript(PAPER, Layout(leading=2, indent=36, space=0)),
    **{
        f"{font}-{justified}": Manuscript(body(ARABIC), Layout(font, justified=justified), "ar", "أوراق")
        for font in ARABIC_FONTS
        for justified in (False, True)
    },
    "japanese": Manuscript(body(JAPANESE), Layout("IPAGothic", indent=12, space=0, justified=True), "ja"),
}
STYLE = "<meta charset='utf-8'><style>@page { margin: 90pt } body { font: 12pt 'Liberation Serif' }</style>"
PASTED = f"<p style=\"font: 10pt/2 'DejaVu Sans'\">{ESSAY[1]}"
WEB_PAGES = {
    "marks": f"{STYLE}<p>The toll<sup>1</sup> was fixed in 1952.<sup>2,3</sup> On the 4<sup>th</sup> day "
    f"a deck of 90 m<sup>2</sup> was ordered<sup>*</sup>, and then forgotten.<p>{ESSAY[1]}",
    "soft-hyphens": f"{STYLE}<p style='width: 7em'>"
    + "An in|de|pen|dent ac|coun|tant dis|en|tan|gled re|spon|si|bil|i|ties.".replace("|", "&shy;"),
    "pasted": f"{STYLE}<p>{ESSAY[0]}{PASTED}<p>{ESSAY[4]}",
    "drop-cap": f"{STYLE}<style>p:first-of-type::first-letter {{ initial-letter: 3 }}</style>"
    f"<p>{ESSAY[0]}<p>{ESSAY[1]}",
    "three-columns": f"{STYLE}<div style='columns: 3; font-size: 9pt'><p>{'<p>'.join(ESSAY)}</div>",
    "ruby": f"{STYLE}<body style='font-family: IPAGothic'><p>"
    + "<p>".join(JAPANESE).replace("船頭", "<ruby>船頭<rt>せんどう</rt></ruby>"),
    "vertical": f"{STYLE}<html style='writing-mode: vertical-rl'><body style='font-family: IPAGothic'>"
    f"<p>{JAPANESE[0]}<p>{JAPANESE[3]}",
}


@pytest.fixture(scope="module")
def from_libreoffice(tmp_path_factory):
    if not shutil.which("soffice"):
        pytest.skip("LibreOffice is not installed")
    folder = tmp_path_factory.mktemp("libreoffice")
    libreoffice.convert(MANUSCRIPTS, folder, ["pdf"])
    return folder


@pytest.fixture(scope="module")
def from_chromium(tmp_path_factory):
    if not shutil.which("chromium"):
        pytest.skip("Chromium is not installed")
    folder = tmp_path_factory.mktemp("chromium")
    pages = {name: chromium.web_page(manuscript) for name, manuscript in MANUSCRIPTS.items()}
    chromium.print_pages(pages | WEB_PAGES, folder)
    return folder


@pytest.fixture(params=["from_libreoffice", "from_chromium"])
def printed(request):
    return request.getfixturevalue(request.param)


def units(path):
    return [(unit.excluded, unit.text) for unit in styleseam.read(path).units]


def prose(path):
    return [text for reason, text in units(path) if reason is None]


def page_texts(path):
    with closing(pypdfium2.PdfDocument(path)) as document:
        return [page.get_textpage().get_text_range() for page in document]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_essay_comes_back_whole_without_heads_and_page_numbers(printed, layout):
    path = printed / f"{layout}.pdf"
    pages = page_texts(path)
    assert len(pages) > 1
    assert all("Working papers" in page for page in pages)
    assert units(path) == [("heading", TITLE), *((None, paragraph) for paragraph in ESSAY)]


def test_the_hyphenated_essay_really_has_broken_words(from_libreoffice):
    assert "".join(page_texts(from_libreoffice / "hyphenated.pdf")).count("\ufffe") > 3


def test_a_unit_carries_the_page_on_which_it_starts(printed):
    path = printed / "typewriter.pdf"
    pages = [" ".join(page.split()) for page in page_texts(path)]
    document = styleseam.read(path)
    assert all(unit.text[:20] in pages[unit.page - 1] for unit in document.units)
    assert any(unit.text[-20:] not in pages[unit.page - 1] for unit in document.units)


@pytest.mark.parametrize("name", ["paper", "paper-double-spaced"])
def test_layout_shows_what_is_not_prose(printed, name):
    found = [unit for unit in units(printed / f"{name}.pdf") if unit[0] != "footnote"]
    assert found == [
        ("heading", TITLE),
        ("heading", "The Crossing"),
        (None, ESSAY[0]),
        ("quotation", QUOTATION),
        (None, ESSAY[1]),
        ("caption", "Table 1. Crossings in two years"),
        *(("table", cell) for row in CELLS for cell in row),
        *((None, text) for text in [ESSAY[4], *ITEMS, ESSAY[5]]),
        ("code", CODE.replace("\n", " ")),
        (None, ESSAY[6]),
        *(("references", entry) for entry in REFERENCES),
    ]


@pytest.mark.parametrize("name", ["paper", "paper-double-spaced"])
def test_a_footnote_is_a_unit_of_its_own(from_libreoffice, name):
    assert ("footnote", NOTE) in units(from_libreoffice / f"{name}.pdf")


def test_note_marks_go_but_ordinals_and_powers_stay(from_chromium):
    first = "The toll was fixed in 1952. On the 4th day a deck of 90 m2 was ordered, and then forgotten."
    assert prose(from_chromium / "marks.pdf") == [first, ESSAY[1]]


def test_soft_hyphens_are_undone(from_chromium):
    assert units(from_chromium / "soft-hyphens.pdf") == [
        (None, "An independent accountant disentangled responsibilities.")
    ]


def test_a_passage_pasted_in_another_font_is_still_scored(from_chromium):
    assert prose(from_chromium / "pasted.pdf") == [ESSAY[0], ESSAY[1], ESSAY[4]]


def test_a_drop_cap_joins_its_word(from_chromium):
    assert prose(from_chromium / "drop-cap.pdf") == ESSAY[:2]


def test_three_columns(from_chromium):
    assert prose(from_chromium / "three-columns.pdf") == ESSAY


@pytest.mark.parametrize("justified", [False, True])
@pytest.mark.parametrize("font", ARABIC_FONTS)
def test_arabic_comes_in_logical_order_and_plain_letters(printed, font, justified):
    assert prose(printed / f"{font}-{justified}.pdf") == ARABIC


def test_japanese_gets_no_spaces(printed):
    assert prose(printed / "japanese.pdf") == JAPANESE


def test_ruby_is_not_mixed_into_the_text(from_chromium):
    assert prose(from_chromium / "ruby.pdf") == JAPANESE


def test_vertical_japanese_is_read_with_a_warning(from_chromium):
    document = styleseam.read(from_chromium / "vertical.pdf")
    assert document.text.replace("\n", "") == JAPANESE[0] + JAPANESE[3]
    assert [warning.code for warning in document.warnings] == ["vertical-text"]
