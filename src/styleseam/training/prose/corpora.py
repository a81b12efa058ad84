"""The works that training may use, as `detect` would read them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from styleseam.datasets.authors import Work, load_corpora
from styleseam.document import count_words
from styleseam.errors import InputError
from styleseam.progress import track
from styleseam.readers import ReadOptions, read_text

LEAST_WORK_WORDS = 150
LEAST_AUTHORS = 6


def training_works(folder: Path, least_words: int) -> dict[str, list[Work]]:
    """The train split by language, without the languages that have too few authors or words."""
    by_language = defaultdict(list)
    for work in track([work for work in load_corpora(folder) if work.split == "train"], "Reading the works"):
        if total_words([own := _own_prose(work)]) >= LEAST_WORK_WORDS:
            by_language[work.language].append(own)
    usable = {
        language: works
        for language, works in sorted(by_language.items())
        if len({work.author for work in works}) >= LEAST_AUTHORS and total_words(works) >= least_words
    }
    if not usable:
        raise InputError(
            "too-little-data",
            f"{folder}: no language has {LEAST_AUTHORS} authors and {least_words:,} words in the train split",
        )
    return usable


def total_words(works: Iterable[Work]) -> int:
    return sum(count_words(paragraph) for work in works for paragraph in work.paragraphs)


def _own_prose(work: Work) -> Work:
    units = read_text("\n".join(work.paragraphs), ReadOptions(unit="line", language=work.language)).units
    return replace(work, paragraphs=tuple(unit.own_text for unit in units if unit.excluded is None))
