"""Learning which differences follow the author and not the subject.

A direction is personal if works by different authors on the nearest subjects lie further apart along it
than one author's own works do.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import linalg, sparse

from styleseam.features.grams import FAMILIES, FAMILY_SHIFT
from styleseam.features.measured import Floats, Indices
from styleseam.features.space import GRAM_FLOOR, HABIT_FLOOR, LEVELS, Space, habit_sums
from styleseam.training.prose.library import Library

CHUNK_WORDS = 100
KNOWN_RATE, FREQUENT_RATE = 0.005, 0.1
"""Per 100 words."""
MAPPED = (600, 200, 600)
"""How many of each family's most frequent grams enter the linear map."""
BLOCK_SCALES = (1.0, 0.6, 1.0, 0.6)
"""The share of each family, then of the habits, in the map's input."""
DIMENSIONS = 128
NEIGHBOURS = 8


@dataclass(frozen=True)
class Chunks:
    """A library cut into runs of about 100 words, with counts of the grams that are not rare."""

    library: Library
    keys: NDArray[np.uint32]
    grams: sparse.csr_array
    habits: Floats
    hundreds: Floats
    work: Indices

    @classmethod
    def of(cls, library: Library) -> "Chunks":
        keys, totals = np.unique(np.concatenate([text.keys for text in library.texts]), return_counts=True)
        spread = np.zeros(len(keys), np.int64)
        for author in np.unique(library.authors):
            own = [library.texts[i].keys for i in np.flatnonzero(library.authors == author).tolist()]
            spread[np.searchsorted(keys, np.unique(np.concatenate(own), return_counts=True)[0])] += 1
        keys = keys[(totals >= KNOWN_RATE * library.words.sum() / 100) & (spread >= 3)]
        grams, habits, words = [], [], []
        for text in library.texts:
            middle = np.cumsum(text.words) - text.words / 2
            count = max(round(text.words.sum() / CHUNK_WORDS), 1)
            starts = np.unique((middle * count / text.words.sum()).astype(int), return_index=True)[1]
            owner = np.repeat(np.arange(len(starts)), np.add.reduceat(text.sizes, starts))
            distinct, inverse = np.unique(text.keys, return_inverse=True)
            columns = np.minimum(np.searchsorted(keys, distinct), len(keys) - 1)[inverse]
            known = keys[columns] == text.keys
            cells = (owner[known].astype(np.int32), columns[known].astype(np.int32))
            grams.append(
                sparse.csr_array((np.ones(known.sum(), np.float32), cells), (len(starts), len(keys)))
            )
            rare = owner[~known] * len(FAMILIES) + (text.keys[~known] >> FAMILY_SHIFT)
            by_family = np.bincount(rare, minlength=len(starts) * len(FAMILIES)).reshape(len(starts), -1)
            habits.append(habit_sums(text, starts, by_family))
            words.append(np.add.reduceat(text.words, starts))
        work = np.repeat(np.arange(len(words)), [len(counts) for counts in words])
        return cls(
            library, keys, sparse.vstack(grams, "csr"), np.vstack(habits), np.concatenate(words) / 100, work
        )


def fit_space(chunks: Chunks, wanted: NDArray[np.bool_], ridge: float) -> Space:
    """Learn from the `wanted` works alone."""
    rows = wanted[chunks.work]
    hundreds, work = chunks.hundreds[rows], chunks.work[rows]
    rates = sparse.diags_array(1 / hundreds) @ chunks.grams[rows]
    totals = hundreds @ rates
    usual = totals / hundreds.sum()
    # Row w of `means` averages the chunks of work w.
    share = hundreds / np.bincount(work, hundreds)[work]
    means = sparse.csr_array(
        (share.astype(np.float32), (work, np.arange(len(work)))), (len(wanted), len(work))
    )
    contrast = _contrast(chunks.library, wanted)

    rates.data = np.sqrt(rates.data + GRAM_FLOOR) - np.float32(np.sqrt(GRAM_FLOOR))
    by_work = means @ rates
    spread = (rates * rates).mean(0) - rates.mean(0) ** 2
    lasting = np.maximum((by_work * by_work).sum(0) / wanted.sum() - (by_work.sum(0) / wanted.sum()) ** 2, 0)
    gain = (by_work * (contrast @ by_work)).sum(0) / (spread + 1e-6)
    personal = np.clip(gain, 0, 0.3) * totals / (totals + 300) / (1 + 3 * lasting / (spread + 1e-6)) ** 2
    personal /= np.sqrt(spread + 0.005)

    habits = chunks.habits[rows] / hundreds[:, None]
    habits[:, :-LEVELS] = np.sqrt(habits[:, :-LEVELS] + HABIT_FLOOR)
    habit_scale = 1 / (habits.std(0) + 0.04)
    habits *= habit_scale
    family = chunks.keys >> FAMILY_SHIFT
    chosen = [np.argsort(-usual * (family == f), kind="stable")[:count] for f, count in enumerate(MAPPED)]
    chosen = [columns[family[columns] == f] for f, columns in enumerate(chosen)]
    blocks = [*(rates[:, columns].toarray() for columns in chosen), habits]
    scales = np.concatenate(
        [np.full(b.shape[1], s / np.sqrt(b.var(0).sum())) for b, s in zip(blocks, BLOCK_SCALES, strict=True)]
    ).astype(np.float32)
    corpus = chunks.library.corpora[work]
    joint = _personal_map(np.hstack(blocks) * scales, corpus, means, work, contrast, ridge) * scales[:, None]
    mapped = np.full(len(chunks.keys), -1, np.int32)
    count = sum(map(len, chosen))
    mapped[np.concatenate(chosen)] = np.arange(count)
    habit_gain = ((means @ habits) * (contrast @ (means @ habits))).sum(0)
    return Space(
        keys=chunks.keys,
        bands=(usual < FREQUENT_RATE).astype(np.uint8),
        personal=(personal / (personal.mean() + 1e-12)).astype(np.float32),
        mapped=mapped,
        gram_map=joint[:count],
        habit_map=joint[count:] * habit_scale[:, None],
        habit_only_map=_personal_map(habits, corpus, means, work, contrast, ridge / 20)
        * habit_scale[:, None],
        habit_weights=(np.clip(habit_gain, 0, 0.2) + 0.01).astype(np.float32),
    )


def _contrast(library: Library, wanted: NDArray[np.bool_]) -> sparse.csr_array:
    """C such that x'Cx is half the mean squared step to a neighbour's work, less that to one's own."""
    steps = np.zeros((len(wanted), len(wanted)), np.float32)
    total = 1e-9
    for work in np.flatnonzero(wanted).tolist():
        siblings, neighbours = library.siblings(work), library.neighbours(work)
        siblings, neighbours = siblings[wanted[siblings]], neighbours[wanted[neighbours]][:NEIGHBOURS]
        if len(siblings) and len(neighbours):
            weight = np.sqrt(min(library.words[work], 1500) / (len(siblings) + 1))
            steps[work, siblings] = weight / len(siblings)
            steps[work, neighbours] = -weight / len(neighbours)
            total += weight
    steps = (steps + steps.T) / (2 * total)
    return sparse.csr_array(steps - np.diag(steps.sum(1)))


def _personal_map(
    rows: Floats,
    corpus: Indices,
    means: sparse.csr_array,
    work: Indices,
    contrast: sparse.csr_array,
    ridge: float,
) -> Floats:
    """The most personal directions, against how much passages of about three chunks vary anyway."""
    rows = (
        rows
        - np.array(
            [rows[corpus == c].sum(0) / max((corpus == c).sum(), 1) for c in range(corpus.max() + 1)],
            np.float32,
        )[corpus]
    )
    by_work = means @ rows
    passages = by_work[work] + (rows - by_work[work]) * np.float32(0.5)
    noise = passages.T @ passages / len(rows)
    noise += np.eye(len(noise), dtype=np.float32) * (ridge * np.trace(noise) / len(noise))
    top = [max(len(noise) - DIMENSIONS, 0), len(noise) - 1]
    gains, directions = linalg.eigh(by_work.T @ (contrast @ by_work), noise, subset_by_index=top)
    return np.asarray(directions * np.sqrt(np.maximum(gains, 0)), np.float32)
