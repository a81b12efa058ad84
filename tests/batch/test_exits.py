"""However a command is cut short, it says so in one line."""

import os
import signal
from pathlib import Path

import pytest

from tests.batch.support import write_documents

COMMANDS = ["--version", "--help", "detect a.txt --model model", "detect a.txt b.txt --model model"]


def complaints(process):
    return [line for line in process.communicate()[1].splitlines() if "warning" not in line]


@pytest.mark.parametrize("command", COMMANDS)
def test_a_closed_pipe(rig, here, command):
    write_documents(here, "a.txt", "b.txt")
    reader, writer = os.pipe()
    os.close(reader)
    process = rig.python("-m", "styleseam", *command.split(), stdout=writer)
    os.close(writer)
    (line,) = complaints(process)
    assert (process.returncode, "cannot write" in line, "Broken pipe" in line) == (1, True, True)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("command", ["--version", "detect a.txt b.txt --model model -o /dev/full"])
def test_a_full_disk(rig, here, command):
    write_documents(here, "a.txt", "b.txt")
    with Path("/dev/full").open("wb") as full:
        process = rig.python("-m", "styleseam", *command.split(), stdout=full)
    (line,) = complaints(process)
    assert (process.returncode, "No space left on device" in line) == (1, True)


def test_an_interrupt(rig, here):
    write_documents(here, "a.txt", start="STALL ")
    process = rig.detect("a.txt", "-o", "out.json")
    rig.stalled_worker(process).send_signal(signal.SIGINT)
    assert (complaints(process), process.returncode) == (["styleseam: interrupted"], 130)
    assert sorted(path.name for path in here.iterdir()) == ["a.txt", "model"]
