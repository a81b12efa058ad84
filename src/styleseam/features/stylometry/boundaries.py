"""The table of features: one row for each boundary of a document."""

from collections import Counter
from collections.abc import Sequence, Set
from itertools import chain, pairwise

import numpy as np

from styleseam.features.stylometry import wan
from styleseam.features.stylometry.embedding import Column, measure_vectors
from styleseam.features.stylometry.parsing import Parse
from styleseam.features.stylometry.style import measure_unit, variance
from styleseam.features.stylometry.word_lists import DISCOURSE_MARKERS

WINDOWS = (2, 3)
"""Units on each side of a boundary."""


class _Unit:
    def __init__(self, parse: Parse, mask: str) -> None:
        tokens = parse.tokens
        graph = wan.build(tokens, mask)
        starts = [place for place, token in enumerate(tokens) if token.starts_sentence] or [0]
        self.sentence_lengths = [end - start for start, end in pairwise([*starts, len(tokens)])]
        self.transitions = list(pairwise(token.tag for token in tokens))
        self.centralities = wan.centralities(graph)
        self.entities = parse.entities
        self.lemmas = {token.lemma for token in tokens if not token.stop and not token.punctuation}
        self.subjects = {token.lemma for token in tokens if token.dependency.startswith("nsubj")}
        self.markers = DISCOURSE_MARKERS.intersection(token.text for token in tokens)
        self.values = measure_unit(tokens) | wan.shape(graph)
        self.values |= {
            "tag_entropy": _tag_entropy([self]),
            "entities": len(self.entities),
            "opens_with_marker": any(token.text in DISCOURSE_MARKERS for token in tokens[:1]),
            "opens_with_pronoun": any(token.pos == "PRON" for token in tokens[:1]),
        }


def measure_boundaries(parses: Sequence[Parse], vectors: Column, mask: str) -> dict[str, Column]:
    """Each feature by name. What is measured in one unit comes for both units, and as their difference."""
    units = [_Unit(parse, mask) for parse in parses]
    columns = measure_vectors(vectors)
    rows = [_compare(units, right) for right in range(1, len(units))]
    columns |= zip(rows[0], np.array([list(row.values()) for row in rows]).T, strict=True)
    values = np.array([list(unit.values.values()) for unit in units]).T
    for name, own, gap in zip(units[0].values, values, np.abs(np.diff(values)), strict=True):
        columns |= {f"left_{name}": own[:-1], f"right_{name}": own[1:], f"difference_{name}": gap}
    return columns


def _compare(units: Sequence[_Unit], place: int) -> dict[str, float]:
    left, right = units[place - 1], units[place]
    row = {
        f"{name}_similarity": wan.similarity(left.centralities[name], right.centralities[name])
        for name in wan.CENTRALITIES
    }
    row |= {
        "entity_overlap": _jaccard(left.entities, right.entities),
        "lemma_overlap": _jaccard(left.lemmas, right.lemmas),
        "discourse_marker_overlap": _jaccard(left.markers, right.markers),
        "subject_continuity": _jaccard(left.subjects, right.subjects),
    }
    for size in WINDOWS:
        before, after = units[max(0, place - size) : place], units[place : place + size]
        lengths = [length for unit in (*before, *after) for length in unit.sentence_lengths]
        lemmas = [set().union(*(unit.lemmas for unit in side)) for side in (before, after)]
        row[f"tag_entropy_drift_{size}"] = _tag_entropy(after) - _tag_entropy(before)
        row[f"sentence_length_variance_{size}"] = variance(lengths)
        row[f"lemma_overlap_{size}"] = _jaccard(*lemmas)
    return row


def _tag_entropy(units: Sequence[_Unit]) -> float:
    return wan.entropy(Counter(chain.from_iterable(unit.transitions for unit in units)).values())


def _jaccard(left: Set[str], right: Set[str]) -> float:
    return len(left & right) / max(1, len(left | right))
