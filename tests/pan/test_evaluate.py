import json
import random
import re

import pytest

from tests.pan.kit import changes_of, printed, refused, sentence, write_json, write_problem


@pytest.fixture
def evaluate(cli, tmp_path):
    def call(*options, truth="truth", predictions="out"):
        return cli("evaluate", "--truth", tmp_path / truth, "--predictions", tmp_path / predictions, *options)

    return call


@pytest.fixture
def add(tmp_path):
    """Write a problem and its solution, each given as a list of authors."""

    def labels(authors):
        return {
            "changes": changes_of(authors),
            "multi-author": int(max(authors) > 1),
            "paragraph-authors": authors,
        }

    def call(folder, number, truth, predicted):
        units = [f"Unit {index} of {number}." for index in range(len(truth))]
        write_problem(tmp_path / "truth" / folder / "validation", number, units, labels(truth))
        write_json(tmp_path / "out" / folder / f"solution-problem-{number}.json", labels(predicted))

    return call


def prototext(text):
    return {
        key: float(value) for key, value in re.findall(r'measure\{\n  key: "(.+)"\n  value: "(.+)"\n\}', text)
    }


def test_boundaries_are_pooled_and_levels_are_the_tasks(evaluate, add, tmp_path):
    add("easy", 1, [1, 1, 2, 2], [1, 1, 2, 2])
    add("easy", 2, [1, 2], [1, 1])
    add("hard", 1, [1, 2, 2], [1, 1, 2])
    easy = printed(evaluate("--format", "json"))["sets"]["easy"]["changes"]
    assert (easy["boundaries"], easy["accuracy"]["value"]) == (4, 0.75)
    assert "0.733 [" in evaluate().out
    expected = pytest.approx({"task1_f1_score": (4 / 5 + 2 / 3) / 2, "task3_f1_score": 0})
    assert evaluate("--format", "prototext", "-o", tmp_path).code == 0
    assert prototext((tmp_path / "evaluation.prototext").read_text()) == expected
    assert prototext(evaluate("--format", "prototext", truth="truth/hard/validation").out) == {
        "task3_f1_score": 0
    }


def test_the_three_tasks_of_2021(evaluate, add):
    add("", 1, [1, 1], [1, 1])
    add("", 2, [1, 2, 1], [1, 2, 3])
    expected = {"task1_f1_score": 1, "task2_f1_score": 1, "task3_f1_score": (6 / 7 + 1) / 2}
    assert prototext(evaluate("--format", "prototext").out) == pytest.approx(expected)
    assert "Diarisation error" in evaluate().out


def test_2022_prints_one_minus_the_error_rates(evaluate, add, tmp_path):
    add("dataset1", 1, [1, 1, 2], [1, 1, 2])
    add("dataset2", 1, [1, 2, 1, 1], [1, 2, 3, 3])
    add("dataset3", 1, [1, 1, 2], [1, 2, 2])
    write_json(tmp_path / "out/dataset2/solution-problem-1.json", {"paragraph-authors": [1, 2, 3, 3]})
    assert prototext(evaluate("--format", "prototext").out) == pytest.approx(
        {
            "task1_f1_score": 1,
            "task2_f1_score": 3 / 4,
            "task2_der": 3 / 4,
            "task2_jer": 5 / 6,
            "task3_f1_score": 0,
        }
    )


def test_truth_files_are_enough(evaluate, add, tmp_path):
    add("easy", 1, [1, 2, 2], [1, 2, 2])
    (tmp_path / "truth/easy/validation/problem-1.txt").unlink()
    assert prototext(evaluate("--format", "prototext").out) == {"task1_f1_score": 1}


@pytest.mark.parametrize(
    ("solution", "cause"),
    [
        (None, "is missing"),
        ({"changes": [1]}, "has 1 labels"),
        ({"changes": [0.7, 0]}, "0s and 1s"),
        ({"changes": [1, 0]}, "lacks"),
    ],
)
def test_no_solution_is_skipped(evaluate, add, tmp_path, solution, cause):
    for number in (1, 2):
        add("easy", number, [1, 2, 2], [1, 2, 2])
    (tmp_path / "out/easy/solution-problem-2.json").unlink()
    if solution:
        write_json(tmp_path / "out/easy/solution-problem-2.json", solution)
    refused(evaluate(), 1, "problem-2", cause)


def test_no_problem_is_skipped(evaluate, add, tmp_path):
    add("easy", 1, [1, 2], [1, 2])
    write_problem(tmp_path / "truth/easy/validation", 2, ["a", "b"])
    refused(evaluate(), 1, "truth-problem-2.json", "missing")


def test_unseen_boundaries_are_scored_apart(evaluate, add, tmp_path):
    add("easy", 1, [1, 2, 2, 2, 3], [1, 1, 2, 2, 3])
    write_problem(tmp_path / "truth/easy/train", 1, ["Unit  1 of 1. ", "Other."], {"changes": [0]})
    refused(evaluate(), 2, "--split")
    result = printed(evaluate("--split", "validation", "--unseen-in", tmp_path / "truth", "--format", "json"))
    whole, unseen = (result["sets"]["easy"][part] for part in ("changes", "unseen"))
    assert (whole["macro_f1"]["value"], unseen["macro_f1"]["value"], unseen["boundaries"]) == (0.5, 1, 2)


def result_of(source, score, authors):
    verdict = "inconclusive" if score is None else "style-change" if 2 in authors else "no-change-found"
    segments = [{"author": author, "words": 1} for author in authors if author]
    units = [{"author": author} for author in authors]
    return {
        "source": source,
        "verdict": verdict,
        "score": score,
        "language": "en",
        "units": units,
        "segments": segments,
    }


@pytest.fixture
def longform(tmp_path):
    """Two sets, and their results as a list that can be changed and saved again."""
    rows = [
        ("single", 0.2, [1, 1, 1]),
        ("single", 0.8, [1, 2, 2]),
        ("mixed", 0.9, [1, 2, None]),
        ("mixed", None, [None] * 3),
        ("stitched", 0.0, [1, 1, 1]),
    ]
    results = []
    for name, count in (("essays", 5), ("news", 3)):
        for number, (kind, score, authors) in enumerate(rows[:count], 1):
            truth = {"kind": kind, "paragraph-authors": [1, 2, 1] if kind == "mixed" else [1, 1, 1]}
            write_problem(tmp_path / "truth" / name, number, ["a b c d e", "f g h", "i j"], truth)
            results.append(result_of(f"elsewhere\\{name}\\problem-{number}.txt", score, authors))

    def save(change=lambda results: results):
        (tmp_path / "out").write_text("".join(json.dumps(result) + "\r\n" for result in change(results)))

    save()
    return save


def test_longform_figures(evaluate, longform):
    result = printed(evaluate("--format", "json"))
    essays = result["sets"]["essays"]["longform"]
    assert {
        key: found["value"] for key, found in essays.items() if isinstance(found, dict) and "low" in found
    } == {
        "flagged_single": 0.5,
        "flagged_mixed": 0.5,
        "flagged_stitched": 0,
        "auc_single": 0.5,
        "auc_stitched": 0.5,
        "words_right": 17 / 20,
        "words_right_caught": 1,
        "words_right_if_never_flagged": 7 / 10,
    }
    assert essays["inconclusive"] == 1
    assert essays["flagged_stitched"]["high"] > 0.5
    assert result["sets"]["news"]["longform"]["auc_stitched"] is None
    assert result["longform_means"]["en"]["auc_single"] == 0.75
    assert "mean of 2 in en" in evaluate().out
    assert printed(evaluate("--format", "json", truth="truth/essays"))["sets"]["essays"]["longform"] == essays


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda results: results[:-1], ["news/problem-3.txt", "no result"]),
        (lambda results: results + results[:1], ["essays/problem-1.txt", "2 results"]),
        (lambda results: [results[0] | {"units": []}, *results[1:]], ["problem-1.txt", "--unit line"]),
        (
            lambda results: [results[0] | {"error": {"message": "broken"}}, *results[1:]],
            ["problem-1", "broken"],
        ),
        (lambda results: [results], ["line 1", "--format jsonl"]),
    ],
)
def test_no_result_is_skipped(evaluate, longform, change, words):
    longform(change)
    refused(evaluate(), 1, *words)


@pytest.mark.parametrize(("model", "flagged", "words"), [("never", 0, 1 / 2), ("always", 1, 1 / 4)])
def test_what_detect_writes_can_be_evaluated(cli, evaluate, trained, tmp_path, model, flagged, words):
    generator = random.Random(0)
    for number, kind in enumerate(("single", "mixed"), 1):
        units = [sentence(1, generator) for _ in range(8)]
        truth = {"kind": kind, "paragraph-authors": [1] * 4 + [number] * 4}
        write_problem(tmp_path / "truth", number, units, truth)
    options = ("--unit", "line", "--format", "jsonl", "--no-text", "--jobs", 1, "-o", tmp_path / "out")
    assert cli("detect", tmp_path / "truth", "--model", trained / model, *options).code == 0
    figures = printed(evaluate("--format", "json"))["sets"]["truth"]["longform"]
    found = [figures[key]["value"] for key in ("flagged_single", "flagged_mixed", "words_right")]
    assert found == [flagged, flagged, words]
