import math
from typing import get_args

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from safetensors.numpy import load_file

from styleseam.features.stylometry import wan
from styleseam.features.stylometry.boundaries import measure_boundaries
from styleseam.features.stylometry.embedding import ABSENT, measure_vectors
from styleseam.features.stylometry.parsing import Parser, Token, unpack
from styleseam.features.stylometry.style import count_syllables, measure_unit
from styleseam.models.folder import load_model
from styleseam.models.stylometry import Classifier
from styleseam.training import classifiers
from tests.neural import support


@pytest.fixture(scope="module")
def parse():
    pytest.importorskip("en_core_web_sm", reason="spaCy's en_core_web_sm is not installed")
    parser = Parser()
    return lambda *units: [unpack(packed) for packed in parser.parse(units)]


@pytest.mark.parametrize(
    ("mask", "nodes"),
    [
        ("0000", ["the", "dogs", "chased", "cats", "."]),
        ("1000", ["the", "dogs", "chased", "cats"]),
        ("0100", ["dogs", "chased", "cats", "."]),
        ("0010", ["the", "dog", "chase", "cat", "."]),
        ("1111", ["dog", "chase", "cat", "TAG NNS", "TAG VBD"]),
    ],
)
def test_each_bit_of_the_mask(parse, mask, nodes):
    assert wan.build(parse("The dogs chased the cats.")[0].tokens, mask).nodes == nodes


def test_edges_are_directed_and_weighted_with_no_self_loops(parse):
    graph = wan.build(parse("very very good very good")[0].tokens, "0000")
    assert graph.weights.tolist() == [[0, 2], [1, 0]]


@given(st.lists(st.sampled_from("abcdefgh"), max_size=25).filter(lambda words: len(set(words)) > 1))
def test_graph_measures_agree_with_networkx(words):
    graph = wan.build([Token(word, word, "", "", "", 0, False, False, False) for word in words], "0000")
    directed = nx.from_numpy_array(graph.weights, create_using=nx.DiGraph, nodelist=graph.nodes)
    undirected = nx.from_numpy_array(graph.weights + graph.weights.T, nodelist=graph.nodes)
    shape, centralities = wan.shape(graph), wan.centralities(graph)
    assert shape["average_degree"] == pytest.approx(np.mean([degree for _, degree in directed.degree]))
    assert shape["density"] == pytest.approx(nx.density(directed))
    assert shape["clustering"] == pytest.approx(nx.average_clustering(undirected))
    regular = nx.is_regular(undirected)
    assortativity = 0 if regular else nx.degree_assortativity_coefficient(undirected)
    assert shape["assortativity"] == pytest.approx(assortativity, abs=1e-9)
    assert centralities["degree"] == pytest.approx(nx.degree_centrality(directed))
    assert centralities["closeness"] == pytest.approx(nx.closeness_centrality(directed))
    eigenvector = nx.eigenvector_centrality(undirected, 10_000, 1e-10, weight="weight")
    assert centralities["eigenvector"] == pytest.approx(eigenvector, abs=1e-6)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "The cat sat on the mat.",
            {
                "type_token_ratio": 5 / 6,
                "yules_k": 1e4 * 2 / 36,
                "word_length": 17 / 6,
                "characters_per_token": 18 / 7,
                "prepositions": 1 / 6,
                "dependency_depth": 3,
                "passives": 0,
                "flesch_reading_ease": 116.145,
                "gunning_fog": 2.4,
                "automated_readability": -5.085,
                "dale_chall": 0.2976,
            },
        ),
        ("The proposal was rejected because it failed.", {"passives": 1, "clause_complexity": 1}),
        ("Perhaps I could help you.", {"modality": 0.2, "tentativeness": 0.2, "second_person": 0.2}),
        ("Wow, do you really not know?", {"rhetorical_questions": 1, "sarcasm_markers": 1 / 6}),
        ("Where is the station?", {"rhetorical_questions": 0, "questions": 1}),
        ("They hated the terrible food.", {"polarity": -0.95, "affect": 0.4, "authenticity": -0.6}),
    ],
)
def test_measures_of_a_unit(parse, text, expected):
    measured = measure_unit(parse(text)[0].tokens)
    assert {name: measured[name] for name in expected} == pytest.approx(expected)


def test_syllables():
    counts = {"the": 1, "make": 1, "table": 2, "walked": 1, "wanted": 2, "boxes": 2, "readability": 5}
    assert {word: count_syllables(word) for word in counts} == counts


def test_measures_of_vectors():
    measured = measure_vectors(np.array([[1.0, 0.0], [0.0, 2.0], [-1.0, 2.0]]))
    assert measured["cosine_distance"][0] == pytest.approx(1)
    assert measured["euclidean_distance"] == pytest.approx([math.sqrt(5), 1])
    assert measured["manhattan_distance"] == pytest.approx([3, 1])
    assert measured["norm_ratio"][0] == 2
    assert measured["drift_on_2"] == pytest.approx([1 + 1 / math.sqrt(5), ABSENT])
    assert measured["angle_before"] == pytest.approx([ABSENT, math.acos(1 / math.sqrt(5))])


@pytest.mark.parametrize("mask", wan.MASKS)
def test_every_mask_compares_neighbours_and_copes_with_empty_units(parse, mask):
    parses = parse("Obama visited Paris.", "Obama visited Paris.", "My dog barks", "", "!!!", "the")
    columns = measure_boundaries(parses, np.zeros((6, 3)), mask)
    assert all(column.shape == (5,) and np.isfinite(column).all() for column in columns.values())
    for name in ("entity_overlap", "lemma_overlap", "subject_continuity"):
        assert columns[name][:2].tolist() == [1, 0]
    for name in wan.CENTRALITIES:
        assert columns[f"{name}_similarity"][0] == pytest.approx(1)
        assert columns[f"{name}_similarity"][1] < 0.7


@pytest.mark.parametrize("name", get_args(classifiers.Name))
def test_each_saved_classifier_agrees_with_scikit_learn(tmp_path, name):
    generator = np.random.default_rng(0)
    table = (generator.normal(size=(400, 4)) * [1, 100, 0.01, 0] + 3).astype(np.float32)
    changes = (table[:, 0] + generator.normal(size=400) / 2 > 3).astype(np.int64)
    classifier = classifiers.make(name, 0)
    classifiers.fit(classifier, table[:300], changes[:300], tmp_path / "saved", scale=True)
    scaled = (table[300:] - table[:300].min(0)) / np.maximum(np.ptp(table[:300], axis=0), np.float32(1e-9))
    saved = Classifier(tmp_path / "saved").predict(table[300:])
    np.testing.assert_allclose(saved, classifier.predict_proba(scaled)[:, 1], atol=1e-4)
    assert ((saved > 0.5) == changes[300:]).mean() > 0.7


def test_each_level_gets_the_papers_mask_scaling_and_threshold(cli, parse, bert, tmp_path):
    for level in ("easy", "medium", "hard"):
        support.write_problems(tmp_path / "data" / level, range(10))
    arguments = support.train_arguments(
        "stylometry", tmp_path / "data", tmp_path / "model", bert, classifier="knn"
    )
    assert cli(*arguments).code == 0
    found = {
        level: (
            entry.settings["mask"],
            entry.threshold,
            load_file(tmp_path / "model" / level / "scaling.safetensors")["low"].any(),
        )
        for level, entry in load_model(tmp_path / "model").manifest.scorers.items()
    }
    assert found == {
        "easy": ("0110", 0.35, True),
        "medium": ("0100", 0.35, True),
        "hard": ("1110", 0.35, False),
    }
    assert "needs 15 boundaries" in cli(*arguments, "--set", "documents=3").err
