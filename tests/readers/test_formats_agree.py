"""One essay, as LibreOffice saves it in each format."""

import shutil
import subprocess

import pytest

import styleseam
from tests.readers.samples import (
    ODF_NAMESPACES,
    PARAGRAPHS,
    QUOTATION,
    REFERENCES,
    A,
    B,
    C,
    D,
    outline,
    prose,
    read,
)

ESSAY = [
    ("title-page", "Sam Student"),
    ("title-page", "Geography 101"),
    ("title-page", "12 March 2024"),
    ("heading", "What the mill knows"),
    (None, A),
    (None, B),
    ("quotation", QUOTATION),
    ("heading", "Walls or channels"),
    (None, C),
    *(("table", cell) for cell in ("Year", "Level", "2019", "High")),
    ("caption", "Table 1. The level of the river."),
    (None, D),
    ("heading", "References"),
    *(("references", entry) for entry in REFERENCES),
]


def essay(heading, quotation, table, paragraph="{}"):
    forms = {"heading": heading, "quotation": quotation}
    parts = [
        table if text == "Year" else forms.get(reason, paragraph).format(text)
        for reason, text in ESSAY
        if reason != "table" or text == "Year"
    ]
    return "\n\n".join(parts)


PLAIN = essay("{}", "    {}", "Year\tLevel\n2019\tHigh")
MARKDOWN = essay("## {}", "> {}", "Year | Level\n--- | ---\n2019 | High")
HTML = "<!DOCTYPE html><meta charset=utf-8>" + essay(
    "<h2>{}</h2>",
    "<blockquote>{}</blockquote>",
    "<table><tr><td>Year</td><td>Level</td></tr><tr><td>2019</td><td>High</td></tr></table>",
    "<p>{}</p>",
)

CHANGE = (
    '<text:changed-region text:id="{0}"><text:{0}><office:change-info><dc:creator>Sam</dc:creator>'
    "<dc:date>2024-03-12T10:00:00</dc:date></office:change-info>{1}</text:{0}></text:changed-region>"
)
DRAFT = f"""<?xml version="1.0" encoding="UTF-8"?>
<office:document {ODF_NAMESPACES} xmlns:dc="http://purl.org/dc/elements/1.1/"
 xmlns:svg="urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0"
 office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.text"><office:body><office:text>
<text:tracked-changes>{CHANGE.format("deletion", "<text:p>never </text:p>")}{CHANGE.format("insertion", "")}
</text:tracked-changes>
<text:p>The mill <text:change text:change-id="deletion"/><text:change-start text:change-id="insertion"/>still
<text:change-end text:change-id="insertion"/>stands<text:tab/>by<text:line-break/>the<text:s text:c="3"
/>road.<text:note text:note-class="footnote"><text:note-citation>1</text:note-citation><text:note-body
><text:p>{C}</text:p></text:note-body></text:note></text:p>
<text:p><draw:frame text:anchor-type="paragraph" svg:width="5cm"><draw:text-box><text:p>{B}</text:p>
</draw:text-box></draw:frame>{A}</text:p>
</office:text></office:body></office:document>"""


@pytest.fixture(scope="module")
def converted(tmp_path_factory):
    office = shutil.which("soffice") or pytest.skip("LibreOffice is not installed")
    folder = tmp_path_factory.mktemp("office")
    (folder / "essay.html").write_text(HTML, encoding="utf-8")
    (folder / "typed.txt").write_text("\n\n".join(PARAGRAPHS), encoding="utf-8")
    (folder / "draft.fodt").write_text(DRAFT, encoding="utf-8")
    command = [office, f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless", "--convert-to"]
    for arguments in (
        ["odt:writer8", "essay.html", "typed.txt", "draft.fodt"],
        ["docx:MS Word 2007 XML", "essay.odt", "typed.odt", "draft.odt"],
        ["html:HTML (StarWriter)", "--outdir", "saved", "essay.docx"],
    ):
        subprocess.run([*command, *arguments], cwd=folder, check=True, capture_output=True, timeout=300)
    return folder


@pytest.mark.parametrize(
    ("name", "content"), [("a.txt", PLAIN), ("a.md", MARKDOWN), ("a.html", HTML)], ids=["txt", "md", "html"]
)
def test_typed_formats(name, content):
    assert outline(read(content, name)) == ESSAY


@pytest.mark.parametrize("name", ["essay.odt", "essay.docx", "saved/essay.html"])
def test_saved_formats(converted, name):
    assert styleseam.read(converted / name).units == read(PLAIN).units


@pytest.mark.parametrize("name", ["draft.odt", "draft.docx"])
def test_a_draft_with_changes_a_note_and_a_text_box(converted, name):
    expected = [(None, "The mill still stands by the road."), ("footnote", C), (None, A), (None, B)]
    assert outline(styleseam.read(converted / name)) == expected


@pytest.mark.parametrize("name", ["typed.odt", "typed.docx"])
def test_a_text_file_opened_and_saved_is_not_taken_for_code(converted, name):
    assert prose(styleseam.read(converted / name)) == PARAGRAPHS


@pytest.mark.parametrize("name", ["essay.odt", "essay.docx", "essay.html"])
def test_without_a_name_the_contents_tell_the_format(converted, name):
    assert outline(read((converted / name).read_bytes(), "-")) == ESSAY
