"""Time and peak memory for a PDF of 50 pages and one of 500, each read in a fresh process.

python -m benchmarks.formats.scaling DATA/longform --cache DIR
"""

import argparse
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pypdfium2

from benchmarks.formats import libreoffice
from benchmarks.formats.manuscript import Layout, Manuscript, Part

WORDS_A_PAGE = 900
"""More than a page holds, so that there is enough text."""
MEASURE = """
import resource, sys, time, styleseam
step = styleseam.read if sys.argv[1] == "read" else lambda path: styleseam.detect(styleseam.read(path))
step(sys.argv[2])
start = time.process_time()
result = step(sys.argv[3])
seconds = time.process_time() - start
words = sum(len(unit.text.split()) for unit in result.units)
print(words, seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6)
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the longform folder")
    parser.add_argument("--cache", type=Path, required=True, help="where the rendered files are kept")
    parser.add_argument("--pages", type=int, nargs="+", default=[50, 500])
    parser.add_argument("--steps", nargs="+", choices=["read", "detect"], default=["read", "detect"])
    arguments = parser.parse_args()

    book = make_book(arguments.data, arguments.cache, max(arguments.pages))
    warm_up = first_pages(
        book, min(arguments.pages)
    )  # Loads the libraries and models before the clock starts.
    print("| Step | Pages | Words | CPU time | Peak memory |\n| --- | --- | --- | --- | --- |")
    for step in arguments.steps:
        for pages in arguments.pages:
            command = [sys.executable, "-c", MEASURE, step, warm_up, first_pages(book, pages)]
            words, seconds, memory = map(float, subprocess.check_output(command).split())
            print(f"| {step} | {pages} | {words:,.0f} | {seconds:.2f} s | {memory:.0f} MB |")


def make_book(data: Path, cache: Path, pages: int) -> Path:
    book = cache / f"book-{pages}.pdf"
    if not book.exists():
        parts, words = [], 0
        for path in sorted((data / "student-papers").glob("problem-*.txt")):
            if words < pages * WORDS_A_PAGE:
                text = path.read_text(encoding="utf-8")
                parts += [Part("body", line) for line in text.split("\n") if line.strip()]
                words += len(text.split())
        manuscript = Manuscript(parts, Layout(justified=True, hyphenated=True))
        libreoffice.convert({book.stem: manuscript}, cache, ["pdf"])
    return book


def first_pages(book: Path, pages: int) -> Path:
    path = book.with_name(f"{book.stem}-first-{pages}.pdf")
    if not path.exists():
        with closing(pypdfium2.PdfDocument(book)) as whole, closing(pypdfium2.PdfDocument.new()) as part:
            part.import_pages(whole, list(range(pages)))
            part.save(path)
    return path


if __name__ == "__main__":
    main()
