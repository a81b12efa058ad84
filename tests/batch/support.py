"""Small documents, a model that loads at once, and the command as a process of its own."""

import csv
import io
import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

from styleseam.models.folder import save_model
from styleseam.models.manifest import Manifest, Provenance, ScorerEntry

PROSE = (
    "The mill stood at the bend of the river, and the children were told to keep away from the wheel.\n\n"
    "In spring the water rose over the lower field, and nobody could cross it for a week or more.\n"
)


def write_documents(folder, *names, start=""):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(start + PROSE)


def write_model(folder):
    """A model that finds a change at every boundary."""
    manifest = Manifest(
        name="always",
        kind="baseline",
        unit="paragraph",
        languages=(),
        scorers={"any": ScorerEntry(settings={"rule": "always"})},
        provenance=Provenance(command="", seed=None, data="none"),
    )
    save_model(folder, lambda _: manifest)


def sources_in(output, format):
    """The source of each record, sorted. Anything half written fails to parse."""
    if format == "html":
        reports = [path.relative_to(output).as_posix() for path in output.rglob("*") if path.is_file()]
        index = (output / "index.html").read_text()
        reports.remove("index.html")
        assert all(index.count(f'href="{report}"') == 1 for report in reports)
        return sorted("in/" + report.removesuffix(".styleseam.html") for report in reports)
    text = output.read_bytes().decode("utf-8-sig")
    if format == "text":
        titles = [line for line in text.splitlines() if line.startswith("styleseam report: ")]
        assert titles.pop() == f"styleseam report: summary of {len(titles)} documents"
        return sorted(title.removeprefix("styleseam report: ") for title in titles)
    parse = {
        "json": json.loads,
        "jsonl": lambda text: map(json.loads, text.splitlines()),
        "csv": lambda text: csv.DictReader(io.StringIO(text, newline="")),
    }
    return sorted(record["source"] for record in parse[format](text))


def wait_for(condition, seconds=240):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return result


def gone(processes):
    def running(process):
        with suppress(psutil.NoSuchProcess):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE

    return not any(map(running, processes))


class Rig:
    """Starts processes under `hooks/sitecustomize.py`, and ends whichever a test leaves."""

    def __init__(self, folder):
        self.folder = folder
        self.gate = folder / "gate"
        self.gate.touch()
        self.variables = {
            "STYLESEAM_TEST_HOOKS": str(folder),
            "PYTHONPATH": str(Path(__file__).parent / "hooks"),
        }
        self._started = []

    def python(self, *arguments, variables=None, **options):
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        variables = os.environ | self.variables | (variables or {})
        self._started.append(
            subprocess.Popen([sys.executable, *arguments], env=variables, **streams | options)
        )
        return self._started[-1]

    def detect(self, *arguments, **options):
        return self.python("-m", "styleseam", "detect", "--model", "model", *arguments, **options)

    def stalled_worker(self, process):
        def found():
            assert process.poll() is None, process.stderr.read()
            return next(self.folder.glob("stalled-*"), None)

        return psutil.Process(int(wait_for(found).name.removeprefix("stalled-")))

    def close(self):
        for process in self._started:
            with process:
                process.kill()
