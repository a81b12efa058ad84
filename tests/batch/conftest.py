from contextlib import closing

import pytest

from tests.batch.support import Rig, write_model


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty current folder, but for a model in `model`."""
    monkeypatch.chdir(tmp_path)
    write_model(tmp_path / "model")
    return tmp_path


@pytest.fixture
def detect(cli, here):
    return lambda *arguments, **options: cli("detect", "--model", "model", *arguments, **options)


@pytest.fixture
def rig(here, tmp_path_factory):
    with closing(Rig(tmp_path_factory.mktemp("rig"))) as rig:
        yield rig
