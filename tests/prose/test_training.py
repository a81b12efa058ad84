import json
import shutil
from pathlib import Path

import pytest

import styleseam
from styleseam.cli.app import run
from styleseam.datasets.authors import Work, load_corpora
from styleseam.training.prose.careless import with_slips
from tests.prose.writers import ONE_AUTHOR, TWO_AUTHORS, document, write_corpus

SMALL = ["--set", "documents=600", "--set", "least_words=1000", "--set", "epochs=12", "--set", "slips=made"]
RELEASED = Path(__file__).parent / "released"


@pytest.fixture(scope="module")
def corpora(tmp_path_factory):
    return write_corpus(tmp_path_factory.mktemp("authors"))


@pytest.fixture(scope="module")
def model(corpora, tmp_path_factory):
    folder = tmp_path_factory.mktemp("models") / "small"
    assert run(["train", "prose", "--data", str(corpora), "-o", str(folder), *SMALL]) == 0
    return folder


def test_a_trained_model_finds_a_planted_change(model):
    text, voices = document(("chatty", 400), ("formal", 250), ("chatty", 300))
    analysis = styleseam.detect(text, model=model)
    assert [unit.author for unit in analysis.units] == [1 + (voice == "formal") for voice in voices]
    assert styleseam.detect(document(("chatty", 900))[0], model=model).verdict == "no-change-found"
    assert "made (en)" in (model / "README.md").read_text(encoding="utf-8")


def test_dev_works_leave_no_trace_and_the_seed_fixes_the_rest(cli, corpora, model, tmp_path):
    shutil.copytree(corpora, tmp_path / "authors")
    dev = {
        "author": "held",
        "work": "w",
        "lang": "en",
        "split": "dev",
        "paragraphs": ONE_AUTHOR.split("\n\n"),
    }
    (tmp_path / "authors/more.jsonl").write_text(json.dumps(dev))
    assert cli("train", "prose", "--data", tmp_path / "authors", "-o", tmp_path / "small", *SMALL).code == 0
    first, second = (
        json.loads((folder / "model.json").read_bytes()) for folder in (model, tmp_path / "small")
    )
    assert (first["files"], first["calibration"]) == (second["files"], second["calibration"])


@pytest.mark.parametrize(
    ("content", "options", "code", "cause"),
    [
        (None, [], 1, "holds no"),
        ('{"author": "a"', [], 1, "line 1"),
        ('\n{"author": "a", "work": "w", "lang": "en"}', [], 1, "line 2: lacks 'paragraphs'"),
        ('{"author": "a", "work": "w", "lang": "en", "paragraphs": "text"}', [], 1, "list of strings"),
        ('{"author": "a", "work": "w", "lang": "en", "paragraphs": ["Short."]}', [], 1, "6 authors"),
        (None, ["--set", "stitched=1"], 2, "between 0 and 1"),
        (None, ["--backbone", "x"], 2, "--backbone"),
    ],
)
def test_bad_training_input_is_named(cli, tmp_path, content, options, code, cause):
    if content:
        (tmp_path / "some.jsonl").write_text(content)
    result = cli("train", "prose", "--data", tmp_path, "-o", tmp_path / "model", *options)
    assert (result.code, result.err.count("\n")) == (code, 1)
    assert cause in result.err
    assert not (tmp_path / "model").exists()


def test_a_corpus_saved_on_windows_is_the_same(corpora, tmp_path):
    text = (corpora / "made.jsonl").read_text(encoding="utf-8")
    (tmp_path / "made.jsonl").write_text(text + "\n\n", encoding="utf-8-sig", newline="\r\n")
    assert load_corpora(tmp_path) == load_corpora(corpora)


def test_slips_belong_to_the_author():
    paragraphs = tuple(ONE_AUTHOR.split("\n\n"))
    copies = [with_slips(Work("c", author, "w", "en", paragraphs, "train"), 0).paragraphs for author in "aab"]
    assert copies[0] == copies[1] != copies[2] != paragraphs


@pytest.mark.parametrize("damage", ["weights", "no calibration", "short curve"])
def test_a_damaged_folder_is_refused_once_on_loading(cli, model, tmp_path, damage):
    folder = shutil.copytree(model, tmp_path / "model")
    manifest = json.loads((folder / "model.json").read_bytes())
    if damage == "weights":
        (folder / "en.safetensors").write_bytes(b"")
    elif damage == "no calibration":
        manifest["calibration"] = None
    else:
        manifest["calibration"]["single"]["any"].pop()
    (folder / "model.json").write_text(json.dumps(manifest))
    result = cli("detect", "-", "--model", folder, stdin=ONE_AUTHOR.encode())
    assert (result.code, result.out, result.err.count("\n")) == (1, "", 1)
    assert "not a usable model folder" in result.err


def test_a_model_of_format_1_still_gives_its_scores():
    """If this fails, the `prose` kind measures something new, and users' models would silently go wrong."""
    expected = json.loads((RELEASED / "format-1-scores.json").read_bytes())
    analysis = styleseam.detect(TWO_AUTHORS, model=RELEASED / "format-1")
    assert [analysis.score, analysis.p_value] == pytest.approx(expected["document"], abs=2e-3)
    assert [boundary.score for boundary in analysis.boundaries] == pytest.approx(
        expected["boundaries"], abs=2e-3
    )
