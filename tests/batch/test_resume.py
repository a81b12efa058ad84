"""Whatever stops a batch, `--resume` ends with each file in the output once."""

import json
import os
import resource
import shutil
import signal
import sqlite3
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from styleseam.batch.ledger import open_ledger
from tests.batch.support import PROSE, gone, sources_in, wait_for, write_documents

NAMES = ["a.txt", "b.txt", "c.txt", "d.txt"]
SOURCES = [f"in/{name}" for name in NAMES]
RELEASED = Path(__file__).parent / "released"


@pytest.fixture
def documents(here):
    write_documents(here / "in", *NAMES)
    write_documents(here / "in", "c.txt", start="STALL ")


@pytest.fixture
def finished(documents, detect, here):
    assert detect("in", "-o", "out.jsonl", "--resume").code == 0
    return here / "out.jsonl"


@pytest.mark.parametrize("format", ["text", "json", "jsonl", "csv", "html"])
def test_a_killed_batch_leaves_no_workers_and_resumes(documents, rig, detect, here, format):
    arguments, output = ["in", "--format", format, "-o", "out"], here / "out"
    process = rig.detect(*arguments)
    worker = rig.stalled_worker(process)
    process.kill()
    wait_for(lambda: gone([worker]))
    if format == "html":
        (output / ".styleseam-0123456789ab.partial").write_text("<!doctype")
    else:
        if format != "text":
            assert sources_in(output, format) == SOURCES[:2]
        with output.open("a") as file:
            file.write('{"schema": 1, "sour')
    result = detect(*arguments, "--resume")
    assert (result.code, sources_in(output, format)) == (0, SOURCES)
    assert "2 of 4 documents already done" in result.err


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_says_how_to_go_on(documents, rig, here, stop):
    process = rig.detect("in", "-o", "out.json", "--jobs", "2", start_new_session=True)
    rig.stalled_worker(process)
    wait_for(lambda: (here / "out.json").exists() and (here / "out.json").read_text().count('"source"') == 3)
    workers = psutil.Process(process.pid).children()
    os.killpg(process.pid, stop)
    *warnings, last = process.communicate()[1].splitlines()
    assert last == "styleseam: interrupted; to go on, run the same command with --resume"
    assert all("warning" in line for line in warnings)
    assert (process.returncode, gone(workers)) == (130, True)
    assert len(sources_in(here / "out.json", "json")) == 3


def test_a_full_disk_leaves_whole_records_and_resumes(rig, detect, here):
    write_documents(here / "in", *NAMES, start=PROSE * 300)

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

    process = rig.detect("in", "-o", "out.json", preexec_fn=limit_files)
    last = process.communicate()[1].splitlines()[-1]
    assert last.startswith("styleseam: out.json: cannot write: ") and last.endswith("--resume")
    assert process.returncode == 1
    assert 0 < len(sources_in(here / "out.json", "json")) < len(SOURCES)
    assert detect("in", "-o", "out.json", "--resume").code == 0
    assert sources_in(here / "out.json", "json") == SOURCES


def test_a_file_that_crashes_its_worker_becomes_an_error_row(rig, here):
    write_documents(here / "in", *NAMES)
    write_documents(here / "in", "b.txt", start="CRASH ")
    process = rig.detect("in", "--format", "json")
    rows = json.loads(process.communicate()[0])
    assert [row.get("error", {}).get("code") for row in rows] == [None, "crashed", None, None]
    assert process.returncode == 1


def test_a_worker_killed_from_outside_costs_no_result(documents, rig, here):
    process = rig.detect("in", "-o", "out.csv")
    rig.stalled_worker(process).kill()
    rig.gate.unlink()
    process.communicate()
    assert (process.returncode, sources_in(here / "out.csv", "csv")) == (0, SOURCES)


def test_an_output_that_lost_its_end_is_made_whole(finished, detect):
    whole = finished.read_bytes()
    finished.write_bytes(whole[: len(whole) * 2 // 3])
    assert detect("in", "-o", finished, "--resume").code == 0
    assert finished.read_bytes() == whole


def test_new_files_are_added_however_the_folder_is_spelled(finished, detect, here):
    write_documents(here / "in", "e.txt", "a.txt", start="Later. ")
    result = detect(here / "in", "-o", finished, "--resume")
    assert sources_in(finished, "jsonl") == [str(here / "in/e.txt"), *SOURCES]
    assert "the old results are kept for 1 file modified since" in result.err


def test_a_batch_that_cannot_go_on_is_refused_and_left_alone(finished, detect, here):
    ledger = here / ".out.jsonl.styleseam-batch"

    def refusal(*options):
        before = finished.read_bytes()
        result = detect("in", "-o", finished, "--resume", *options)
        assert result.code and result.err.count("\n") == 1 and finished.read_bytes() == before
        return result.err

    assert "different --false-alarm and --no-text" in refusal("--no-text", "--false-alarm", "0.1")
    assert "different --format" in refusal("--format", "csv")
    with open_ledger(finished, resume=True):
        assert "another styleseam is writing" in refusal()
    finished.write_text(finished.read_text().replace("mill", "mine"))
    assert "has been changed" in refusal()
    with closing(sqlite3.connect(ledger)) as database:
        database.execute("PRAGMA user_version = 999")
    assert "a newer styleseam" in refusal()
    ledger.write_text("not a database " * 100)
    assert "damaged" in refusal()
    assert detect("in/a.txt", "in/b.txt", "-o", finished).code == 0
    assert sources_in(finished, "jsonl") == SOURCES[:2]


@pytest.mark.parametrize(("format", "output"), [("jsonl", "out.jsonl"), ("csv", "out.csv"), ("html", "out")])
def test_a_batch_begun_by_the_first_release_resumes(detect, here, format, output):
    shutil.copytree(RELEASED / "format-1", here, dirs_exist_ok=True)
    write_documents(here / "in", *NAMES)
    result = detect("in", "--model", "prose", "--format", format, "-o", output, "--resume")
    assert "2 of 4 documents already done" in result.err
    assert (result.code, sources_in(here / output, format)) == (0, SOURCES)
    if format == "csv":
        assert len({line.count(",") for line in (here / output).read_text().splitlines()}) == 1
