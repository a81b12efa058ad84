import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from scripts.bundle import bundle
from styleseam.cli.app import run
from styleseam.features import neighbourhood
from styleseam.features.neighbourhood import REACH, neighbourhood_features
from styleseam.models.folder import BUNDLED, bundled_names, load_model
from styleseam.models.neural import backbones
from styleseam.models.neural.frozen import UnitVectors
from styleseam.training.stack.level import best_threshold
from styleseam.training.stack.pool import load_pool
from tests.neural import support
from tests.pan.kit import write_problem

DOCUMENTS = [support.document(seed, units)[0] for seed, units in enumerate([2, 3, 7, 30], 500)]
SMALL = {"networks": 1, "pool_epochs": 8, "epochs": 8}


@pytest.fixture(scope="module")
def pooled(bert, data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("stack")
    support.write_problems(folder / "other" / "train", range(200, 260))
    pool = f"{folder / 'other'},{data}"
    assert run(support.train_arguments("stack", data, folder / "model", bert, pool=pool, **SMALL)) == 0
    return folder / "model"


def scores_of(model):
    scorer = load_model(model).scorer()
    return [scorer.score(units).tolist() for units in DOCUMENTS]


def test_both_judges_learn_and_the_card_names_the_pool_without_its_path(pooled):
    made = load_model(pooled).manifest.provenance
    assert len(made.measures) == 4
    assert min(made.measures.values()) > 0.8
    assert "pool=other," in made.command
    assert str(pooled.parent.parent) not in (pooled / "model.json").read_text()


def test_the_int8_encoder_gives_the_verdicts_of_the_float_one(pooled, bert, monkeypatch):
    int8 = np.concatenate(scores_of(pooled))
    network, tokenizer = UnitVectors(backbones.load_backbone(str(bert))), backbones.load_tokenizer(str(bert))

    @torch.no_grad()
    def encode(units):
        return np.array([network(torch.tensor([tokenizer(unit).input_ids])).half().numpy() for unit in units])

    model = load_model(pooled)
    monkeypatch.setattr(model.scorer().encoder, "encode", encode)
    floats = np.concatenate([model.scorer().score(units) for units in DOCUMENTS])
    assert not np.array_equal(int8, floats)
    np.testing.assert_array_equal(int8 >= model.entry().threshold, floats >= model.entry().threshold)


def test_no_bundled_weight_can_overflow_on_a_cpu_without_vnni():
    """There, two products of an unsigned byte and a weight are summed in 16 signed bits."""
    paths = list(BUNDLED.rglob("*.onnx"))
    assert len(paths) == 12
    for path in paths:
        assert 2 * 255 * max(support.largest_int8_weights(path)) < 2**15


def test_the_bundled_weights_stay_under_55_megabytes():
    assert {f"pan{year}" for year in range(21, 26)} <= set(bundled_names())
    assert sum(path.stat().st_size for path in BUNDLED.rglob("*") if path.is_file()) < 55e6


def test_a_document_does_not_depend_on_those_scored_beside_it():
    alone = [load_model("pan25").scorer().score(units).tolist() for units in DOCUMENTS]
    with ThreadPoolExecutor(4) as threads:
        together = threads.map(load_model("pan25").scorer().score, DOCUMENTS * 3)
        assert [scores.tolist() for scores in together] == alone * 3


def test_a_bundled_copy_scores_alike_and_checks_the_shared_encoder(cli, pooled, tmp_path):
    copy = bundle(pooled, tmp_path).folder
    assert not list(copy.glob("encoder-*"))
    assert scores_of(copy) == scores_of(pooled)
    shutil.rmtree(next(tmp_path.glob("encoder-*")))
    result = cli("models", copy)
    assert result.code == 1
    assert "cannot read ../encoder-" in result.err


def test_a_sweep_keeps_the_winners_encoder(cli, bert, data, tmp_path):
    _, *arguments = support.train_arguments("stack", data, tmp_path / "model", bert, networks=1)
    assert cli("sweep", *arguments, "--grid", "unit_tokens=4,12").code == 0
    assert [len(scores) for scores in scores_of(tmp_path / "model")] == [1, 2, 6, 29]


def test_the_cache_changes_no_weight(bert, data, tmp_path, monkeypatch):
    files = []
    for name in ("plain", "filling", "cached"):
        assert run(support.train_arguments("stack", data, tmp_path / name, bert, pool=data, networks=1)) == 0
        files.append(json.loads((tmp_path / name / "model.json").read_bytes())["files"])
        monkeypatch.setenv("STYLESEAM_CACHE", str(tmp_path / "cache"))
    assert files[0] == files[1] == files[2]


@pytest.mark.parametrize("guarded", ["validation", "held out"])
def test_the_pool_drops_what_shares_a_long_sentence_with_a_guarded_set(tmp_path, guarded):
    sentences = [f"Sentence {number} is long enough for a leak to be told by it." for number in range(20)]
    for number, sentence in enumerate(sentences):
        write_problem(tmp_path / "old/train", number, [f"Well. {sentence}", "Yes."], {"changes": [1]})
    leaking = [*map(str.upper, sentences[:10]), "Yes."]
    write_problem(tmp_path / "new/train", 1, ["One.", "Two."], {"changes": [1]})
    write_problem(tmp_path / "new" / guarded.replace("held out", "train"), 1, leaking, {"changes": [1] * 10})
    (kept,) = load_pool([tmp_path / "old"], [tmp_path / "new"]).values()
    assert len(kept) >= 8
    assert {problem.units[0].removeprefix("Well. ") for problem in kept} <= set(sentences[10:])


def test_the_threshold_is_lower_where_changes_are_rare():
    chance = np.random.default_rng(0)
    assert best_threshold(chance.beta(1, 1, 5000)) == pytest.approx(0.5, abs=0.02)
    assert best_threshold(chance.beta(0.3, 2, 5000)) < 0.4


@given(units=st.integers(2, 40), block=st.integers(1, 9), seed=st.integers(0, 99))
def test_a_boundarys_features_depend_on_its_neighbours_alone(units, block, seed):
    vectors = np.random.default_rng(seed).integers(-9, 9, (units, 4)).astype(np.float32)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(neighbourhood, "BLOCK", block)
        whole = neighbourhood_features([vectors])
    np.testing.assert_array_equal(whole[:, 0], (vectors[:-1] * vectors[1:]).sum(1))
    at = seed % (units - 1)
    start = max(at + 1 - REACH, 0)
    near = neighbourhood_features([vectors[start : at + 1 + REACH]])
    np.testing.assert_allclose(whole[at], near[at - start], atol=1e-3)
