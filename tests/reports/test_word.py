import io
import re
import shutil
import subprocess
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from lxml import etree

from styleseam.analysis import Evidence
from styleseam.errors import InputError
from styleseam.readers import ReadOptions, read_bytes
from styleseam.reports import wording
from styleseam.reports.word import render_docx
from tests.reports.samples import analysis_of

SAME = "We walked down to the mill each morning and measured the water. Then we all went home again."
TRACKED = f"""<w:p {nsdecls("w")}><w:pPr><w:jc w:val="both"/></w:pPr>
  <w:ins w:id="7" w:author="Student"><w:r><w:t xml:space="preserve">The river, however, </w:t></w:r></w:ins>
  <w:del w:id="8" w:author="Student"><w:r><w:delText>never </w:delText></w:r></w:del>
  <w:hyperlink w:anchor="top"><w:r><w:t>continued to rise all autumn.</w:t></w:r></w:hyperlink></w:p>"""
BOXED = f"""<w:p {nsdecls("w")} xmlns:v="urn:schemas-microsoft-com:vml"><w:r><w:pict><v:shape><v:textbox>
  <w:txbxContent><w:p><w:r><w:t>These words stand in a box beside the text.</w:t></w:r></w:p></w:txbxContent>
  </v:textbox></v:shape></w:pict></w:r></w:p>"""


@pytest.fixture(scope="module")
def original():
    """Its units: a heading, SAME, a cell, SAME, the tracked paragraph, SAME, the box."""
    document = docx.Document()
    document.add_heading("The flood")
    document.add_comment(document.add_paragraph(SAME).runs, "Good opening.", author="Teacher")
    document.add_table(1, 1).cell(0, 0).text = "Depth"
    document.add_paragraph()
    document.add_paragraph(SAME)._p.addnext(parse_xml(TRACKED))
    document.add_paragraph(SAME)._p.addnext(parse_xml(BOXED))
    document.save(output := io.BytesIO())
    return output.getvalue()


def flagging(data, *flagged, unit="paragraph", **fields):
    units = read_bytes(data, "essay.docx", ReadOptions(unit=unit)).units
    parts = [(unit.text, 2 if index in flagged else unit.excluded or 1) for index, unit in enumerate(units)]
    return analysis_of(*parts, unit=unit, **fields)


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rewritten(data, change):
    with zipfile.ZipFile(output := io.BytesIO(), "w") as archive:
        for name, part in parts_of(data).items():
            archive.writestr(name, change(part))
    return output.getvalue()


def comments_of(data):
    """For each of styleseam's comments, its text and the text that it spans."""
    parts, found = parts_of(data), []
    for comment in etree.fromstring(parts["word/comments.xml"]):
        identity, author = (comment.xpath(f"string(@*[local-name()='{name}'])") for name in ("id", "author"))
        if author == "styleseam":
            pattern = rf'commentRangeStart w:id="{identity}"(.*)commentRangeEnd w:id="{identity}"'
            span = re.search(pattern, parts["word/document.xml"].decode(), re.DOTALL)[1]
            found.append(("\n".join(comment.itertext()), re.findall(r"<w:t(?: [^>]*)?>([^<]*)", span)))
    return found


def test_the_copy_differs_by_its_comments_alone(original):
    evidence = Evidence(1, "however", "“however” per 1,000 words", 9.1, 0.0, ())
    copy = render_docx(flagging(original, 3, 4, evidence=(evidence,)), original)
    [(text, span)] = comments_of(copy)
    assert span == [SAME, "The river, however, ", "continued to rise all autumn."]
    for said in wording.evidence_line(evidence), "About 2 in 100", *wording.CAVEATS:
        assert said in text

    before, after = parts_of(original), parts_of(copy)
    ours = rb'<w:commentRange(Start|End) w:id="1"/>|<w:r><w:commentReference w:id="1"/></w:r>'
    after["word/document.xml"] = re.sub(ours, b"", after["word/document.xml"])
    after["word/comments.xml"] = re.sub(
        rb'<w:comment w:id="1".*</w:comment>', b"", after["word/comments.xml"]
    )
    assert after == before


def test_a_passage_of_sentences_says_where_it_begins(original):
    [(text, span)] = comments_of(render_docx(flagging(original, 5, unit="sentence"), original))
    assert span == [SAME]
    assert "from “Then we all went home again." in text


def test_a_comment_stays_outside_a_text_box(original):
    body = etree.fromstring(parts_of(render_docx(flagging(original, 6), original))["word/document.xml"])[0]
    assert [etree.QName(child).localname for child in body.findall("{*}p")[-1]] == [
        *("commentRangeStart", "r", "commentRangeEnd", "r")
    ]


def test_without_a_flag_one_comment_gives_the_verdict(original):
    [(text, span)] = comments_of(render_docx(flagging(original), original))
    assert (text.splitlines()[0], span) == ("No change of style found.", ["The flood"])
    [(text, _)] = comments_of(render_docx(analysis_of((SAME, None)), None))
    assert text.startswith("Inconclusive: too little text.")


def strict(part):
    for old, new in (
        (
            b"schemas.openxmlformats.org/wordprocessingml/2006/main",
            b"purl.oclc.org/ooxml/wordprocessingml/main",
        ),
        (b"schemas.openxmlformats.org/officeDocument/2006/rel", b"purl.oclc.org/ooxml/officeDocument/rel"),
    ):
        part = part.replace(old, new)
    return part


@pytest.mark.parametrize("change", [strict, lambda part: part.replace(b'"theme/theme1.xml"', b'"../NULL"')])
def test_files_as_other_programs_save_them(original, change):
    data = rewritten(original, change)
    assert data != rewritten(original, bytes)
    assert [span for _, span in comments_of(render_docx(flagging(data, 3), data))] == [[SAME]]


def test_a_damaged_part_that_reading_skips_is_named(original):
    data = rewritten(original, lambda part: part.replace(b"</w:comments>", b""))
    with pytest.raises(InputError, match=r"essay\.docx: a part is damaged"):
        render_docx(flagging(data, 3), data)


def test_other_inputs_get_a_new_document():
    arabic = "ارتفع النهر ببطء خلال الخريف."
    parts = ("The <b>flood</b>", "heading"), (SAME, 1), (arabic, 2), (SAME, 1), ("A stray \x00 byte.", 2)
    data = render_docx(analysis_of(*parts, source="caf\udce9.pdf"), None)
    assert [span for _, span in comments_of(data)] == [[arabic], ["A stray \ufffd byte."]]
    document = docx.Document(io.BytesIO(data))
    assert len(document.comments) == 2
    paragraphs = {paragraph.text: paragraph for paragraph in document.paragraphs}
    assert {"caf\ufffd.pdf", "The style changes", "The <b>flood</b> [left out: heading]"} <= set(paragraphs)
    assert paragraphs[arabic]._p.xpath("w:pPr/w:bidi")


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not on PATH")
def test_libreoffice_shows_the_comments_and_tracked_changes(original, tmp_path):
    analysis = flagging(original, 3, 4)
    (tmp_path / "copy.docx").write_bytes(render_docx(analysis, original))
    (tmp_path / "new.docx").write_bytes(render_docx(analysis, None))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "fodt", "copy.docx", "new.docx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=300)
    for name, authors, changes in ("copy", ["Teacher", "styleseam"], 2), ("new", ["styleseam"], 0):
        opened = etree.parse(tmp_path / f"{name}.fodt")
        annotations = opened.findall(".//{*}annotation")
        assert [annotation.findtext("{*}creator") for annotation in annotations] == authors
        assert "reads differently" in "".join(annotations[-1].itertext())
        assert len(opened.findall(".//{*}changed-region")) == changes
