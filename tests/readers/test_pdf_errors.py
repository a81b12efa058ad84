"""PDFs that cannot be read, in whole or in part."""

import json
import shutil
import subprocess
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

import styleseam
from styleseam.errors import InputError
from styleseam.readers import ReadOptions, read_bytes
from tests.readers.pdf_drawing import PICTURE, lines, pdf, text, wrap
from tests.readers.pdf_texts import ESSAY

ROWS = wrap(ESSAY[:2], 70, indent=4)
PAGE = lines(72, 200, ROWS)
NAMELESS = {letter: chr(0xE000 + ord(letter)) for letter in "abcdefghijklmnopqrstuvwxyz"}


def read(data):
    return read_bytes(data, "essay.pdf", ReadOptions())


@pytest.mark.parametrize(
    ("data", "code", "cause"),
    [
        (pdf(PICTURE, PICTURE), "no-text", "scan"),
        (pdf(PICTURE + text(72, 820, "Scanned with a telephone")), "no-text", "scan"),
        (pdf("".join(f"{x} 400 1 5 re f\n" for x in range(400))), "no-text", "picture"),
        (pdf(""), "no-text", "blank"),
        (pdf(PAGE, letters=NAMELESS), "no-text", "fonts"),
        (pdf(PAGE, PAGE)[:-900], "damaged", "cut short"),
        (pdf(PAGE)[:-30], "damaged", "cut short"),
        (b"%PDF-1.7\nnothing more\n%%EOF", "damaged", "damaged"),
        (b"Just some words.", "wrong-format", "not a PDF"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_gets_its_cause(data, code, cause):
    with pytest.raises(InputError, match=f"^essay.pdf: .*{cause}") as caught:
        read(data)
    assert caught.value.code == code


def test_scanned_pages_are_named():
    document = read(pdf(PAGE, PICTURE, PICTURE, "", PAGE, PICTURE))
    [warning] = document.warnings
    assert warning.code == "scanned-pages"
    assert "pages 2-3, 6:" in warning.message
    assert [unit.page for unit in document.units] == [1, 1, 5, 5]


def test_a_picture_behind_real_text_is_no_scan():
    assert read(pdf(PICTURE + PAGE)).warnings == ()


def test_a_scan_with_recognised_text_is_read_with_a_warning():
    document = read(pdf(PICTURE + lines(72, 200, ROWS, mode=3)))
    assert [unit.text for unit in document.units] == ESSAY[:2]
    assert [warning.code for warning in document.warnings] == ["ocr-text"]


def test_a_page_in_a_font_without_letters_is_named():
    document = read(pdf(lines(72, 200, ROWS, font="serif"), PAGE, letters=NAMELESS))
    assert {unit.page for unit in document.units} == {1}
    assert [(warning.code, "page 2" in warning.message) for warning in document.warnings] == [
        ("unreadable-pages", True)
    ]


def test_arabic_that_is_drawn_backwards_gets_a_warning():
    letters = dict(zip("qryhmds", "قريةمدس", strict=True))
    document = read(pdf(lines(72, 200, ["qryh mdrsh qdymh " * 3] * 4), letters=letters))
    assert "garbled-arabic" in [warning.code for warning in document.warnings]


def test_a_stream_that_unpacks_past_the_limit_is_refused():
    packer = zlib.compressobj()
    first, again = (packer.compress(b" " * 10**7) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    with pytest.raises(InputError, match="500 MB") as caught:
        read(pdf("CONTENT").replace(b"CONTENT", first + again * 60))
    assert caught.value.code == "too-large"


@pytest.mark.parametrize("pages", [20, 1600])
def test_too_many_words_are_refused(monkeypatch, pages):
    monkeypatch.setattr("styleseam.readers.limits.MAX_WORDS", 1000)
    with pytest.raises(InputError) as caught:
        read(pdf(*[PAGE] * pages))
    assert caught.value.code == "too-many-words"


def test_padding_around_the_file_does_no_harm():
    assert read(b"\r\n" + pdf(PAGE) + b"\0" * 5000).text == read(pdf(PAGE)).text


@given(
    st.lists(st.tuples(st.integers(0, len(pdf(PAGE)) - 1), st.sampled_from(b"0 9-./<[e\xff")), max_size=20)
)
def test_damage_gives_a_document_or_a_clear_error(changes):
    data = bytearray(pdf(PAGE))
    for place, byte in changes:
        data[place] = byte
    try:
        assert read(bytes(data)).units
    except InputError as error:
        assert error.code in ("damaged", "no-text", "wrong-format")


@pytest.fixture(scope="module")
def protect(tmp_path_factory):
    if not shutil.which("soffice"):
        pytest.skip("LibreOffice is not installed")
    folder = tmp_path_factory.mktemp("protected")

    def convert(switch, password):
        source = folder / f"{password}.txt"
        source.write_text(ESSAY[0])
        options = {
            switch: {"type": "boolean", "value": "true"},
            password: {"type": "string", "value": "tide"},
        }
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        target = ["--convert-to", f"pdf:writer_pdf_Export:{json.dumps(options)}", "--outdir", folder]
        subprocess.run(["soffice", profile, "--headless", *target, source], check=True, capture_output=True)
        path = source.with_suffix(".pdf")
        assert b"/Encrypt" in path.read_bytes()
        return path

    return convert


def test_a_password_is_named_as_the_cause(protect):
    with pytest.raises(InputError, match="password") as caught:
        styleseam.read(protect("EncryptFile", "DocumentOpenPassword"))
    assert caught.value.code == "encrypted"


def test_a_file_with_only_an_owner_password_is_read(protect):
    assert styleseam.read(protect("RestrictPermissions", "PermissionPassword")).text == ESSAY[0]
