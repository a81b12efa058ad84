import json
import random
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from styleseam.datasets.audit import Outline, jaccard_histogram
from styleseam.datasets.cutting import cut_into
from styleseam.datasets.pan import load_problems
from styleseam.document import count_words
from styleseam.models.folder import load_model
from tests.pan.kit import printed, refused, sentence, write_problem, write_set


def test_compare_takes_models_and_solutions(cli, benchmark, trained, tmp_path):
    data = ("--data", benchmark, "--split", "validation")
    cli(
        "pan",
        "-i",
        benchmark,
        "--split",
        "validation",
        "-o",
        tmp_path / "saved",
        "--model",
        trained / "trees",
    )
    systems = [
        trained / "trees",
        *(trained / name for name in ("never", "always", "random")),
        tmp_path / "saved",
    ]
    result = printed(cli("compare", *data, *systems, "--format", "json", "--plot", tmp_path / "plot.svg"))
    *baselines, itself = result["sets"]["hard"]["tests"]
    assert [test["against"] for test in baselines] == ["never", "always", "random"]
    assert all(test["difference"]["low"] > 0.2 for test in baselines)
    assert max(test[p] for test in baselines for p in ("p_t", "p_bootstrap")) < 0.05
    assert (itself["difference"]["value"], itself["p_t"], itself["p_bootstrap"]) == (0, 1, 1)
    assert "always" in (tmp_path / "plot.svg").read_text()
    assert "five-part t-test" in cli("compare", *data, *systems[1:3]).out


def test_compare_names_a_wrong_call(cli, benchmark, tmp_path):
    call = ("compare", "--data", benchmark / "easy/validation", "pan25")
    refused(cli(*call), 2, "two or more")
    refused(cli(*call, "nevr"), 2, "nevr")
    refused(cli(*call, tmp_path), 1, "solution-problem-1.json", "missing")
    refused(cli(*call, tmp_path, "--plot", "plot.txt"), 2, ".png")


@given(st.text("ab .,—日本語", max_size=40), st.integers(1, 5))
def test_cutting_loses_nothing_and_keeps_to_the_length(text, words):
    parts = cut_into(text, words)
    assert "".join("".join(parts).split()) == "".join(text.split())
    assert max(map(count_words, parts)) <= words


def test_sensitivity_cuts_only_the_chosen_share(cli, trained, tmp_path):
    generator, opening = random.Random(0), "So:"
    for number in range(20):
        units = [f"{opening} {sentence(author, generator)}" for author in (1, 1, 2, 2)]
        write_problem(tmp_path / "easy", number, units, {"changes": [0, 1, 0]})
    call = ("sensitivity", "--data", tmp_path, "--model", trained / "trees")
    grid = ("--words", 1, "--words", 99, "--share", 0.1, "--share", 1)
    easy = printed(cli(*call, *grid, "--format", "json", "--plot", tmp_path / "plot.png"))["sets"]["easy"]
    assert [(cell["words"], cell["documents"], cell["units_cut"]) for cell in easy["cells"]] == [
        *((99, 2, 0), (99, 20, 0), (1, 2, 8), (1, 20, 80))
    ]
    f1 = [cell["macro_f1"] for cell in easy["cells"]]
    assert easy["uncut"]["macro_f1"] == f1[0] == f1[1] > f1[2] > f1[3]
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")
    assert len(cli(*call).out.splitlines()) == 2 + 1 + 4 * 3
    refused(cli(*call, "--share", 5), 2, "--share 5")


def test_sweep_keeps_the_best_for_each_level(cli, tmp_path):
    # Most boundaries are changes in one level and few in the other, so the levels need different winners.
    for level, changes in (("easy", [1] * 9 + [0]), ("hard", [0] * 9 + [1])):
        for number in range(20):
            write_problem(tmp_path / "data" / level, number, [str(number)] * 11, {"changes": changes})
    call = ("sweep", "random", "--data", tmp_path / "data", "-o", tmp_path / "best", "--grid", "authors=1,99")
    result = printed(cli(*call, "--measure", "accuracy", "--format", "json", "--plot", tmp_path / "plot.pdf"))
    assert [(level["best"], level["documents"]) for level in result["levels"].values()] == [(1, 2), (0, 2)]
    model = load_model(tmp_path / "best")
    assert [model.entry(level).settings["authors"] for level in ("easy", "hard")] == [99, 1]
    assert "--grid authors=1,99" in (tmp_path / "best/README.md").read_text()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["best", "data", "plot.pdf"]


def test_a_sweep_of_trees_is_a_working_model(cli, benchmark, tmp_path):
    call = (
        "sweep",
        "trees",
        "--data",
        benchmark,
        "-o",
        tmp_path / "best",
        "--level",
        "easy",
        "--set",
        "trees=9",
    )
    chooser = write_set(tmp_path / "other", 12)
    result = cli(
        *call, "--grid", "learning_rate=0.000001,0.3", "--choose-on", chooser, "--choose-documents", 9
    )
    assert ["kept" in line for line in result.out.splitlines()[2:]] == [False, True]
    generator = random.Random(1)
    scores = load_model(tmp_path / "best").scorer().score([sentence(one, generator) for one in (1, 1, 2, 2)])
    assert scores.argmax() == 1


def test_a_stopped_sweep_resumes_without_training_again(cli, benchmark, tmp_path):
    call = ("sweep", "trees", "--data", benchmark / "easy", "-o", tmp_path / "best", "--set", "trees=3")
    assert cli(*call, "--grid", "documents=30,1").code == 2
    assert not (tmp_path / "best").exists()
    (card,) = tmp_path.glob(".best.sweep/*/model.json")
    card.write_text(card.read_text().replace('"version": "1"', '"version": "kept"'))
    assert cli(*call, "--grid", "documents=30", "--resume").code == 0
    assert load_model(tmp_path / "best").manifest.version == "kept"


@pytest.mark.parametrize(
    ("recipe", "grid", "cause"),
    [
        ("trees", "leaves=4,many", "leaves=many"),
        ("trees", "depth=1,2", "no such setting"),
        ("trees", "leaves", "KEY=VALUE"),
        ("trees", "leaves=4,", "empty"),
        ("trees", "seed=1,2", "also given"),
        ("tres", "leaves=4", "no such recipe"),
    ],
)
def test_a_bad_grid_is_named_before_any_training(cli, benchmark, tmp_path, recipe, grid, cause):
    result = cli(
        "sweep", recipe, "--data", benchmark, "-o", tmp_path / "m", "--grid", grid, "--set", "seed=1"
    )
    refused(result, 2, cause)
    assert not any(tmp_path.iterdir())


@given(st.lists(st.lists(st.integers(0, 9), min_size=1, max_size=8), min_size=1, max_size=10))
def test_the_jaccard_histogram_counts_every_pair(documents):
    expected = [0] * 10
    for one, other in combinations(map(set, documents), 2):
        expected[min(10 * len(one & other) // len(one | other), 9)] += 1
    assert jaccard_histogram([Outline(tuple(units), (), None) for units in documents]) == expected


def test_audit_finds_a_planted_leak_and_no_other(cli, tmp_path):
    for name, units in (
        ("clean", ["x", "y", "z"]),
        ("leaky", [" a ", "c", "d"]),
        ("crossed", ["only", "q", "r"]),
    ):
        write_problem(tmp_path / name / "train", 1, ["a", "b", "d"], {"changes": [0, 1], "authors": 2})
        write_problem(tmp_path / name / "train", 2, ["b", "c"], {"changes": [0], "authors": 1})
        write_problem(tmp_path / name / "test", 1, units, {"changes": [0, 1]})
    write_problem(tmp_path / "leaky/train", 3, ["only", "here now"], {"changes": [1]})
    sets = printed(cli("audit", tmp_path, "--format", "json", "--plot", tmp_path / "plot.svg"))["sets"]
    found = {name: [(leak["also_in"], leak["shared_units"]) for leak in sets[name]["leaks"]] for name in sets}
    assert found == {
        "clean": [("train", 0)],
        "crossed": [("train", 0), ("train of any set", 1)],
        "leaky": [("train", 3)],
    }
    assert sets["leaky"]["leaks"][0]["lookup_f1"] == 1
    train = sets["clean"]["splits"]["train"]
    assert [train[key] for key in ("units", "distinct_units", "changes", "one_author")] == [5, 4, 1 / 3, 0.5]
    assert "leak between splits in 2 of 3 sets" in cli("audit", tmp_path).out
    assert "No unit is shared" in cli("audit", tmp_path / "clean").out
    assert "not looked for" in cli("audit", tmp_path / "clean/train").out


def paragraphs_of(alphabet, seed, count=90, space=" "):
    generator = random.Random(seed)
    return [
        space.join("".join(generator.choices(alphabet, k=4)) for _ in range(24)) + "." for _ in range(count)
    ]


def test_synthesize_from_folders(cli, tmp_path):
    alphabet, notice = "абвгдежзиклмнопрстуфхцчшщыэюя", paragraphs_of("абв", "notice", 1)
    for number in range(12):
        (tmp_path / f"texts/author {number}").mkdir(parents=True)
        text = "\n\n".join(paragraphs_of(alphabet[number : number + 8], number) + notice)
        (tmp_path / f"texts/author {number}/work.txt").write_text(text, "utf-8")
    call = ("synthesize", tmp_path / "texts", "--documents", 100, "--language", "ru", "--format", "json")
    sets = printed(cli(*call, "-o", tmp_path / "a"))["sets"]
    assert sets["easy"]["likeness"] < sets["medium"]["likeness"] < sets["hard"]["likeness"]
    for figures in sets.values():
        assert [split["documents"] for split in figures["splits"].values()] == [70, 15, 15]
        assert figures["splits"]["train"]["changes"] == pytest.approx(0.42, abs=0.08)
        assert 11 <= figures["splits"]["train"]["units_per_document"] <= 15
    problems, owners = load_problems(tmp_path / "a"), {}
    for problem in problems:
        assert problem.authors <= 5
        for unit, number in zip(problem.units, problem.truth["paragraph-authors"], strict=True):
            author = problem.truth["author-names"][number - 1]
            assert owners.setdefault(unit, (author, problem.path.parent.name)) == (
                author,
                problem.path.parent.name,
            )
    assert notice[0] not in owners
    assert all(
        unit in (tmp_path / "texts" / name / "work.txt").read_text("utf-8")
        for unit, (name, _) in owners.items()
    )
    assert cli(*call, "-o", tmp_path / "b").code == 0
    assert [one.units for one in load_problems(tmp_path / "b")] == [one.units for one in problems]
    refused(cli(*call, "-o", tmp_path / "a"), 2, "not empty")


def test_synthesize_from_corpora_keeps_languages_and_authors_apart(cli, tmp_path):
    (tmp_path / "texts").mkdir()
    for language, alphabet, space in (("ja", "あいうえお日本語山川", ""), ("ar", "ابتثجحخدذر", " ")):
        works = [
            {"author": f"{language}{number}", "work": "w", "lang": language, "split": "train"}
            | {"paragraphs": paragraphs_of(alphabet, number, 20, space)}
            for number in range(7)
        ]
        (tmp_path / f"texts/{language}.jsonl").write_text("\n".join(map(json.dumps, works)))
    options = ("--documents", 30, "--split-by", "author", "--max-words", 20)
    assert "Likeness" in cli("synthesize", tmp_path / "texts", "-o", tmp_path / "set", *options).out
    splits = {}
    for problem in load_problems(tmp_path / "set"):
        names = problem.truth["author-names"]
        assert len({name[:2] for name in names}) == 1
        assert max(map(count_words, problem.units)) <= 20
        assert all(
            splits.setdefault(name, problem.path.parent.name) == problem.path.parent.name for name in names
        )
    assert {name[:2] for name in splits} == {"ja", "ar"}


def test_synthesize_needs_two_authors(cli, tmp_path):
    (tmp_path / "texts/ann").mkdir(parents=True)
    (tmp_path / "texts/ann/work.txt").write_text("\n\n".join(paragraphs_of("abcdef", 0)))
    refused(cli("synthesize", tmp_path / "texts", "-o", tmp_path / "set"), 1, "found 1 authors", "needs 2")
    assert not (tmp_path / "set").exists()
