import contextlib
import html
import textwrap
from itertools import chain

from hypothesis import given
from hypothesis import strategies as st

from styleseam.errors import InputError
from styleseam.readers import ReadOptions, read_text
from tests.readers.samples import ARABIC, RUSSIAN, A, odt_file, paragraph, read, texts, word_file

WORDS = st.sampled_from(
    [*f"{A} {RUSSIAN} {ARABIC}".replace("-", " ").split(), '"so', 'said"', "(Weir,", "2004)", "😀a"]
)
PARAGRAPHS = st.lists(st.lists(WORDS, min_size=1, max_size=60).map(" ".join), min_size=1, max_size=6)
UNITS = st.sampled_from(["paragraph", "sentence", "line"])
PIECES = st.sampled_from(
    [
        *"\n\r\t\f \u200b\u2028\"'“«»()[]|>#*-$=.。日",
        "\n\n",
        "    ",
        "```",
        "References",
        "Notes",
        "1. ",
        "<p>",
        A,
        "[^1]: ",
    ]
)
ANY_TEXT = st.lists(PIECES | st.text(max_size=5), max_size=40).map("".join)

WRITERS = {
    "a.txt": lambda parts: "\n\n".join(parts),
    "a.md": lambda parts: "\n\n".join(parts),
    "a.html": lambda parts: "".join(f"<p>{html.escape(part)}</p>" for part in parts),
    "a.docx": lambda parts: word_file("".join(map(paragraph, parts))),
    "a.odt": lambda parts: odt_file("".join(f"<text:p>{part}</text:p>" for part in parts)),
}


def check_offsets(document):
    for unit in document.units:
        assert document.text[unit.start : unit.end] == unit.text == " ".join(unit.text.split()) != ""
        edges = [*chain.from_iterable(unit.masked)]
        assert edges == sorted(set(edges))
        assert all(0 <= edge <= len(unit.text) for edge in edges)


@given(PARAGRAPHS, UNITS, st.sampled_from(sorted(WRITERS)))
def test_no_word_is_lost_or_doubled(parts, unit, name):
    parts = [f"So {part}" for part in parts]
    document = read(WRITERS[name](parts), name, unit=unit)
    check_offsets(document)
    assert document.text.split() == " ".join(parts).split()


@given(PARAGRAPHS, st.integers(30, 120), st.sampled_from(["\n", "\n\n", "\n\t"]))
def test_wrapping_loses_no_word(parts, width, between):
    document = read(between.join(textwrap.fill(part, width) for part in parts))
    assert document.text.split() == " ".join(parts).split()


@given(ANY_TEXT, UNITS)
def test_offsets_hold_for_any_text(text, unit):
    check_offsets(read_text(text, ReadOptions(unit=unit)))
    for name in ("a.md", "a.html"):
        with contextlib.suppress(InputError):
            check_offsets(read(text, name, unit=unit, encoding="utf-8"))


@given(PARAGRAPHS)
def test_lines_are_units(parts):
    assert texts(read("\n".join(parts), unit="line")) == parts


@given(PARAGRAPHS, UNITS)
def test_typography_decides_nothing(parts, unit):
    plain = "\n\n".join(parts)
    typeset = plain.replace('"so', "“so").replace('said"', "said”").replace(" (", "\u00a0\u200b(")
    straight, curly = (
        [(u.start, u.excluded, u.masked) for u in read(t, unit=unit).units] for t in (plain, typeset)
    )
    assert straight == curly


@given(st.sampled_from(["a.docx", "a.odt"]), st.integers(0, 10_000), st.integers(1, 255))
def test_a_damaged_archive_is_refused_or_read_unchanged(name, place, change):
    data = bytearray(WRITERS[name]([A]))
    data[place % len(data)] ^= change
    with contextlib.suppress(InputError):
        assert texts(read(bytes(data), name)) == [A]
