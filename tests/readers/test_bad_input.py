import io
import os
import random
import zipfile

import pytest

import styleseam
from styleseam.errors import InputError
from styleseam.readers import MAX_FILE_BYTES
from tests.readers.samples import A, archive, odt_file, paragraph, read, texts, word_file

WORD = word_file(paragraph(A))
OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)
NOISE = random.Random(0).randbytes(4000)
LOCKED = {"META-INF/manifest.xml": "<manifest><file-entry><encryption-data/></file-entry></manifest>"}

CASES = [
    ("a.txt", b"", "empty"),
    ("a.md", b" \r\n\t\n", "empty"),
    ("a.txt", b"\xef\xbb\xbf", "empty"),
    ("a.docx", b"", "empty"),
    ("a.docx", word_file("<w:p/>"), "empty"),
    ("a.odt", odt_file(""), "empty"),
    ("a.html", b"<script>run()</script><img src='a.png'>", "empty"),
    ("a.txt", NOISE, "binary"),
    ("a.txt", bytes(4000), "binary"),
    ("a.html", b"\x89PNG\r\n\x1a\n" + NOISE, "binary"),
    ("a.txt", WORD, "wrong-format"),
    ("a.odt", WORD, "wrong-format"),
    ("a.pdf", WORD, "wrong-format"),
    ("a.docx", A.encode(), "wrong-format"),
    ("a.docx", b"%PDF-1.7", "wrong-format"),
    ("a.docx", OLD_OFFICE, "wrong-format"),
    ("a.txt", rb"{\rtf1 text}", "wrong-format"),
    ("a.docx", archive({"xl/workbook.xml": "<a/>"}), "wrong-format"),
    (
        "a.odt",
        archive({"content.xml": "<a><body><spreadsheet><table/></spreadsheet></body></a>"}),
        "wrong-format",
    ),
    ("~$a.docx", b"\x05someone", "wrong-format"),
    ("a.xlsx", WORD, "unsupported-format"),
    ("a.docx", WORD[: len(WORD) // 2], "damaged"),
    ("a.docx", WORD[:80] + bytes(40) + WORD[120:], "damaged"),
    ("a.docx", word_file("<w:p>"), "damaged"),
    ("a.odt", odt_file(f"<text:p>{A}</text:p>")[:-30], "damaged"),
    ("a.docx", OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
    ("a.odt", odt_file("", **LOCKED), "encrypted"),
    ("a.docx", word_file("<w:sdt>" * 210 + "</w:sdt>" * 210), "too-deep"),
    ("a.odt", odt_file("<text:span>" * 50_000 + "</text:span>" * 50_000), "too-deep"),
    ("a.html", b"<div>" * 210 + b"text", "too-deep"),
    ("a.html", b"<div>" * 500_000, "too-deep"),
    ("a.html", b"<br>" * 3_000_001, "too-large"),
    ("a.md", b"> " * 210 + b"text", "too-deep"),
    ("a.txt", b"a " * 2_000_001, "too-many-words"),
    ("a.docx", word_file(paragraph("a " * 700_000) * 3), "too-many-words"),
    ("a.docx", word_file(paragraph("a" * 11_000_000)), "too-large"),
]


@pytest.mark.parametrize(("name", "data", "code"), CASES, ids=[f"{name} {code}" for name, _, code in CASES])
def test_bad_files(name, data, code):
    with pytest.raises(InputError) as error:
        read(data, name)
    assert error.value.code == code
    assert error.value.message.startswith(f"{name}: ")
    assert "\n" not in error.value.message


@pytest.mark.parametrize(("name", "advice"), [("a.doc", ".docx"), ("a.RTF", ".docx"), ("a.pages", "Export")])
def test_other_word_processors_get_advice(name, advice):
    with pytest.raises(InputError, match=advice) as error:
        read(OLD_OFFICE, name)
    assert error.value.code == "unsupported-format"


def test_a_wrong_encoding():
    with pytest.raises(InputError, match="utf-8") as error:
        read("café".encode("cp1252"), encoding="utf-8")
    assert error.value.code == "bad-encoding"


def test_bad_paths(tmp_path):
    large = tmp_path / "large.txt"
    large.touch()
    os.truncate(large, MAX_FILE_BYTES + 1)
    for path, code in [(tmp_path / "none.txt", "not-found"), (tmp_path, "unreadable"), (large, "too-large")]:
        with pytest.raises(InputError, match=path.name) as error:
            styleseam.read(path)
        assert error.value.code == code


def test_an_archive_that_unpacks_to_too_much():
    buffer = io.BytesIO()
    with (
        zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file,
        file.open("word/document.xml", "w") as part,
    ):
        for _ in range(501):
            part.write(bytes(10**6))
    with pytest.raises(InputError, match="500 MB") as error:
        read(buffer.getvalue(), "a.docx")
    assert error.value.code == "too-large"


def test_nesting_below_the_limit_is_read():
    assert texts(read("<div>" * 190 + A, "a.html")) == [A]
    assert texts(read("> " * 190 + A, "a.md")) == [A]
    assert texts(read(word_file("<w:sdt>" * 190 + paragraph(A) + "</w:sdt>" * 190), "a.docx")) == [A]


def test_a_file_that_an_entity_names_is_not_read(tmp_path):
    (tmp_path / "other.txt").write_text("elsewhere")
    doctype = f'<!DOCTYPE d [<!ENTITY other SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    content = f"{doctype}<d><body><text><p>Only &other; this.</p></text></body></d>"
    assert texts(read(archive({"content.xml": content}), "a.odt")) == ["Only this."]
