"""How much ordinary prose the readers leave out, and how often they get its language wrong.

Usage: python benchmarks/exclusions.py AUTHORS [--split dev] [--works 100]
"""

import argparse
import json
import lzma
import random
import textwrap
from collections import Counter
from pathlib import Path

from styleseam.document import count_words
from styleseam.readers import ReadOptions, read_text

LAYOUTS = {
    "blank lines": ("\n\n", ""),
    "indents": ("\n", "    "),
    "neither": ("\n", ""),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("authors", type=Path, help="a folder of author corpora (*.jsonl.xz)")
    parser.add_argument("--split", default="dev")
    parser.add_argument("--works", type=int, default=100, help="the most works to take from one corpus")
    arguments = parser.parse_args()

    counts: dict[str, Counter[str]] = {}
    for path in sorted(arguments.authors.glob("*.jsonl.xz")):
        with lzma.open(path, "rt", encoding="utf-8") as file:
            works = [work for work in map(json.loads, file) if work["split"] == arguments.split]
        for work in random.Random(0).sample(works, min(arguments.works, len(works))):
            counts.setdefault(work["lang"], Counter()).update(measure(work["paragraphs"], work["lang"]))

    columns = ["Language", "Works", "Other language named", "Words excluded", "Words masked"]
    columns += [f"Wrapped, {name}" for name in LAYOUTS]
    print(f"| {' | '.join(columns)} |\n|{' --- |' * len(columns)}")
    for language, count in sorted(counts.items()):
        cells = [language, f"{count['works']}", f"{count['other language']}"]
        cells += [f"{count[name] / count['words']:.2%}" for name in ("excluded", "masked")]
        cells += [f"{count[name] / count['paragraphs']:.1%}" for name in LAYOUTS]
        print(f"| {' | '.join(cells)} |")


def measure(paragraphs: list[str], language: str) -> Counter[str]:
    document = read_text("\n".join(paragraphs), ReadOptions(unit="line"))
    count = Counter({"works": 1, "other language": int(document.language != language)})
    for unit in document.units:
        words = count_words(unit.text)
        count.update(paragraphs=1, words=words)
        count["excluded" if unit.excluded else "masked"] += words - (not unit.excluded) * count_words(
            unit.own_text
        )
    texts = [unit.text for unit in document.units]
    for name, (between, indent) in LAYOUTS.items():
        wrapped = between.join(textwrap.fill(text, 72, initial_indent=indent) for text in texts)
        found = {unit.text for unit in read_text(wrapped, ReadOptions()).units}
        count[name] = sum(text in found for text in texts)
    return count


if __name__ == "__main__":
    main()
