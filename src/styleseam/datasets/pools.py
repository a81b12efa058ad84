"""The paragraphs of each known author, cleaned and divided so that no two splits share one."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Literal, get_args

from styleseam.datasets.authors import load_corpora
from styleseam.datasets.cutting import cut_into
from styleseam.datasets.pan import Split
from styleseam.document import count_words
from styleseam.errors import InputError
from styleseam.features.plain import plain
from styleseam.progress import track
from styleseam.readers import EXTENSIONS, ReadOptions, read_file

SPLITS: tuple[Split, ...] = get_args(Split)
REPORT_SHARE = 0.15
"""Of validation and of test; train has the rest."""
MIN_PARAGRAPHS = 6


@dataclass(frozen=True)
class Pool:
    corpus: str
    author: str
    language: str | None
    paragraphs: Sequence[str]


def read_pools(folder: Path, options: ReadOptions, tell: Callable[[str], None]) -> list[Pool]:
    """Read JSONL corpora, or else a folder of documents for each author."""
    if not folder.is_dir():
        raise InputError("missing", f"{folder}: no such folder")
    if not any(folder.glob("*.jsonl*")):
        return list(_from_author_folders(folder, options, tell))
    found: dict[tuple[str, str, str], list[str]] = {}
    for work in load_corpora(folder):
        if options.language in (None, work.language):
            found.setdefault((work.corpus, work.author, work.language), []).extend(work.paragraphs)
    return [Pool(*key, paragraphs) for key, paragraphs in found.items()]


def clean_pools(pools: Sequence[Pool], min_words: int, max_words: int) -> list[Pool]:
    """Even out typography, cut long paragraphs, and drop short ones, repeats and those of two authors."""
    distinct = [
        dict.fromkeys(
            part
            for paragraph in pool.paragraphs
            for part in cut_into(plain(paragraph, pool.language), max_words)
            if count_words(part) >= min_words
        )
        for pool in track(pools, "Cleaning")
    ]
    owners = Counter(paragraph for paragraphs in distinct for paragraph in paragraphs)
    return [
        Pool(pool.corpus, pool.author, pool.language, [one for one in paragraphs if owners[one] == 1])
        for pool, paragraphs in zip(pools, distinct, strict=True)
    ]


def split_pools(
    pools: Sequence[Pool], by: Literal["paragraph", "author"], generator: random.Random
) -> dict[Split, list[Pool]]:
    """Divide each author's paragraphs into runs, or the authors of each language, about 70/15/15."""
    splits: dict[Split, list[Pool]] = {split: [] for split in SPLITS}
    for language in dict.fromkeys(pool.language for pool in pools):
        peers = [
            pool for pool in pools if pool.language == language and len(pool.paragraphs) >= MIN_PARAGRAPHS
        ]
        names = sorted({pool.author for pool in peers})
        if len(names) < (2 if by == "paragraph" else 2 * len(SPLITS)):
            continue
        generator.shuffle(names)
        for index, split in enumerate(SPLITS):
            chosen = set(names[portions(len(names), 2)[index]])
            for pool in peers:
                if by == "paragraph":
                    run = pool.paragraphs[portions(len(pool.paragraphs), 2)[index]]
                    splits[split].append(Pool(pool.corpus, pool.author, language, run))
                elif pool.author in chosen:
                    splits[split].append(pool)
    return splits


def portions(total: int, fewest: int) -> list[slice]:
    """The train, validation and test part of a list."""
    size = max(round(REPORT_SHARE * total), fewest)
    return [slice(*ends) for ends in pairwise([0, total - 2 * size, total - size, total])]


def _from_author_folders(folder: Path, options: ReadOptions, tell: Callable[[str], None]) -> Iterator[Pool]:
    for author in track(sorted(path for path in folder.glob("[!.]*") if path.is_dir()), "Reading"):
        paragraphs: list[str] = []
        languages: Counter[str | None] = Counter()
        for path in sorted(author.rglob("[!.~]*")):
            if path.suffix.lower() in EXTENSIONS and not path.is_dir():
                document = read_file(path, options)
                own = [unit.own_text for unit in document.units if unit.excluded is None]
                paragraphs += own
                languages[document.language] += sum(map(len, own))
            elif path.is_file():
                tell(f"{path}: passed over, since its format is not read")
        if paragraphs:
            yield Pool("", author.name, languages.most_common(1)[0][0], paragraphs)
