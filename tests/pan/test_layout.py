import json

import pytest

from styleseam.datasets.pan import find_problems, level_of, load_problems, read_units
from styleseam.errors import InputError
from tests.pan.kit import refused, write_problem


@pytest.mark.parametrize(
    "data", [b"a b\nc\rd\ne", b"a b\nc\rd\ne\n", b"\xef\xbb\xbfa b\r\nc\rd\r\ne\r\n", b"a b\nc\rd\ne\n\n  "]
)
def test_only_a_line_feed_ends_a_unit(tmp_path, data):
    (tmp_path / "problem-1.txt").write_bytes(data)
    assert read_units(tmp_path / "problem-1.txt") == ("a b", "c\rd", "e")


def test_problems_come_in_order_whatever_their_ids(tmp_path):
    for name in ("10", "b", "2", "a7", "a10"):
        write_problem(tmp_path, name, ["x"])
    assert [path.stem[8:] for path in find_problems(tmp_path)] == ["2", "10", "a7", "a10", "b"]


def test_linked_folders_are_followed_once(tmp_path):
    write_problem(tmp_path / "real", 1, ["x"])
    (tmp_path / "data").mkdir()
    (tmp_path / "data/easy").symlink_to(tmp_path / "real")
    (tmp_path / "data/loop").symlink_to(tmp_path / "data")
    assert find_problems(tmp_path / "data") == [tmp_path / "data/easy/problem-1.txt"]


def test_the_nearest_level_counts(tmp_path):
    assert level_of(tmp_path / "easy/x/hard/train/problem-1.txt") == "hard"
    assert level_of(tmp_path / "pan23-multi-author-analysis-dataset2/problem-1.txt") == "medium"
    assert level_of(tmp_path / "dataset2/problem-1.txt") is None


def test_truth_may_give_authors_alone_and_have_a_bom(tmp_path):
    write_problem(tmp_path, 1, ["a", "b", "c"])
    (tmp_path / "truth-problem-1.json").write_text(json.dumps({"paragraph-authors": [1, 2, 2]}), "utf-8-sig")
    (problem,) = load_problems(tmp_path)
    assert (problem.changes, problem.authors) == ((1, 0), 2)


@pytest.mark.parametrize(
    ("truth", "cause"),
    [
        (None, "truth file is missing"),
        ("{", "not valid JSON"),
        ("[0]", "JSON object"),
        ('{"changes": [2]}', "0s and 1s"),
        ('{"changes": "0"}', "0s and 1s"),
        ('{"changes": [0, 1]}', "has 2 labels, but its problem has 2 units"),
        ('{"changes": [0], "paragraph-authors": [1]}', "paragraph-authors"),
        ('{"changes": [0], "paragraph-authors": ["a", "b"]}', "whole numbers"),
        ('{"changes": [0], "multi-author": 2}', "multi-author"),
    ],
)
def test_bad_truth_is_named_before_training(cli, tmp_path, truth, cause):
    write_problem(tmp_path / "data", 7, ["a", "b"])
    if truth is not None:
        (tmp_path / "data/truth-problem-7.json").write_text(truth)
    result = cli("train", "trees", "--data", tmp_path / "data", "-o", tmp_path / "model")
    refused(result, 1, "truth-problem-7.json", cause)
    assert not (tmp_path / "model").exists()


@pytest.mark.parametrize(
    ("data", "code"),
    [(b" \n", "empty"), (b"a\0b", "binary"), (b"caf\xe9", "encoding"), (b"a\rb\r", "line-endings")],
)
def test_a_problem_that_is_no_text_is_refused(tmp_path, data, code):
    (tmp_path / "problem-1.txt").write_bytes(data)
    with pytest.raises(InputError) as caught:
        read_units(tmp_path / "problem-1.txt")
    assert caught.value.code == code
