"""Who wrote what, once a document is known to hold a second author."""

from collections.abc import Callable, Iterator

import numpy as np

from styleseam.decision.survey import NEAR_WORDS, Survey
from styleseam.features.layout import ESSAY_WORDS
from styleseam.models.scorer import Scan, Scores, Study, Units

MOST_AUTHORS = 5
LEAST_WORDS = 250
"""Less than this is not searched for a further passage."""
NEW_AUTHOR = (0.5, -2.0)
"""The log-odds above which a passage is by nobody met so far: for a short passage, and for a long one."""
NEW_AUTHOR_IN_BOOK = (1.5, -0.5)
PASSAGE_WORDS = (200, 500)
SAME_CUT_WORDS = 80

Significant = Callable[[Scan], bool]


def label_authors(study: Study, found: Survey, significant: Significant) -> Units:
    """A label for each unit. There are at least two."""
    if found.wide:
        groups = np.split(np.arange(len(study.words)), _cuts(study, found, significant))
        authors = _merge(study, groups, NEW_AUTHOR_IN_BOOK, [])
    else:
        passage, rest = _best_split(study, found.near[0])
        rest_groups, passage_groups = (list(_split(study, part, significant)) for part in (rest, passage))
        # The two sides of the finding itself stay apart, whatever a plain comparison says of them.
        first = [rest_groups.pop(0), passage_groups.pop(0)]
        authors = _merge(study, rest_groups + passage_groups, NEW_AUTHOR, first)
    labels = np.zeros(len(study.words), np.int64)
    for label, units in enumerate(authors):
        labels[units] = label
    return labels


def sample(study: Study, units: Units, near: Units, words: float) -> Units:
    """Those of `units` that lie closest to `near`, up to about `words` words."""
    closest = units[np.argsort(np.abs(units - np.median(near)), kind="stable")]
    return np.sort(closest[: max(np.searchsorted(np.cumsum(study.words[closest]), words), 1)])


def _best_split(study: Study, scan: Scan) -> tuple[Units, Units]:
    """The passage that is expected to give the fewest words to the wrong author, and the rest."""
    position = np.append(0, np.cumsum(study.words[scan.units]))
    start, end = position[scan.passages].T
    shared = np.maximum(np.minimum.outer(end, end) - np.maximum.outer(start, start), 0)
    wrong = np.add.outer(end - start, end - start) - 2 * shared
    risk = np.minimum(wrong, position[-1] - wrong) @ np.exp(scan.odds - scan.strength)
    first, last = scan.passages[risk.argmin()]
    return scan.units[first:last], np.delete(scan.units, slice(first, last))


def _split(study: Study, units: Units, significant: Significant) -> Iterator[Units]:
    """Take out passages for as long as they stand out. What remains comes first."""
    if len(units) > 1 and study.words[units].sum() >= LEAST_WORDS and significant(scan := study.scan(units)):
        for part in reversed(_best_split(study, scan)):
            yield from _split(study, part, significant)
    else:
        yield units


def _cuts(study: Study, found: Survey, significant: Significant) -> list[int]:
    """The edges of the passages that stand out. Near scans place an edge better, so they go first."""
    position = np.append(0, np.cumsum(study.words))
    strongest = max([*found.near, *found.wide], key=lambda scan: scan.strength)
    cuts: list[int] = []
    for scans in (found.near, found.wide):
        for scan in sorted(scans, key=lambda scan: -scan.strength):
            if scan is strongest or significant(scan):
                apart = SAME_CUT_WORDS * max(study.words[scan.units].sum() / NEAR_WORDS, 1)
                labels = np.zeros(len(scan.units), np.int64)
                groups = (
                    group for part in _best_split(study, scan) for group in _split(study, part, significant)
                )
                for label, group in enumerate(groups):
                    labels[group - scan.units[0]] = label
                edges = scan.units[1:][np.diff(labels) != 0].tolist()
                cuts += [edge for edge in edges if (np.abs(position[cuts] - position[edge]) >= apart).all()]
    return sorted(cuts)


def _merge(
    study: Study, groups: list[Units], new_author: tuple[float, float], authors: list[Units]
) -> list[Units]:
    """Give each group, longest first, to the author it is most like, or to a new one."""
    strangest: tuple[float, Units] | None = None
    for group in sorted(groups, key=lambda group: -study.words[group].sum()):
        odds: Scores = np.array([_other_author(study, author, group) for author in authors])
        needed = np.interp(study.words[group].sum(), PASSAGE_WORDS, new_author)
        if not authors or (odds.min() > needed and len(authors) < MOST_AUTHORS):
            authors.append(group)
            continue
        if strangest is None or odds.min() > strangest[0]:
            strangest = (odds.min(), group)
        authors[odds.argmin()] = np.union1d(authors[odds.argmin()], group)
    if len(authors) == 1 and strangest:
        return [np.setdiff1d(authors[0], strangest[1]), strangest[1]]
    return authors


def _other_author(study: Study, author: Units, group: Units) -> float:
    group = sample(study, group, group, ESSAY_WORDS / 2)
    author = sample(study, author, group, ESSAY_WORDS - study.words[group].sum())
    return study.compare(author, group).other_author
