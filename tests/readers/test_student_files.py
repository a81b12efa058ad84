"""Essays as students type and save them."""

import pytest

from styleseam.errors import InputError
from tests.readers.samples import (
    ARABIC,
    JAPANESE,
    PARAGRAPHS,
    QUOTATION,
    REFERENCES,
    RUSSIAN,
    A,
    B,
    C,
    D,
    masked,
    outline,
    paragraph,
    prose,
    read,
    run,
    texts,
    word_file,
)

CURLY = "It’s “haunted” – or so they’ve said… I don’t believe it, and the miller’s family didn’t either."


@pytest.mark.parametrize(
    ("paragraphs", "encoding"),
    [
        *(([JAPANESE] * 3, name) for name in ("shift_jis", "euc_jp", "iso2022_jp", "utf-16", "utf-16-le")),
        ([JAPANESE, "①と②は髙橋さんの案である。", JAPANESE], "cp932"),
        ([*PARAGRAPHS, "It’s dry, and that’s why we don’t move."], "cp1252"),
        ([*PARAGRAPHS * 12, "It’s dry."], "cp1252"),
        ([A, CURLY, B], "cp1252"),
        ([*PARAGRAPHS, "Mr Müller keeps the café."], "cp1252"),
        ([*PARAGRAPHS, "It cost £5."], "cp1252"),
        ([RUSSIAN, "«Ёлки» — дом № 5…"], "cp1251"),
        ([RUSSIAN] * 3, "koi8_r"),
    ],
)
def test_the_usual_encodings_need_no_option(paragraphs, encoding):
    assert texts(read("\r\n\r\n".join(paragraphs).encode(encoding))) == paragraphs


def test_uneven_first_line_indents_make_no_quotation():
    for indents in (["\t", "    ", "    ", "    "], ["    ", "     ", " " * 10, "   "]):
        assert prose(read("\n".join(map(str.__add__, indents, PARAGRAPHS)))) == PARAGRAPHS


def test_among_indented_paragraphs_a_quotation_is_set_in_further():
    lead = f"{B} The miller wrote:"
    assert prose(read(f"\t{A}\n\t{lead}\n\t\t{QUOTATION}\n\t{C}\n\t{D}")) == [A, lead, C, D]
    assert prose(read(f"\t{A}\n\t{lead}\n\t{C}\n\t{D}")) == [A, lead, C, D]


@pytest.mark.parametrize(
    "title",
    [
        "Works Cited Page",
        "Bibliography (APA)",
        "Sources I used",
        "References and further reading",
        "Список использованных источников и литературы",
        "参考資料",
    ],
)
def test_a_bibliography_has_many_names(title):
    assert prose(read(f"{A}\n{B}\n{title}\nValley News, the flood, 2019\nMy uncle told me the rest.")) == [
        A,
        B,
    ]


def test_an_entry_with_a_long_title_does_not_end_the_bibliography():
    entry = (
        "Office for Rivers. After the water: a survey of how people in the lower valley dried their houses, "
        "barns and shops, with notes on the method and on what it leaves out. Valley Press, 2016."
    )
    assert prose(read(f"{A}\nWorks Cited\n{entry}\nValley News, the flood.\n{B}")) == [A, B]


def test_short_paragraphs_near_the_sources_are_prose():
    own = "I found two of these books very hard to read."
    assert prose(read(f"{A}\nSources\n{own}\n{B}")) == [A, own, B]
    assert prose(read(f"{A}\nReferences\n{REFERENCES[1]}\nReflection\n{own}\n{B}")) == [A, own, B]


def test_typed_notes_need_no_heading():
    notes = ["1 Paula Weir, Living with the River (Leeds: Valley Press, 2004), 14.", "2. Ibid., 15."]
    assert outline(read("\n".join([A, B, *notes])))[2:] == [("footnote", note) for note in notes]


def test_a_sentence_about_a_degree_is_no_declaration():
    own = "I submitted my application for a nursing degree on the last possible day, and went home."
    declaration = "A thesis submitted in partial fulfilment of the requirements for the degree of Master."
    assert prose(read(f"{declaration}\n{own}\n{A}")) == [own, A]


@pytest.mark.parametrize("line", ["Word count: 1,512", "(512 words)"])
def test_a_closing_word_count_is_not_prose(line):
    assert prose(read(f"{A}\n{B}\n{line}")) == [A, B]


@pytest.mark.parametrize(
    ("front", "body"),
    [
        (["جامعة الوادي الكبير", "كلية الآداب والعلوم", "إعداد الطالب: أحمد علي", "المقدمة"], ARABIC),
        (["水車小屋について", "文学部二年 山田太郎", "学籍番号 12345", "１．はじめに"], JAPANESE),
        (["РЕФЕРАТ", "Выполнил: студент 2 курса Иванов И. И.", "Москва, 2024", "ВВЕДЕНИЕ"], RUSSIAN),
    ],
)
def test_title_pages_in_other_scripts(front, body):
    expected = [*(("title-page", line) for line in front[:-1]), ("heading", front[-1]), *[(None, body)] * 3]
    assert outline(read("\n".join([*front, body, body, body]))) == expected


@pytest.mark.parametrize(
    ("text", "citation"),
    [(JAPANESE, "（佐藤，2019）"), (ARABIC, "(حسن، ٢٠١٩، ص ١٤)"), (RUSSIAN, "[1, с. 25]")],
)
def test_citations_in_other_scripts(text, citation):
    assert masked(read(f"{text[:-1]} {citation}{text[-1]}")) == [citation]


def test_a_heading_before_a_line_break_stands_alone():
    expected = [(None, A), ("heading", "The flood"), (None, B)]
    body = f"{paragraph(A)}<w:p>{run('The flood', '<w:b/>')}<w:r><w:br/></w:r>{run(B)}</w:p>"
    assert outline(read(word_file(body), "a.docx")) == expected
    assert outline(read(f"<p>{A}<p><b>The flood</b><br>{B}", "a.html")) == expected


@pytest.mark.parametrize("mark", ["<w:br/>", '<w:br w:type="page"/>'])
def test_a_bibliography_may_begin_after_a_break(mark):
    body = f"<w:p>{run(A)}<w:r>{mark}</w:r>{run('References')}</w:p>{paragraph(REFERENCES[1])}"
    expected = [(None, A), ("heading", "References"), ("references", REFERENCES[1])]
    assert outline(read(word_file(body), "a.docx")) == expected


def test_the_prompt_of_an_empty_form_field_is_not_read():
    field = "<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{}</w:sdtContent></w:sdt>"
    body = f"{field.format(paragraph('Type here.'))}<w:p>{run(A)}{field.format(run('Pick a date.'))}</w:p>"
    assert texts(read(word_file(body), "a.docx")) == [A]


def test_text_in_an_embedded_file_is_not_passed_over_in_silence():
    with pytest.raises(InputError, match="embedded file; open it in Word"):
        read(word_file(f"{paragraph(A)}<w:altChunk/>", aFChunk=B), "a.docx")


def test_a_page_saved_by_google_docs():
    page = (
        "<style>.c1{font-weight:700}.c2{padding-top:0pt;margin-left:36pt}.c3{text-indent:36pt}</style>"
        f'<p class="c3"><span>{A}</span><sup><a href="#ftnt1">[1]</a><a href="#cmnt1">[a]</a></sup>'
        f'<p class="c2"><span>{QUOTATION}</span><p><span class="c1">What to do.</span><p class="c3">{B}<hr>'
        '<div><p><a href="#ftnt_ref1">[1]</a><span>&nbsp;see the minutes.</span></p></div>'
        '<div><p><a href="#cmnt_ref1">[a]</a><span>You need a source here.</span><p>And here.</div>'
    )
    assert outline(read(page, "a.html")) == [
        (None, A),
        ("quotation", QUOTATION),
        ("heading", "What to do."),
        (None, B),
        ("footnote", "see the minutes."),
    ]


def test_a_section_named_like_a_part_of_a_site_is_read():
    page = f'<p>{A}<p>{B}<div id="search" class="section level2"><h2>Search</h2><p>{C}</div>'
    assert prose(read(page, "a.html")) == [A, B, C]
