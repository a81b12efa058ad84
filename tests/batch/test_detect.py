"""The command as a user calls it."""

import csv
import json
import os
import re
from pathlib import Path
from urllib.parse import unquote

import docx
import pytest

import styleseam
from tests.batch.support import PROSE, sources_in, write_documents

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_the_examples_get_their_verdicts_in_plain_words(cli):
    two, one = cli("detect", EXAMPLES / "two-authors.txt"), cli("detect", EXAMPLES / "one-author.txt")
    assert (two.code, one.code) == (0, 0)
    assert "The style changes" in two.out and "Passage 1: paragraph" in two.out
    assert "No change of style found" in one.out and "Passage" not in one.out
    assert all("in 100 documents by one author score this high" in result.out for result in (one, two))


def test_one_file_a_batch_and_the_library_agree(cli):
    two, one = EXAMPLES / "two-authors.txt", EXAMPLES / "one-author.txt"
    expected = styleseam.detect(styleseam.read(two)).to_dict()
    assert json.loads(cli("detect", two, "--format", "json").out) == expected
    assert expected in json.loads(cli("detect", one, two, "--format", "json", "--jobs", 2).out)


def test_standard_input_gives_one_object(detect):
    result = json.loads(detect("-", "--format", "json", stdin=PROSE.encode("utf-16")).out)
    assert (result["source"], len(result["units"])) == ("-", 2)


def test_a_folder_of_one_file_gives_an_array(detect, here):
    write_documents(here / "in", "a.txt", "photo.jpg")
    result = detect("in", "--format", "json")
    assert [record["source"] for record in json.loads(result.out)] == ["in/a.txt"]
    assert "passed over 1 file" in result.err


def test_the_reading_options_reach_the_workers(detect, here):
    task = "Write two paragraphs about a place that you knew well when you were a child."
    (here / "task.txt").write_text(task)
    (here / "a.md").write_bytes(f"# Café\n\n{task}\n\n{PROSE}".encode("cp850"))
    options = "--encoding cp850 --language de --keep heading --ignore task.txt --false-alarm 0.01 --unit line"
    result = json.loads(detect("a.md", "missing.txt", "--format", "json", *options.split()).out)[0]
    assert (result["language"], result["settings"]) == ("de", {"unit": "line", "false_alarm": 0.01})
    heading, instructions = result["units"][:2]
    assert "Café" in heading["text"]
    assert (heading["excluded"], instructions["excluded"]) == (None, "ignored")


def test_each_bad_file_gets_a_line_and_a_row_and_the_rest_go_on(detect, here):
    write_documents(here / "in", "old.doc", "z.txt")
    (here / "in/binary.txt").write_bytes(bytes(range(256)) * 8)
    (here / "in/empty.txt").touch()
    with (here / "in/huge.txt").open("wb") as file:
        file.truncate(101_000_000)
    missing = os.fsdecode(b"\xff\x1b[2J.txt")
    result = detect("in", missing, "--format", "jsonl")
    rows = [json.loads(line) for line in result.out.splitlines()]
    codes = ["binary", "empty", "too-large", "unsupported-format", None, "not-found"]
    assert (result.code, [row.get("error", {}).get("code") for row in rows]) == (1, codes)
    errors = [line for line in result.err.splitlines() if "warning" not in line]
    named = ["in/binary.txt", "in/empty.txt", "in/huge.txt", "in/old.doc", "\\udcff\\x1b[2J.txt"]
    assert [line.split(": ")[1] for line in errors] == named


def test_one_bad_file_leaves_an_earlier_report_alone(detect, here):
    (here / "report.html").write_text("earlier")
    result = detect("missing.txt", "-o", "report.html")
    assert (result.code, result.out, result.err) == (1, "", "styleseam: missing.txt: no such file\n")
    assert (here / "report.html").read_text() == "earlier"


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        ("", 2, "PATH"),
        ("in --format pdf", 2, "--format"),
        ("in --jobs 0", 2, "--jobs"),
        ("in --false-alarm 5 -o out.csv", 2, "between 0 and 1"),
        ("in --keep everything -o out.csv", 2, "cannot keep"),
        ("in --ignore missing.txt -o out.csv", 2, "missing.txt"),
        ("in --model missing -o out.csv", 2, "neither a model folder"),
        ("in --model empty -o out.csv", 1, "not a usable model folder"),
        ("empty -o out.csv", 1, "no documents found"),
        ("in --format html", 2, "give -o a folder"),
        ("in --format html -o out.csv", 2, "give -o a folder"),
        ("in --format csv -o empty", 2, "writes one file"),
        ("in/a.txt --format docx", 2, "needs -o"),
        ("in/a.txt --format html --no-text", 2, "--no-text"),
        ("in/a.txt -o report.pdf", 2, "cannot write .pdf files"),
        ("in/a.txt --show-text --no-text", 2, "--no-text"),
        ("in/a.txt --show-text --format csv", 2, "--show-text"),
        ("in --resume", 2, "needs -o"),
        ("- --resume -o out.csv", 2, "standard input"),
        ("in/a.txt --resume -o out.json", 2, "several files"),
        ("in --resume -o out.csv", 2, "bookkeeping"),
        ("in/a.txt --ray nowhere", 2, "HOST:PORT"),
        ("in --ray nowhere -o out.csv", 2, "HOST:PORT"),
        ("in/a.txt -o in/a.txt", 2, "also an input"),
        ("in -o in/a.txt", 2, "also an input"),
        ("in/a.txt -o link.txt", 2, "also an input"),
        ("link.txt --ignore in/b.txt -o in/b.txt", 2, "also an input"),
        ("in --format html -o in", 2, "index would overwrite"),
        ("in -o out.csv/below.csv", 1, "cannot write"),
    ],
)
def test_a_wrong_call_gets_one_line_and_changes_nothing(detect, here, arguments, code, cause):
    write_documents(here, "in/a.txt", "in/b.txt", "in/index.html", "out.csv")
    (here / "link.txt").hardlink_to("in/a.txt")
    (here / "empty").mkdir()

    def files():
        return {path: path.read_bytes() for path in here.rglob("*") if path.is_file()}

    before = files()
    result = detect(*arguments.split())
    assert (result.code, result.out, result.err.count("\n")) == (code, "", 1)
    assert cause in result.err
    assert files() == before


@pytest.mark.parametrize("format", ["text", "json", "jsonl", "csv"])
def test_no_text_leaves_the_text_out(detect, here, format):
    write_documents(here, "a.txt")
    result = detect("a.txt", "--format", format, "--no-text")
    assert "a.txt" in result.out
    assert not re.search("mill|spring", result.out)


def test_the_name_of_the_output_chooses_the_format(detect, here):
    write_documents(here, "é.txt")
    assert detect("é.txt", "-o", "new/out.CSV").code == 0
    assert (here / "new/out.CSV").read_bytes().startswith(b"\xef\xbb\xbfsource,")
    assert sources_in(here / "new/out.CSV", "csv") == ["é.txt"]
    assert os.listdir("new") == ["out.CSV"]  # noqa: PTH208
    assert next(csv.DictReader(detect("é.txt", "--format", "csv").out.splitlines()))["source"] == "é.txt"


def test_a_report_kept_among_the_documents_is_not_analysed(detect, here):
    write_documents(here / "in", "a.txt", "b.txt")
    for output in ("in/one.html", "in/one.txt"):
        assert detect("in/a.txt", "-o", output).code == 0
    for _ in range(2):
        assert detect("in", "-o", "in/all.txt").code == 0
    assert sources_in(here / "in/all.txt", "text") == ["in/a.txt", "in/b.txt"]


def test_every_document_gets_its_own_report_and_link(detect, here):
    long = "x" * 245
    names = ["a.txt", "A.txt", "a.md", "b/a.txt", "index.html", "c#?%.txt", f"{long}1.txt", f"{long}2.txt"]
    write_documents(here / "in", *names, os.fsdecode(b"\xff.txt"), "index", "old.doc")
    write_documents(here / "in/b", "index.html/a.txt")
    assert detect("in", "in/index", "--format", "html", "-o", "out").code == 1
    index = (here / "out/index.html").read_text()
    links = {unquote(href) for href in re.findall(r'href="([^"]*\.styleseam\.html)"', index)}
    assert len({link.lower() for link in links}) == len(names) + 3
    assert all("mill" in (here / "out" / link).read_text() for link in links)
    assert "in/b/a.txt" in (here / "out/b/a.txt.styleseam.html").read_text()
    assert "old.doc" in index


def test_word_reports_are_copies_beside_untouched_originals(detect, here):
    write_documents(here / "in", "essay.txt")
    original = docx.Document()
    original.core_properties.title = "The original"
    for paragraph in PROSE.split("\n\n"):
        original.add_paragraph(paragraph.strip())
    original.save("in/essay.docx")
    before = (here / "in/essay.docx").read_bytes()
    assert detect("in", "--format", "docx", "-o", "in").code == 0
    copy, new = docx.Document("in/essay.styleseam.docx"), docx.Document("in/essay.txt.styleseam.docx")
    assert copy.core_properties.title == "The original" != new.core_properties.title
    assert len(copy.comments) > 0
    assert (here / "in/essay.docx").read_bytes() == before


def test_a_console_that_is_not_utf8_still_gets_the_report(rig, here):
    (here / "é.txt").write_text(PROSE.replace("mill", "“мельница” mill"))
    process = rig.detect("é.txt", "--show-text", variables={"PYTHONIOENCODING": "cp437"}, encoding="cp437")
    out, _ = process.communicate()
    assert process.returncode == 0
    assert "é.txt" in out and '"\\u043c' in out
