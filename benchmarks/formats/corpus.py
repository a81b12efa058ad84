"""Choose the documents and keep their rendered files."""

import hashlib
import random
from dataclasses import dataclass
from itertools import chain, zip_longest
from pathlib import Path

from benchmarks.formats import chromium, libreoffice
from benchmarks.formats.manuscript import Manuscript, dress

ARABIC_SHARE = 0.12
FORMATS = {
    "DOCX": "libreoffice/{}.docx",
    "ODT": "libreoffice/{}.odt",
    "HTML": "libreoffice/{}.html",
    "PDF, LibreOffice": "libreoffice/{}.pdf",
    "PDF, Chromium": "chromium/{}.pdf",
}


@dataclass(frozen=True)
class Sample:
    name: str
    """Ends in a digest of the manuscript, so that a cached file is never taken for another."""
    text: Path
    manuscript: Manuscript


def choose(data: Path, count: int) -> list[Sample]:
    """Draw evenly from the sets under `data`. Those named `arabic*` are Arabic; `german` is passed over."""
    sets = sorted(folder for folder in data.iterdir() if folder.is_dir() and folder.name != "german")
    arabic = [folder for folder in sets if folder.name.startswith("arabic")]
    english = [folder for folder in sets if folder not in arabic]
    in_arabic = round(count * ARABIC_SHARE)
    chosen = [(path, "en") for path in _draw(english, count - in_arabic)]
    chosen += [(path, "ar") for path in _draw(arabic, in_arabic)]
    samples = []
    for number, (path, language) in enumerate(chosen):
        lines = path.read_bytes().decode().split("\n")
        manuscript = dress([" ".join(line.split()) for line in lines if line.strip()], language, number)
        digest = hashlib.sha256(repr(manuscript).encode()).hexdigest()[:8]
        samples.append(Sample(f"{number:03}-{path.parent.name}-{digest}", path, manuscript))
    return samples


def _draw(sets: list[Path], count: int) -> list[Path]:
    chance = random.Random(0)
    problems = [sorted(folder.glob("problem-*.txt")) for folder in sets]
    for paths in problems:
        chance.shuffle(paths)
    drawn = [path for path in chain.from_iterable(zip_longest(*problems)) if path][:count]
    chance.shuffle(drawn)
    return drawn


def render(samples: list[Sample], cache: Path, formats: list[str]) -> None:
    """Make the files that `cache` lacks."""
    for label in formats:
        pattern = cache / FORMATS[label]
        folder, extension = pattern.parent, pattern.suffix[1:]
        folder.mkdir(parents=True, exist_ok=True)
        missing = {
            sample.name: sample.manuscript
            for sample in samples
            if not (folder / f"{sample.name}.{extension}").exists()
        }
        if missing and folder.name == "chromium":
            chromium.print_pages({name: chromium.web_page(item) for name, item in missing.items()}, folder)
        elif missing:
            libreoffice.convert(missing, folder, [extension])
