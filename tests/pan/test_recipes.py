import json
import random
import shutil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from styleseam.datasets.pan import load_problems
from styleseam.decision.boundaries import CANDIDATES, CONTEXT, decide_by_threshold
from styleseam.decision.outcome import number_by_first_appearance
from styleseam.features.pairs import pair_features
from styleseam.models.folder import load_model
from styleseam.models.scorer import BoundaryScorer
from styleseam.training.pan_data import load_training_data
from styleseam.training.request import TrainRequest
from tests.pan.kit import changes_of, printed, refused, sentence, write_problem, write_set


def levels_of(data, level=None, documents=None):
    request = TrainRequest(recipe="trees", data=data, output=data / "model", level=level)
    return {part.level: part for part in load_training_data(request, documents=documents).levels}


def test_training_never_sees_validation_or_held_out_documents(benchmark):
    levels = levels_of(benchmark)
    assert list(levels) == ["easy", "hard"]
    train, held_out = ({one.path for one in part} for part in (levels["easy"].train, levels["easy"].held_out))
    assert (len(train), len(held_out)) == (54, 6)
    assert train | held_out == set((benchmark / "easy/train").glob("problem-*"))
    (capped,) = levels_of(benchmark, "easy", documents=20).values()
    assert {one.path for one in capped.train} < train
    assert {one.path for one in capped.held_out} < held_out
    assert len(capped.train + capped.held_out) == 20


def test_data_without_levels_trains_one_scorer(tmp_path):
    write_set(tmp_path / "train", 10)
    write_problem(tmp_path / "test", 1, ["A test set has no truth."])
    assert list(levels_of(tmp_path)) == ["any"]
    assert list(levels_of(tmp_path, "hard")) == ["hard"]


@pytest.mark.parametrize(
    ("recipe", "folder", "options", "code", "cause"),
    [
        ("trees", "easy/validation", [], 1, "only validation or test"),
        ("trees", "", ["--level", "medium"], 1, "no medium problems"),
        ("trees", "", ["--set", "leaves=1"], 2, "leaves"),
        ("trees", "", ["--set", "documents=1"], 2, "at least 2"),
        ("trees", "", ["--backbone", "bert"], 2, "no backbone"),
        ("never", "", ["--set", "seed=1"], 2, "no such setting"),
        ("random", "", ["--set", "authors=0"], 2, "authors"),
    ],
)
def test_a_wrong_call_is_named(cli, benchmark, tmp_path, recipe, folder, options, code, cause):
    refused(cli("train", recipe, "--data", benchmark / folder, "-o", tmp_path / "m", *options), code, cause)


def test_data_without_changes_is_refused(cli, tmp_path):
    for number in range(5):
        write_problem(tmp_path / "data", number, ["a", str(number)], {"changes": [0]})
    refused(cli("train", "trees", "--data", tmp_path / "data", "-o", tmp_path / "m"), 1, "with and without")


def test_trees_learn_and_a_returning_author_keeps_their_number(cli, benchmark, trained, tmp_path):
    where = ("--split", "validation")
    assert (
        cli("pan", "-i", benchmark, *where, "-o", tmp_path, "--model", trained / "trees", "--authors").code
        == 0
    )
    result = printed(
        cli("evaluate", "--truth", benchmark, *where, "--predictions", tmp_path, "--format", "json")
    )
    for figures in result["sets"].values():
        assert figures["changes"]["macro_f1"]["value"] > 0.95
        assert figures["paragraph_authors"]["der"]["value"] < 0.05


def test_training_repeats_exactly_and_records_its_data(cli, benchmark, tmp_path):
    data = shutil.copytree(benchmark / "easy", tmp_path / "pan24")
    for output in ("a/m", "b/m"):
        assert cli("train", "trees", "--data", data, "-o", tmp_path / output, "--set", "trees=5").code == 0
    first, second = ((tmp_path / output / "model.json").read_text() for output in ("a/m", "b/m"))
    assert first == second
    assert str(tmp_path) not in first
    assert (json.loads(first)["unit"], json.loads(first)["languages"]) == ("sentence", ["en"])
    assert "zenodo.org/records/10677876" in (tmp_path / "a/m/README.md").read_text()


def test_baselines(benchmark, trained):
    documents = [problem.units for problem in load_problems(benchmark)]

    def scores(name):
        return np.concatenate(list(map(load_model(trained / name).scorer().score, documents)))

    assert (scores("never").max(), scores("always").min()) == (0, 1)
    assert scores("random").mean() == pytest.approx(1 / 2, abs=0.06)
    assert (scores("random") == scores("random")).all()


@given(st.lists(st.text(max_size=30), min_size=2, max_size=8))
def test_any_text_has_one_row_of_features_for_each_boundary(units):
    features = pair_features(units)
    assert features.shape == (len(units) - 1, 424)
    assert not np.isinf(features).any()


def test_the_features_of_saved_models_stay_as_they_are():
    generator = random.Random(0)
    units = [*(sentence(author, generator) for author in (1, 1, 2, 2, 1)), " “Él dijo (12%)...", "日本語。"]
    features = np.nan_to_num(pair_features(units), nan=-1).astype(float)
    assert (features * np.sin(np.arange(features.size)).reshape(features.shape)).sum() == pytest.approx(
        19.6219, abs=1e-3
    )


class Letters(BoundaryScorer):
    """Each letter is an author."""

    units_read = 0

    def score(self, units):
        self.units_read += len(units)
        return np.array(changes_of(units), dtype=float)


@given(st.text("abcde", min_size=2))
def test_grouping_recovers_up_to_five_authors(text):
    assert decide_by_threshold(Letters(), 0.5, text).authors == number_by_first_appearance(text)


def test_grouping_keeps_the_changes_and_does_bounded_work_for_each():
    scorer, units = Letters(), [str(index // 2) for index in range(4000)]
    decision = decide_by_threshold(scorer, 1.0, units)
    assert scorer.units_read <= 4000 + 2000 * CANDIDATES * 2 * CONTEXT
    assert decision == decide_by_threshold(scorer, 1.0, units, group=False)
    assert decision.authors[-1] == 2000
