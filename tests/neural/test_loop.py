import re
import signal

import pytest
import torch
from safetensors.torch import load_file

from styleseam.models.folder import load_model
from tests.neural import support
from tests.neural.support import train_arguments


def weights_of(model):
    files = sorted(model.rglob("*.safetensors"))
    assert files
    return {
        f"{path.relative_to(model)} {key}": value for path in files for key, value in load_file(path).items()
    }


@pytest.mark.parametrize(
    ("recipe", "backbone", "last_step"),
    [("bert-pair", "bert", 7), ("boundary-qlora", "llama", 11), ("edgeconv", "bert", 20)],
)
def test_killed_and_resumed_it_ends_with_the_same_weights(
    cli, request, tmp_path, in_new_processes, recipe, backbone, last_step
):
    """A level takes 3 epochs of 5 steps: the kills fall within an epoch, after one, and in level two."""
    for level in ("easy", "hard"):
        support.write_problems(tmp_path / "data" / level, range(11))
    settings = {"epochs": 3, "batch_size": 2, "learning_rate": 3e-3, "dropout": 0.2, "keep": "accuracy"}
    settings |= {"schedule": "linear", "checkpoint_seconds": 0}
    whole, resumed = (
        train_arguments(
            recipe, tmp_path / "data", tmp_path / name, request.getfixturevalue(backbone), **settings
        )
        for name in ("whole", "resumed")
    )
    assert cli(*whole, "--resume").code == 0
    assert in_new_processes((support.train_until_killed, resumed, last_step)) == [-signal.SIGKILL]
    assert not (tmp_path / "resumed").exists()

    refused = cli(*resumed, "--set", "seed=1", "--resume")
    assert refused.code == 2
    assert "another recipe, backbone, settings or data" in refused.err

    result = cli(*resumed, "--resume")
    assert f"resuming after step {(last_step - 1) % 15}\n" in result.err
    torch.testing.assert_close(
        weights_of(tmp_path / "resumed"), weights_of(tmp_path / "whole"), rtol=0, atol=0
    )
    measures = [load_model(tmp_path / name).manifest.provenance.measures for name in ("whole", "resumed")]
    assert measures[0] == measures[1]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["data", "resumed", "whole"]


def test_a_damaged_checkpoint_is_named(cli, data, bert, tmp_path, in_new_processes):
    arguments = train_arguments("edgeconv", data, tmp_path / "model", bert, width=8, checkpoint_seconds=0)
    in_new_processes((support.train_until_killed, arguments, 2))
    (checkpoint,) = tmp_path.rglob("*.safetensors")
    checkpoint.write_bytes(checkpoint.read_bytes()[:-100])
    result = cli(*arguments, "--resume")
    assert result.code == 1
    assert f"{checkpoint}: not a usable checkpoint" in result.err
    assert cli(*arguments).code == 0


def test_two_processes_and_small_passes_train_what_one_process_does(
    cli, data, llama, tmp_path, in_new_processes
):
    """The 45 pairs leave one for the last step, and so one process idle."""
    settings = {"documents": 10, "epochs": 2, "batch_size": 4, "learning_rate": 1e-2, "keep": "last"}
    assert cli(*train_arguments("ia3", data, tmp_path / "one", llama, **settings)).code == 0
    arguments = train_arguments("ia3", data, tmp_path / "two", llama, **settings, pass_tokens=1)
    jobs = [(support.train_as_one_of_two, arguments, rank, tmp_path / "meeting") for rank in range(2)]
    assert in_new_processes(*jobs) == [0, 0]
    one, two = weights_of(tmp_path / "one"), weights_of(tmp_path / "two")
    torch.testing.assert_close(two, one, rtol=0, atol=2e-4)
    assert all((value - 1).abs().max() > 0.01 for name, value in one.items() if "ia3" in name)
    measures = [load_model(tmp_path / name).manifest.provenance.measures for name in ("one", "two")]
    assert measures[1] == pytest.approx(measures[0], abs=1e-4)


def test_it_stops_early_and_keeps_the_best_epoch(cli, data, bert, tmp_path):
    settings = {"width": 32, "batch_size": 4, "schedule": "constant"}
    stopping = {"epochs": 50, "keep": "weighted_f1", "patience": 2}
    result = cli(*train_arguments("edgeconv", data, tmp_path / "stopped", bert, **settings, **stopping))
    figures = [float(figure) for figure in re.findall(r"weighted_f1 ([\d.]+)", result.err)]
    best = figures.index(max(figures)) + 1
    assert len(figures) == best + 2 < 50
    assert (
        cli(*train_arguments("edgeconv", data, tmp_path / "short", bert, **settings, epochs=best)).code == 0
    )
    torch.testing.assert_close(
        weights_of(tmp_path / "stopped"), weights_of(tmp_path / "short"), rtol=0, atol=0
    )
