"""Building a data set in the PAN layout, at three levels, from texts of known authors."""

import json
import random
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from itertools import pairwise
from pathlib import Path
from statistics import fmean
from typing import Any, Literal

from styleseam.datasets.pan import truth_path
from styleseam.datasets.pools import MIN_PARAGRAPHS, SPLITS, clean_pools, portions, read_pools, split_pools
from styleseam.datasets.synthesis import Assembled, Assembler
from styleseam.decision.outcome import number_by_first_appearance
from styleseam.errors import InputError, UsageError
from styleseam.evaluation.tables import table
from styleseam.experiments.audit import audit, render_statistics
from styleseam.files import atomic_folder
from styleseam.models.manifest import LEVELS, Level
from styleseam.progress import track
from styleseam.readers import ReadOptions


@dataclass(frozen=True, kw_only=True)
class Plan:
    documents: int
    """For each level, over its three splits."""
    max_authors: int
    min_words: int
    max_words: int
    split_by: Literal["paragraph", "author"]
    seed: int


def synthesize(
    texts: Path, output: Path, plan: Plan, options: ReadOptions, tell: Callable[[str], None]
) -> dict[str, Any]:
    if plan.min_words > plan.max_words:
        raise UsageError("bad-option", f"--min-words {plan.min_words} is above --max-words {plan.max_words}")
    if output.exists() and (not output.is_dir() or any(output.iterdir())):
        raise UsageError("output-exists", f"{output}: exists and is not empty; choose another -o")
    pools = clean_pools(read_pools(texts, options, tell), plan.min_words, plan.max_words)
    splits = split_pools(pools, plan.split_by, random.Random(plan.seed))
    used = {(pool.corpus, pool.author) for found in splits.values() for pool in found}
    needs = (
        f"{MIN_PARAGRAPHS} paragraphs of {plan.min_words} words or more, and a language needs "
        f"{2 if plan.split_by == 'paragraph' else 6} such authors"
    )
    if not used:
        raise InputError(
            "too-little-data",
            f"{texts}: found {len(pools)} authors (as folders, or in JSONL corpora); an author needs {needs}",
        )
    if unused := sorted(author for _, author in {(pool.corpus, pool.author) for pool in pools} - used):
        tell(f"left out {len(unused):,} authors, such as {unused[0]}: an author needs {needs}")
    likeness: dict[Level, list[float]] = {level: [] for level in LEVELS}
    with atomic_folder(output) as draft:
        for split, portion in zip(SPLITS, portions(plan.documents, 1), strict=True):
            assembler = Assembler(splits[split], plan.max_authors)
            for level in LEVELS:
                generator, folder = random.Random(f"{plan.seed} {level} {split}"), draft / level / split
                folder.mkdir(parents=True)
                for number in track(range(1, portion.stop - portion.start + 1), f"{level}, {split}"):
                    document = assembler.assemble(level, generator)
                    _write(folder / f"problem-{number}.txt", document)
                    likeness[level] += document.likeness
    sets = audit(output)["sets"]
    for level, values in likeness.items():
        sets[level]["likeness"] = fmean(values) if values else None
    return {"settings": asdict(plan), "authors": len(used), "sets": sets}


def render(result: Mapping[str, Any]) -> str:
    rows = (
        [level, figures["likeness"], sum(leak["shared_units"] for leak in figures["leaks"])]
        for level, figures in result["sets"].items()
    )
    levels = table(["Level", "Likeness of a document's authors", "Units shared between splits"], rows)
    return f"{render_statistics(result['sets'])}\n\n{levels}"


def _write(path: Path, document: Assembled) -> None:
    authors = number_by_first_appearance(pool.author for pool in document.authors)
    truth = {
        "authors": max(authors),
        "multi-author": int(max(authors) > 1),
        "changes": [int(left != right) for left, right in pairwise(authors)],
        "paragraph-authors": authors,
        "author-names": list(dict.fromkeys(pool.author for pool in document.authors)),
    }
    path.write_bytes("\n".join(document.units).encode())
    truth_path(path).write_bytes(json.dumps(truth).encode())
