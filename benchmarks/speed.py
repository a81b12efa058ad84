"""Time the `prose` model, and print a Markdown table (Linux).

    python benchmarks/speed.py AUTHORS

The texts are English novels from the author corpora. Those of several authors are joined, so that the
times include grouping by author and evidence.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import styleseam
from styleseam.datasets.authors import load_corpora
from styleseam.evaluation.tables import table


def text_of(paragraphs, words):
    taken = []
    for paragraph in paragraphs:
        words -= len(paragraph.split())
        taken.append(paragraph)
        if words <= 0:
            return "\n\n".join(taken)
    raise SystemExit("the corpora hold too few words")


def cold(text, repeats, *options):
    """The median seconds and peak megabytes of a new process."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "document.txt"
        path.write_text(text, encoding="utf-8")
        runs = []
        for _ in range(repeats):
            start = time.perf_counter()
            command = [sys.executable, "-m", "styleseam", "detect", path, "--format", "json", *options]
            process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
            if process.returncode:
                raise SystemExit("detect failed")
            runs.append((time.perf_counter() - start, usage.ru_maxrss / 1024))
    return [statistics.median(column) for column in zip(*runs, strict=True)]


def main():
    works = [work for work in load_corpora(Path(sys.argv[1])) if work.language == "en"]
    works.sort(key=lambda work: not work.corpus.startswith("novels"))
    paragraphs = [paragraph for work in works for paragraph in work.paragraphs]
    # A high rate of false alarms makes sure of a flag, which is the slower path.
    flagged = ("--false-alarm", "0.999")
    rows = []
    for words, repeats in ((2000, 5), (30_000, 3), (300_000, 1)):
        seconds, megabytes = cold(text_of(paragraphs, words), repeats, *flagged)
        rows.append([f"{words:,} words, from a cold start", f"{seconds:.1f} s, {megabytes:.0f} MB"])

    detector = styleseam.Detector()
    essays = [text_of(work.paragraphs, 2000) for work in works[:40]]
    detector.detect(essays[0])
    start = time.perf_counter()
    words = sum(detector.detect(essay).words for essay in essays)
    rows.append(
        ["Essays of 2,000 words, warm", f"{words / (time.perf_counter() - start):,.0f} words a second"]
    )
    print(table(["Text", "Measured"], rows))


if __name__ == "__main__":
    main()
