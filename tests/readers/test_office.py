"""Word and OpenDocument files, written as XML or with a library."""

import io
import textwrap

import docx
import odfdo
import pytest

from styleseam.readers.docx import paragraphs_of
from tests.readers.samples import (
    PARAGRAPHS,
    QUOTATION,
    REFERENCES,
    A,
    B,
    C,
    masked,
    odt_file,
    outline,
    paragraph,
    prose,
    read,
    run,
    texts,
    word_file,
)


def read_word(body, **parts):
    return read(word_file(body, **parts), "essay.DOCX")


def field(code, shown):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText>{code}</w:instrText></w:r>{separate}{shown}{end}"


def saved(document):
    buffer = io.BytesIO()
    document.save(buffer)
    return buffer.getvalue()


def test_tracked_changes_are_read_as_accepted():
    body = (
        f"<w:p>{run('The mill ')}<w:del><w:r><w:delText>never </w:delText></w:r></w:del>"
        f"<w:ins>{run('still ')}</w:ins><w:moveFrom>{run('there ')}</w:moveFrom>"
        f"{run('stands ')}<w:moveTo>{run('there.')}</w:moveTo></w:p>"
        + paragraph("It is ", "<w:rPr><w:del/></w:rPr>")
        + paragraph("dry.")
        + f"<w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc>{paragraph('Gone')}</w:tc></w:tr></w:tbl>"
    )
    assert texts(read_word(body)) == ["The mill still stands there.", "It is dry."]


def test_a_text_box_is_read_once():
    box = f"<w:txbxContent>{paragraph(B)}</w:txbxContent>"
    both = f"<mc:Choice><w:drawing>{box}</w:drawing></mc:Choice>"
    both += f"<mc:Fallback><w:pict>{box}</w:pict></mc:Fallback>"
    body = (
        f"<w:p>{run(A[:20])}<w:r><mc:AlternateContent>{both}</mc:AlternateContent></w:r>{run(A[20:])}</w:p>"
    )
    assert texts(read_word(body)) == [A, B]


def test_links_fields_and_controls_show_only_their_text():
    citation = field('ADDIN ZOTERO_ITEM CSL_CITATION {"id": 1}', run("(Weir, 2004)"))
    body = (
        f"<w:p><w:hyperlink>{run('The mill')}</w:hyperlink><w:r><w:tab/></w:r>"
        f"<w:sdt><w:sdtPr><w:alias w:val='x'/></w:sdtPr><w:sdtContent>{run('is well')}</w:sdtContent></w:sdt>"
        f"<w:r><w:noBreakHyphen/></w:r><w:fldSimple w:instr='REF x'>{run('known ')}</w:fldSimple>"
        f"{run('secretly ', '<w:vanish/>')}{citation}{run(' for ')}"
        "<m:oMath><m:r><m:t>x+1</m:t></m:r></m:oMath>"
        f"<w:r><w:br/></w:r>{run('reasons.')}</w:p>"
    )
    document = read_word(body)
    assert texts(document) == [r"The mill is well-known (Weir, 2004) for \(x+1\) reasons."]
    assert masked(document) == ["(Weir, 2004)", r"\(x+1\)"]


@pytest.mark.parametrize(("code", "reason"), [("TOC \\o", "contents"), ("ADDIN EN.REFLIST", "references")])
def test_generated_lists_are_left_out(code, reason):
    body = paragraph(A) + f"<w:p>{field(code, run('The first.') + '</w:p><w:p>' + run('The second.'))}</w:p>"
    assert [unit.excluded for unit in read_word(body + paragraph(B)).units] == [None, reason, reason, None]


def test_headings_and_quotations_marked_only_by_their_look():
    body = (
        paragraph("Floods.", run_properties="<w:b/>")
        + paragraph(A, '<w:ind w:firstLine="720"/>')
        + paragraph(QUOTATION, '<w:ind w:left="720"/>')
        + paragraph(B, run_properties='<w:b w:val="0"/>')
        + paragraph("An item of a list.", '<w:numPr><w:numId w:val="1"/></w:numPr><w:ind w:left="720"/>')
        + paragraph(C, '<w:ind w:left="720" w:hanging="720"/>')
    )
    assert [unit.excluded for unit in read_word(body).units] == [
        "heading",
        None,
        "quotation",
        None,
        None,
        None,
    ]


def test_styles_in_another_language_and_inherited():
    styles = (
        '<w:style w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style>'
        '<w:style w:styleId="Meine"><w:name w:val="Meine"/><w:basedOn w:val="berschrift1"/></w:style>'
        '<w:style w:styleId="a"><w:name w:val="Zitat"/><w:basedOn w:val="a"/></w:style>'
        '<w:style w:styleId="b"><w:name w:val="Luku"/><w:pPr><w:outlineLvl w:val="0"/></w:pPr></w:style>'
    )
    body = "".join(
        paragraph("It rained all day.", f'<w:pStyle w:val="{key}"/>') for key in ("Meine", "a", "b")
    )
    reasons = [unit.excluded for unit in read_word(body + paragraph(A), styles=styles).units]
    assert reasons == ["heading", "quotation", "heading", None]


def test_a_footnote_follows_its_paragraph():
    notes = f'<w:footnote w:id="0">{paragraph("rule")}</w:footnote>'
    notes += f'<w:footnote w:id="2">{paragraph(C)}</w:footnote>'
    body = f'<w:p>{run(A)}<w:r><w:footnoteReference w:id="2"/></w:r></w:p>{paragraph(B)}'
    assert outline(read_word(body, footnotes=notes)) == [(None, A), ("footnote", C), (None, B)]


@pytest.mark.parametrize(
    "body",
    [
        "<w:p/>".join(map(paragraph, PARAGRAPHS)),
        "<w:p>" + "<w:r><w:br/><w:br/></w:r>".join(map(run, PARAGRAPHS)) + "</w:p>",
        "<w:p>" + "<w:r><w:br/><w:tab/></w:r>".join(map(run, PARAGRAPHS)) + "</w:p>",
        "<w:p/>".join("".join(map(paragraph, textwrap.wrap(text))) for text in PARAGRAPHS),
        f"<w:tbl><w:tr><w:tc>{''.join(map(paragraph, PARAGRAPHS))}</w:tc></w:tr></w:tbl>",
        "".join(paragraph(text, '<w:ind w:left="720"/>', "<w:b/>") for text in PARAGRAPHS),
        "".join(paragraph(text, '<w:pStyle w:val="Heading1"/>') for text in PARAGRAPHS),
        "".join(paragraph(text, '<w:pStyle w:val="PreformattedText"/>') for text in PARAGRAPHS),
    ],
    ids=["empty paragraphs", "two breaks", "one break", "hard returns", "table", "bold", "heading", "code"],
)
def test_essays_typed_in_odd_ways(body):
    assert prose(read_word(body)) == PARAGRAPHS


def test_a_file_from_python_docx():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Running head"
    document.add_heading("The mill", 0)
    document.add_paragraph(A)
    document.add_paragraph(QUOTATION, "Intense Quote")
    document.add_table(1, 2).cell(0, 0).merge(document.tables[0].cell(0, 1)).text = "Levels"
    document.add_paragraph("The mill in flood.", "Caption")
    document.add_comment(document.add_paragraph(B).runs, "A remark by the teacher.")
    document.add_paragraph("Clear the channel", "List Bullet")
    document.add_paragraph(REFERENCES[1])
    reasons = ["heading", None, "quotation", "table", "caption", None, None, "references"]
    assert [unit.excluded for unit in read(saved(document), "essay.docx").units] == reasons


@pytest.mark.parametrize("unit", ["paragraph", "sentence"])
def test_units_lead_back_to_their_paragraphs(unit):
    document = docx.Document()
    for text in ("Floods", "", A, "* * *", f"{B}\n\n{C}"):
        document.add_paragraph(text)
    data = saved(document)
    units = texts(read(data, "essay.docx", unit=unit))
    found = paragraphs_of(data, "essay.docx", document.element.body, units)
    assert [len(each) for each in found] == [int(text != "* * *") for text in units]
    assert all(text in each[0].text for text, each in zip(units, found, strict=True) if each)


def test_odt_spaces_and_notes():
    note = "<text:note><text:note-citation>1</text:note-citation><text:note-body><text:p>Twice.</text:p>"
    body = (
        '<text:p>One<text:s text:c="999999999"/>two<text:tab/>three'
        "<text:line-break/>f<text:span>ou</text:span>r"
        f"{note}</text:note-body></text:note>"
        " five<office:annotation><text:p>Remark</text:p></office:annotation>."
        "</text:p>"
    )
    assert outline(read(odt_file(body), "a.odt")) == [
        (None, "One two three four five."),
        ("footnote", "Twice."),
    ]


def test_odt_changes_frames_and_styles():
    styles = (
        '<style:style style:name="P1" style:family="paragraph" style:parent-style-name="Quotations"/>'
        '<style:style style:name="P2" style:family="paragraph">'
        '<style:paragraph-properties fo:margin-left="1.27cm"/></style:style>'
        '<style:style style:name="T1" style:family="text">'
        '<style:text-properties fo:font-weight="bold"/></style:style>'
    )
    body = (
        "<text:tracked-changes><text:deletion><text:p>Deleted.</text:p></text:deletion></text:tracked-changes>"
        '<text:p><text:span text:style-name="T1">Floods.</text:span></text:p>'
        f"<text:p><draw:frame><draw:text-box><text:p>{B}</text:p></draw:text-box></draw:frame>{A}</text:p>"
        f'<text:p text:style-name="P1">It rained.</text:p><text:p text:style-name="P2">{QUOTATION}</text:p>'
    )
    assert outline(read(odt_file(body, styles), "a.odt")) == [
        ("heading", "Floods."),
        (None, A),
        (None, B),
        ("quotation", "It rained."),
        ("quotation", QUOTATION),
    ]


def test_a_file_from_odfdo():
    document = odfdo.Document("text")
    document.body.clear()
    table = odfdo.Table("levels")
    table.set_values([["Year", "Level"]])
    for element in (odfdo.Header(1, "It rained."), odfdo.Paragraph(A.replace(". ", ".   ")), table):
        document.body.append(element)
    expected = [("heading", "It rained."), (None, A), ("table", "Year"), ("table", "Level")]
    assert outline(read(saved(document), "essay.odt")) == expected
