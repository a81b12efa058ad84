"""Render documents to every format, read them back, and compare with the plain text.

python -m benchmarks.formats DATA/longform --cache DIR
"""

import argparse
import sys
from collections import Counter, defaultdict
from difflib import unified_diff
from pathlib import Path

import styleseam
from benchmarks.formats.compare import compare
from benchmarks.formats.corpus import FORMATS, Sample, choose, render
from styleseam.document import Document
from styleseam.readers.characters import tidy

LANGUAGES = {"en": "English", "ar": "Arabic"}
MEASURES = {
    "Paragraphs recovered exactly": ("paragraphs recovered", "paragraphs"),
    "Boundaries recovered": ("boundaries recovered", "boundaries"),
    "Boundaries that are real": ("boundaries recovered", "boundaries found"),
    "Words recovered, in order": ("words recovered", "words"),
    "Words that are real": ("words recovered", "words found"),
    "Same verdict": ("same verdict", "verdicts"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder of sets in the PAN layout")
    parser.add_argument("--cache", type=Path, required=True, help="where the rendered files are kept")
    parser.add_argument("--documents", type=int, default=100)
    parser.add_argument("--model", default="prose", help="the model for the verdicts, or none")
    parser.add_argument("--differences", action="store_true", help="show what differs, on standard error")
    arguments = parser.parse_args()

    samples = choose(arguments.data, arguments.documents)
    render(samples, arguments.cache, list(FORMATS))
    detector = None if arguments.model == "none" else styleseam.Detector(arguments.model, unit="paragraph")
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    verdicts: Counter[str] = Counter()
    for sample in samples:
        plain = styleseam.read(sample.text)
        verdict = detector.detect(plain).verdict if detector else "not asked for"
        verdicts[verdict] += 1
        for label, pattern in FORMATS.items():
            document = styleseam.read(arguments.cache / pattern.format(sample.name))
            expected, found = body(sample), prose(document, plain)
            counts = compare(expected, found)
            counts["documents"] = 1
            if detector:
                counts["verdicts"] = 1
                counts["same verdict"] = int(detector.detect(document).verdict == verdict)
            language = LANGUAGES[sample.manuscript.language]
            totals[f"{language} {label}" if label.startswith("PDF") else label].update(counts)
            if arguments.differences:
                names = str(sample.text), pattern.format(sample.name)
                for line in unified_diff(expected, found, *names, n=0, lineterm=""):
                    print(line, file=sys.stderr)
    print(table(totals))
    print("\nVerdicts of the plain texts:", ", ".join(f"{n} {name}" for name, n in verdicts.most_common()))


def body(sample: Sample) -> list[str]:
    return [tidy(part.text) for part in sample.manuscript.parts if part.kind == "body"]


def prose(document: Document, plain: Document) -> list[str]:
    """The scored units, and those of the text's own that are left out of the plain text as well."""
    left_out = {unit.text for unit in plain.units if unit.excluded}
    return [unit.text for unit in document.units if not unit.excluded or unit.text in left_out]


def table(totals: dict[str, Counter[str]]) -> str:
    rows = [["Format", "Documents", *MEASURES], ["---"] * (2 + len(MEASURES))]
    for label, counts in totals.items():
        shares = [
            f"{counts[part] / counts[whole]:.2%} of {counts[whole]:,}" if counts[whole] else "-"
            for part, whole in MEASURES.values()
        ]
        rows.append([label, str(counts["documents"]), *shares])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


if __name__ == "__main__":
    main()
