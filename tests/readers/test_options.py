import pickle
from dataclasses import replace

import pytest

from styleseam.errors import UsageError
from styleseam.readers import ReadOptions, read_text, revise
from tests.readers.samples import FRENCH, QUOTATION, A, B, C, masked, paragraph, prose, read, word_file

TASK = "Describe one building in your village and explain what it can teach us about floods."
ESSAY = "\n\n".join(
    ["Floods", f'{A} He wrote: "{QUOTATION}" (Weir, 2004)', f"> {QUOTATION}", FRENCH, B, TASK, C]
)


def test_keep_puts_one_kind_back():
    assert prose(read(ESSAY, keep="Headings"))[0] == "Floods"
    assert FRENCH in prose(read(ESSAY, keep=["other_language"]))
    document = read(ESSAY, keep="quotation")
    assert QUOTATION in prose(document)
    assert (masked(document), document.units[0].excluded) == (["(Weir, 2004)"], "heading")


def test_ignore_leaves_out_shared_text(tmp_path):
    task = tmp_path / "task.docx"
    task.write_bytes(word_file(paragraph(f"{TASK} Be brief.")))
    essay = "\n\n".join([TASK.upper(), "Be brief.", f"{A} {TASK} {B}", C])
    document = read(essay, ignore=task)
    assert [unit.excluded for unit in document.units] == ["ignored", "ignored", None, None]
    assert document.units[2].own_text.split() == f"{A} {B}".split()


def test_options_carry_the_ignored_text_with_them(tmp_path):
    task = tmp_path / "task.txt"
    task.write_text(TASK)
    options = ReadOptions(ignore=str(task))
    task.unlink()
    copy = replace(pickle.loads(pickle.dumps(options)), unit="sentence")
    assert TASK not in prose(read_text(ESSAY, copy))


@pytest.mark.parametrize(
    "options",
    [
        {"unit": "sentence"},
        {"keep": ["quotation", "heading"]},
        {"keep": "citation", "unit": "sentence"},
        {"keep": "other-language"},
        {"language": "en"},
        {"language": "fr"},
        {"ignore": read(TASK)},
    ],
)
def test_revising_equals_reading_again(options):
    assert revise(read(ESSAY), ReadOptions(**options)) == read(ESSAY, **options)


def test_revising_keeps_earlier_choices():
    document = read(ESSAY, unit="sentence", keep="citation", ignore=read(TASK))
    assert revise(document, ReadOptions()) is document
    assert revise(document, ReadOptions(unit="paragraph")) == read(ESSAY, keep="citation", ignore=read(TASK))


@pytest.mark.parametrize(
    "options",
    [
        {"unit": "word"},
        {"language": "english"},
        {"language": "zz"},
        {"language": 3},
        {"encoding": "klingon"},
        {"encoding": "base64"},
        {"keep": "adverbs"},
        {"keep": 3},
        {"ignore": "no-such-file.txt"},
    ],
)
def test_a_bad_option_is_named(options):
    with pytest.raises(UsageError, match=str(*options.values())):
        ReadOptions(**options)


def test_text_in_the_place_of_a_file_to_ignore_is_not_repeated_in_the_error():
    with pytest.raises(UsageError, match=r"^ignore takes the path of a file, not its text$"):
        ReadOptions(ignore="Write an essay.\nCite two sources.")
