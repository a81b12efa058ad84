"""The JSON and CSV reports."""

import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from styleseam.analysis import Failure
from styleseam.reports.csv import HEADER, render_csv
from styleseam.reports.json import render_json
from tests.reports.samples import analysis_of


def row_of(result):
    (row,) = csv.DictReader(io.StringIO(HEADER + render_csv(result), newline=""))
    return row


@given(st.text(st.characters(codec="utf-8") | st.sampled_from('\n\x85\x9b\u2028\\"')))
def test_json_is_one_line_that_gives_the_result_back(text):
    analysis = analysis_of((text, 1), source=text)
    (line,) = render_json(analysis).splitlines()
    assert json.loads(line) == analysis.to_dict()


def test_a_row_gives_the_verdict_and_the_passages():
    row = row_of(
        analysis_of(("one two three", 1), ("four", 2), ("five", 2), ("six", 1), source='a, "b".docx')
    )
    assert (row["source"], row["verdict"], row["p_value"]) == ('a, "b".docx', "style-change", "0.02")
    assert (row["words"], row["flagged_words"], row["passages"]) == ("6", "2", "paragraphs 2–3")


def test_a_row_without_a_verdict_has_no_figures():
    short, failed = row_of(analysis_of(("Hello.", None))), row_of(Failure("a.pdf", "encrypted", "a password"))
    assert (short["reason"], short["score"], short["flagged_words"]) == ("too-short", "", "")
    assert (failed["verdict"], failed["error"], failed["score"]) == ("error", "encrypted", "")


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1.txt", "'=1+1.txt"),
        ("+1.txt", "'+1.txt"),
        ("-1.txt", "'-1.txt"),
        (" @A1.txt", "' @A1.txt"),
        ("\t=1.txt", "\\t=1.txt"),
        ("a\n=1.txt", "a\\n=1.txt"),
        ("a;=1.txt", "a;'=1.txt"),
        ("a-1=b.txt", "a-1=b.txt"),
        ("-", "-"),
    ],
)
def test_a_name_is_never_a_formula(name, cell):
    row = row_of(Failure(name, "empty", name))
    assert row["source"] == row["message"] == cell
