"""Word adjacency networks (WANs): which token follows which in a unit."""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from styleseam.features.stylometry.parsing import Token

MASKS = tuple(f"{number:04b}" for number in range(16))
CENTRALITIES = ("degree", "closeness", "eigenvector")
SHAPE = ("average_degree", "clustering", "density", "assortativity", "degree_entropy")

Matrix = NDArray[np.float64]


class Graph(NamedTuple):
    nodes: list[str]
    weights: Matrix
    """How often the column's node follows the row's."""


def build(tokens: Sequence[Token], mask: str) -> Graph:
    """The bits of `mask`: drop punctuation, drop stop words, lemmatise, add the transitions of Penn tags."""
    no_punctuation, no_stop_words, lemmatise, tags = (bit == "1" for bit in mask)
    kept = [t for t in tokens if not (no_punctuation and t.punctuation) and not (no_stop_words and t.stop)]
    paths = [[token.lemma if lemmatise else token.text for token in kept]]
    if tags:
        paths.append([f"TAG {token.tag}" for token in kept])
    nodes = list(dict.fromkeys(node for path in paths for node in path))
    places = {node: place for place, node in enumerate(nodes)}
    weights = np.zeros((len(nodes), len(nodes)))
    for path in paths:
        for source, target in pairwise(path):
            if source != target:
                weights[places[source], places[target]] += 1
    return Graph(nodes, weights)


def shape(graph: Graph) -> dict[str, float]:
    """Degrees count edges in and out. Clustering and assortativity ignore direction and weight."""
    size = len(graph.nodes)
    if size < 2:
        return dict.fromkeys(SHAPE, 0.0)
    edges = graph.weights > 0
    linked = (edges | edges.T).astype(np.float64)
    degrees, neighbours = edges.sum(0) + edges.sum(1), linked.sum(0)
    closed = (linked @ linked * linked).sum(0) / np.maximum(neighbours * (neighbours - 1), 1)
    centred = neighbours - neighbours @ neighbours / max(1, neighbours.sum())
    variance = neighbours @ centred**2
    values = (
        degrees.sum() / size,
        closed.sum() / size,
        edges.sum() / (size * (size - 1)),
        centred @ linked @ centred / variance if variance > 1e-9 else 0.0,
        entropy(Counter(degrees.tolist()).values()),
    )
    return dict(zip(SHAPE, values, strict=True))


def centralities(graph: Graph) -> dict[str, dict[str, float]]:
    """Each of `CENTRALITIES`, by node."""
    size = len(graph.nodes)
    if size < 2:
        return {name: dict.fromkeys(graph.nodes, 1.0) for name in CENTRALITIES}
    edges = graph.weights > 0
    values = ((edges.sum(0) + edges.sum(1)) / (size - 1), _closeness(edges), _eigenvector(graph.weights))
    return {
        name: dict(zip(graph.nodes, value.tolist(), strict=True))
        for name, value in zip(CENTRALITIES, values, strict=True)
    }


def _closeness(edges: NDArray[np.bool_]) -> Matrix:
    """By inward distance, scaled by the share of nodes that reach a node (Wasserman and Faust)."""
    distances = np.where(edges, 1.0, np.inf)
    np.fill_diagonal(distances, 0)
    for via in range(len(edges)):
        np.minimum(distances, distances[:, via, None] + distances[via], out=distances)
    finite = distances < np.inf
    closeness: Matrix = (finite.sum(0) - 1) ** 2 / np.maximum(distances.sum(0, where=finite), 1)
    return closeness / (len(edges) - 1)


def _eigenvector(weights: Matrix) -> Matrix:
    """Ignoring direction, since a sentence with no repeated word has no cycle and so no such centrality."""
    values, vectors = np.linalg.eigh(weights + weights.T)
    # The words and the tags are two components, which may share the largest eigenvalue.
    leading = vectors[:, values > values[-1] - 1e-9]
    vector: Matrix = leading @ leading.sum(0)
    return vector / math.sqrt(vector @ vector)


def similarity(left: Mapping[Any, float], right: Mapping[Any, float]) -> float:
    """The cosine of two vectors whose entries are matched by name."""
    norms = math.hypot(*left.values()) * math.hypot(*right.values())
    return sum(value * right.get(key, 0.0) for key, value in left.items()) / norms if norms else 0.0


def entropy(counts: Collection[int]) -> float:
    total = sum(counts)
    return math.log2(total) - sum(count * math.log2(count) for count in counts) / total if total else 0.0
