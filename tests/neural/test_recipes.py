import json
import shutil
import sys

import numpy as np
import pytest
import spacy

from styleseam.evaluation.metrics import score
from styleseam.models.folder import load_model
from tests.neural import support
from tests.neural.support import train_arguments

needs_spacy = pytest.mark.skipif(
    not spacy.util.is_package("en_core_web_sm"), reason="spaCy's en_core_web_sm is not installed"
)

QUICK = {"batch_size": 4, "batch_of": "documents", "schedule": "linear"}
RECIPES = [
    ("edgeconv", "bert", QUICK | {"epochs": 4, "width": 32, "learning_rate": 3e-3}),
    ("bert-pair", "bert", QUICK | {"epochs": 14, "learning_rate": 2e-3}),
    ("sliding-window", "bert", QUICK | {"epochs": 14, "learning_rate": 2e-3}),
    ("boundary-qlora", "llama", QUICK | {"epochs": 8, "learning_rate": 1e-2}),
    ("ia3", "llama", QUICK | {"epochs": 12, "learning_rate": 1e-1, "patience": "none"}),
    ("context", "bert", {"epochs": 4, "learning_rate": 2e-3, "max_length": 40}),
    ("stack", "bert", {"networks": 1, "epochs": 10}),
    pytest.param("stylometry", "bert", {}, marks=needs_spacy),
]


@pytest.mark.parametrize(("recipe", "backbone", "settings"), RECIPES)
def test_a_recipe_learns_and_its_model_works_in_a_new_process(
    cli, request, data, tmp_path, in_new_processes, recipe, backbone, settings
):
    model, output, problems = tmp_path / "model", tmp_path / "output", data / "easy" / "validation"
    result = cli(*train_arguments(recipe, data, model, request.getfixturevalue(backbone), **settings))
    assert result.code == 0, result.err
    assert [path.name for path in tmp_path.iterdir()] == ["model"]
    formats = {path.suffix for path in model.rglob("*") if path.is_file()}
    assert formats <= {".json", ".md", ".safetensors", ".onnx", ".xz"}
    assert str(tmp_path.parent) not in (model / "README.md").read_text()

    assert in_new_processes((support.use_model, model, problems, output)) == [0]
    truth, found = [], []
    for path in (output / "solutions").rglob("solution-*.json"):
        found += json.loads(path.read_text())["changes"]
        truth += json.loads((problems / path.name.replace("solution", "truth")).read_text())["changes"]
    assert len(truth) == 50
    assert score(truth, found)["macro_f1"] > 0.8
    assert json.loads((output / "essay.json").read_text())["verdict"] == "style-change"

    scorer = load_model(model).scorer()
    expected = json.loads((output / "scores.json").read_text())
    np.testing.assert_allclose(scorer.score(support.document(1000, 12)[0]), expected, atol=1e-5)
    awkward = scorer.score(["", " ", "...", "</s> <s>", "dog " * 900, "قصيدة 😀", ""])
    assert awkward.shape == (6,)
    assert ((awkward >= 0) & (awkward <= 1)).all()


def test_each_level_keeps_its_most_accurate_backbone(cli, tmp_path, bert):
    for level in ("easy", "hard"):
        support.write_problems(tmp_path / "data" / level, range(40))
    blind = shutil.copytree(bert, tmp_path / "blind")
    tokenizer = json.loads((blind / "tokenizer.json").read_text())
    tokenizer["model"]["vocab"] = {
        word.upper() if word.isalpha() else word: place for word, place in tokenizer["model"]["vocab"].items()
    }
    (blind / "tokenizer.json").write_text(json.dumps(tokenizer))
    backbones = f"{blind},{bert},{blind}"
    result = cli(
        *train_arguments("edgeconv", tmp_path / "data", tmp_path / "model", backbones, **RECIPES[0][2])
    )
    assert result.code == 0, result.err
    scorers = load_model(tmp_path / "model").manifest.scorers
    assert {level: entry.settings["backbone"] for level, entry in scorers.items()} == {
        "easy": str(bert),
        "hard": str(bert),
    }


def test_a_fine_tuned_model_needs_its_backbone_no_more(cli, data, bert, tmp_path):
    copy = shutil.copytree(bert, tmp_path / "backbone")
    assert cli(*train_arguments("bert-pair", data, tmp_path / "model", copy, epochs=1, documents=5)).code == 0
    shutil.rmtree(copy)
    assert str(tmp_path) not in (tmp_path / "model" / "model.json").read_text()
    assert len(load_model(tmp_path / "model").scorer().score(["my dog", "the committee"])) == 1


@pytest.mark.parametrize(
    ("recipe", "settings", "named"),
    [
        ("bert-pair", {"epoch": 1}, "--set epoch: no such setting"),
        ("bert-pair", {"epochs": 0}, "epochs=0: must be above 0"),
        ("bert-pair", {"epochs": "1.5"}, "must be a whole number"),
        ("bert-pair", {"learning_rate": "nan"}, "must be a number"),
        ("bert-pair", {"truncation": "middle"}, "boundary, only-first, each-side"),
        ("bert-pair", {"max_length": 4}, "5 or more"),
        ("bert-pair", {"max_length": 600}, "reads 512 tokens at most"),
        ("bert-pair", {"dropout": 1}, "below 1"),
        ("bert-pair", {"learning_rate": 1e30}, "diverged"),
        ("edgeconv", {"threshold": 35}, "from 0 to 1"),
        ("boundary-qlora", {}, "no layer called 'q_proj'"),
        ("stylometry", {"mask": "110"}, "four bits"),
    ],
)
def test_a_bad_setting_is_named_and_an_existing_model_survives(
    cli, data, bert, tmp_path, recipe, settings, named
):
    (tmp_path / "model").mkdir()
    (tmp_path / "model" / "model.json").write_text("the old model")
    result = cli(*train_arguments(recipe, data, tmp_path / "model", bert, **settings))
    assert (result.code, result.err.count("\n")) == (2, 1)
    assert named in result.err
    assert (tmp_path / "model" / "model.json").read_text() == "the old model"


@pytest.mark.parametrize("lost", ["everything", "tokenizer*", "*.safetensors"])
def test_a_backbone_that_cannot_be_had_is_named_before_any_training(cli, data, bert, tmp_path, lost):
    broken = tmp_path / "broken"
    if lost != "everything":
        shutil.copytree(bert, broken, ignore=shutil.ignore_patterns(lost))
    result = cli(*train_arguments("sliding-window", data, tmp_path / "model", f"{bert},{broken}"))
    assert (result.code, result.err.count("\n")) == (2, 1)
    assert f"{broken}: cannot load this backbone" in result.err
    assert not list(tmp_path.glob("model*"))


def test_a_missing_truth_file_is_named_before_any_training(cli, bert, tmp_path):
    support.write_problems(tmp_path / "data", range(10))
    (tmp_path / "data" / "truth-problem-7.json").unlink()
    result = cli(*train_arguments("edgeconv", tmp_path / "data", tmp_path / "model", bert))
    assert (result.code, result.err.count("\n")) == (1, 1)
    assert "truth-problem-7.json" in result.err


@pytest.mark.parametrize(
    ("recipe", "library", "extra"), [("edgeconv", "torch", "train"), ("stylometry", "spacy", "stylometry")]
)
def test_a_missing_extra_is_named(cli, data, bert, tmp_path, monkeypatch, recipe, library, extra):
    for name in [name for name in sys.modules if name.startswith("styleseam.")]:
        if any(part in name for part in ("recipes.", "neural.", "stylometry")):
            monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, library, None)
    result = cli(*train_arguments(recipe, data, tmp_path / "model", bert))
    assert result.code == 2
    assert f'pip install ".[{extra}]"' in result.err
