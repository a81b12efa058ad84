import json

import pytest

from tests.pan.kit import printed, refused, write_problem

UNITS = ["References", "", "> A quotation.", "Smith, J. (2001).\rA lone return."]


def solutions(folder):
    return {
        path.relative_to(folder).as_posix(): json.loads(path.read_text()) for path in folder.rglob("*.json")
    }


@pytest.mark.parametrize(
    ("inside", "expected"),
    [
        ("easy/validation", "easy/"),
        ("hard", "hard/"),
        ("medium/test", "medium/"),
        ("pan23-multi-author-analysis-dataset1/x-dataset1-train", "pan23-multi-author-analysis-dataset1/"),
    ],
)
def test_output_drops_the_split_and_every_line_is_a_unit(cli, trained, tmp_path, inside, expected):
    write_problem(tmp_path / "in" / inside, "x1", UNITS)
    assert cli("pan", "-i", tmp_path / "in", "-o", tmp_path / "out", "--model", trained / "always").code == 0
    assert solutions(tmp_path / "out") == {f"{expected}solution-problem-x1.json": {"changes": [1, 1, 1]}}


def test_problems_without_a_level_get_authors_too(cli, trained, tmp_path):
    write_problem(tmp_path / "in/dataset2/train", 1, UNITS)
    write_problem(tmp_path / "in", 2, ["Alone."])
    call = ("pan", "-i", tmp_path / "in", "-o", tmp_path / "out", "--model", trained / "always")
    cli(*call)
    assert solutions(tmp_path / "out") == {
        "dataset2/solution-problem-1.json": {
            "changes": [1] * 3,
            "multi-author": 1,
            "paragraph-authors": [1, 2, 3, 4],
        },
        "solution-problem-2.json": {"changes": [], "multi-author": 0, "paragraph-authors": [1]},
    }
    cli(*call, "--no-authors")
    assert solutions(tmp_path / "out")["solution-problem-2.json"] == {"changes": []}


def test_two_splits_are_refused_before_anything_is_written(cli, benchmark, tmp_path):
    refused(cli("pan", "-i", benchmark, "-o", tmp_path / "out"), 2, "problem-1.txt", "--split")
    assert not (tmp_path / "out").exists()


def test_the_level_is_the_flag_then_the_folder_then_medium(cli, trained, tmp_path):
    write_problem(tmp_path / "in", 1, UNITS)
    call = ("pan", "-i", tmp_path / "in", "-o", tmp_path / "out", "--model", trained / "trees")
    refused(cli(*call), 2, "no scorer for medium")
    assert cli(*call, "--level", "hard").code == 0
    write_problem(tmp_path / "easy", 1, UNITS)
    assert cli(*call, "-i", tmp_path / "easy").code == 0
    refused(cli(*call, "-i", tmp_path / "easy", "--level", "medium"), 2, "no scorer for medium")


def test_a_bad_problem_is_named_and_the_rest_are_solved(cli, tmp_path):
    write_problem(tmp_path / "in", 1, [""])
    write_problem(tmp_path / "in", 2, UNITS)
    result = cli("pan", "-i", tmp_path / "in", "-o", tmp_path / "out")
    assert result.code == 1
    assert "problem-1.txt: the file is empty" in result.err
    assert list(solutions(tmp_path / "out")) == ["solution-problem-2.json"]


def test_a_missing_or_empty_folder_or_a_file_for_output_is_named(cli, tmp_path):
    refused(cli("pan", "-i", tmp_path / "gone", "-o", tmp_path / "out"), 1, "gone", "no such folder")
    refused(cli("pan", "-i", tmp_path, "-o", tmp_path / "out"), 1, "holds no problem-N.txt")
    write_problem(tmp_path, 1, UNITS)
    refused(cli("pan", "-i", tmp_path, "-o", tmp_path / "problem-1.txt"), 1, "cannot write")


def test_every_bundled_model_is_listed_and_solves_problems(cli, tmp_path):
    write_problem(tmp_path / "in", 1, UNITS)
    write_problem(tmp_path / "in", 2, ["هذه فقرة أولى.", "これは二つ目です。", "?", *UNITS * 40])
    listed = {model["name"]: model for model in printed(cli("models", "--format", "json"))["models"]}
    assert listed["pan25"]["levels"] == ["easy", "medium", "hard"]
    assert not listed["pan25"]["calibrated"]
    for name in listed:
        assert name in cli("models").out
        assert cli("pan", "-i", tmp_path / "in", "-o", tmp_path / name, "--model", name).code == 0
        assert sorted(len(one["changes"]) for one in solutions(tmp_path / name).values()) == [3, 162]
