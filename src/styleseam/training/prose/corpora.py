"""From author corpora to the libraries that training draws on."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from styleseam.datasets.authors import Work
from styleseam.document import count_words
from styleseam.readers import ReadOptions, read_text

LEAST_WORK_WORDS = 150


def own_prose(works: Iterable[Work]) -> dict[str, list[Work]]:
    """The works by language, without what `detect` would leave out of them."""
    by_language = defaultdict(list)
    for work in works:
        units = read_text("\n".join(work.paragraphs), ReadOptions(unit="line", language=work.language)).units
        paragraphs = tuple(unit.own_text for unit in units if unit.excluded is None)
        if sum(map(count_words, paragraphs)) >= LEAST_WORK_WORDS:
            by_language[work.language].append(replace(work, paragraphs=paragraphs))
    return dict(sorted(by_language.items()))
