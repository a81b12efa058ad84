import pytest

from styleseam.training.request import TrainRequest
from styleseam.training.run import run_recipe
from tests.pan.kit import write_set


@pytest.fixture(scope="session")
def benchmark(tmp_path_factory):
    root = tmp_path_factory.mktemp("benchmark")
    for level in ("easy", "hard"):
        write_set(root / level / "train", 60)
        write_set(root / level / "validation", 20)
    return root


@pytest.fixture(scope="session")
def trained(benchmark, tmp_path_factory):
    """A model folder for each cheap recipe."""
    root = tmp_path_factory.mktemp("trained")
    for recipe in ("trees", "never", "always", "random"):
        overrides = {"trees": "40", "learning_rate": "0.3"} if recipe == "trees" else {}
        run_recipe(TrainRequest(recipe=recipe, data=benchmark, output=root / recipe, overrides=overrides))
    return root
