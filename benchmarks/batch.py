"""Measure `styleseam detect` on a batch, and print a Markdown table.

python benchmarks/batch.py memory FOLDER      peak memory for 1,000 and 10,000 documents (Linux)
python benchmarks/batch.py throughput FOLDER  one job against two

FOLDER holds .txt files with one paragraph a line. The paragraphs are drawn at random into documents.
"""

import argparse
import random
import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

SAMPLE_SECONDS = 0.25


def write_documents(source, folder, documents, words):
    texts = [path.read_text(encoding="utf-8") for path in sorted(source.glob("*.txt"))]
    paragraphs = [line for text in texts for line in text.splitlines() if 40 <= len(line.split()) <= 120]
    draw = random.Random(0)
    folder.mkdir()
    for number in range(documents):
        chosen = []
        while sum(len(paragraph.split()) for paragraph in chosen) < words:
            chosen.append(draw.choice(paragraphs))
        (folder / f"{number:06}.txt").write_text("\n\n".join(chosen), encoding="utf-8")


def peak_bytes(process):
    """Linux's high-water mark of resident memory, which misses nothing between two samples."""
    found = re.search(r"VmHWM:\s*(\d+) kB", Path(f"/proc/{process.pid}/status").read_text())
    return 1024 * int(found[1]) if found else 0


def run(folder, jobs, model, *, watch):
    """Seconds and, if `watch`, the peak resident bytes of the main process and of all processes together."""
    output = folder.with_suffix(".jsonl")
    command = ["-m", "styleseam", "detect", folder, "--model", model, "--jobs", str(jobs), "-o", output]
    start, main, total = time.perf_counter(), 0, 0
    process = psutil.Popen([sys.executable, *command], stderr=subprocess.DEVNULL)
    while watch and process.poll() is None:
        with suppress(psutil.NoSuchProcess, OSError):
            sizes = [peak_bytes(member) for member in (process, *process.children())]
            main, total = max(main, sizes[0]), max(total, sum(sizes))
        time.sleep(SAMPLE_SECONDS)
    code = process.wait()
    seconds = time.perf_counter() - start
    with output.open("rb") as lines:
        results = sum(1 for _ in lines)
    if code or results != len(list(folder.iterdir())):
        sys.exit(f"the batch ended with code {code} and {results} results")
    return seconds, main, total


def memory(options, scratch):
    print("| Documents | Main process | With its two workers | Change |\n| --- | --- | --- | --- |")
    first = None
    for documents in (options.documents, 10 * options.documents):
        folder = scratch / str(documents)
        write_documents(options.folder, folder, documents, options.words)
        _, main, total = run(folder, 2, options.model, watch=True)
        first = first or total
        print(f"| {documents:,} | {main / 1e6:.0f} MB | {total / 1e6:.0f} MB | {total / first - 1:+.1%} |")


def throughput(options, scratch):
    print("| Jobs | Seconds | Documents a second | Against one job |\n| --- | --- | --- | --- |")
    write_documents(options.folder, scratch / "in", options.documents, options.words)
    first = None
    for jobs in (1, 2):
        seconds, _, _ = run(scratch / "in", jobs, options.model, watch=False)
        first = first or seconds
        print(f"| {jobs} | {seconds:.1f} | {options.documents / seconds:.1f} | {first / seconds:.2f} times |")


def main():
    measures = {"memory": memory, "throughput": throughput}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--documents", type=int, default=1000, help="memory also runs ten times as many")
    parser.add_argument("--words", type=int, default=400, help="the least in each document")
    parser.add_argument("--model", default="prose")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        measures[options.measure](options, Path(scratch))


if __name__ == "__main__":
    main()
