import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from styleseam.models.kinds import context
from styleseam.models.neural.context import ContextDesign, ContextNetwork
from styleseam.models.neural.network import NetworkScorer
from styleseam.models.windows import Layout, Windower
from tests.neural import support

DOCUMENTS = [support.document(seed, units)[0] for seed, units in enumerate([2, 3, 7, 30], 500)]


@pytest.fixture(scope="module")
def exported(bert, tmp_path_factory):
    """A briefly trained network, its int8 export's folder and that export's settings."""
    torch.manual_seed(0)
    design = ContextDesign(
        backbone=str(bert), max_length=48, layers=None, precision="float32", dropout=0, unit_tokens=20
    )
    network = ContextNetwork(design)
    optimizer = torch.optim.Adam(network.parameters(), 2e-3)
    for units, changes in map(support.document, range(60)):
        logits = network(network.prepare([units])[0])
        torch.nn.functional.binary_cross_entropy_with_logits(logits, logits.new_tensor(changes)).backward()
        optimizer.step()
        optimizer.zero_grad()
    folder = tmp_path_factory.mktemp("exported")
    return network, folder, network.save(folder)


def test_int8_gives_the_verdicts_of_the_float_network_at_every_length(exported):
    network, folder, settings = exported
    floats, int8 = (
        np.concatenate([scorer.score(units) for units in DOCUMENTS])
        for scorer in (NetworkScorer(network), context.load(folder, settings))
    )
    assert floats.min() < 0.1 < 0.9 < floats.max()
    np.testing.assert_allclose(int8, floats, atol=0.03)
    np.testing.assert_array_equal(int8 >= 0.5, floats >= 0.5)


def test_no_weight_can_overflow_on_a_cpu_without_vnni(exported):
    """There, two products of an unsigned byte and a weight are summed in 16 signed bits."""
    weights = support.largest_int8_weights(exported[1] / context.NETWORK)
    assert len(weights) >= 12
    assert 2 * 255 * max(weights) < 2**15


def test_a_document_does_not_depend_on_those_scored_beside_it(exported):
    alone = [context.load(*exported[1:]).score(units).tolist() for units in DOCUMENTS]
    with ThreadPoolExecutor(4) as threads:
        together = threads.map(context.load(*exported[1:]).score, DOCUMENTS * 3)
        assert [scores.tolist() for scores in together] == alone * 3


def test_scoring_needs_no_extra(exported):
    _, folder, settings = exported
    program = f"""
import pathlib, sys
sys.modules.update(torch=None, transformers=None, onnx=None, sklearn=None)
from styleseam.models.kinds import context
print(len(context.load(pathlib.Path(sys.argv[1]), {settings}).score(["my dog", "the committee"])))
"""
    assert subprocess.check_output([sys.executable, "-c", program, folder], text=True) == "1\n"


@given(lengths=st.lists(st.integers(0, 40), min_size=2, max_size=20), max_length=st.integers(5, 60))
def test_every_boundary_lies_in_exactly_one_window_that_fits(bert, lengths, max_length):
    layout = Layout(max_length=max_length, unit_tokens=15, start=2, separator=3)
    windows = Windower((bert / "tokenizer.json").read_text(), layout).windows(["dog " * n for n in lengths])
    assert [link for window in windows for link in window.links] == list(pairwise(range(len(lengths))))
    for window in windows:
        assert len(window.tokens) <= max_length
        separators = [place for place, token in enumerate(window.tokens) if token == 3]
        assert window.arrays()["separators"].tolist() == separators[:-1]
