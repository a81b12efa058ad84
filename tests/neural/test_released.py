"""Model folders as a release saved them. If one fails, users' own models would silently go wrong."""

import json
from pathlib import Path

import pytest

from styleseam.models.folder import load_model

RELEASED = Path(__file__).parent / "released"
EXPECTED = json.loads((RELEASED / "format-1-scores.json").read_bytes())


@pytest.mark.parametrize("recipe", ["trees", "stack", "context", "bert-pair"])
def test_a_model_of_format_1_still_gives_its_scores(recipe):
    scores = load_model(RELEASED / "format-1" / recipe).scorer().score(EXPECTED["units"])
    assert scores.tolist() == pytest.approx(EXPECTED[recipe], abs=0.02)
