"""The scorer of the `stylometry` recipe. Importing it needs the `stylometry` extra."""

import threading
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from styleseam.features.stylometry.boundaries import measure_boundaries
from styleseam.features.stylometry.parsing import Parser, unpack
from styleseam.models.neural.backbones import Precision
from styleseam.models.neural.sentence_bert import SentenceBert
from styleseam.models.onnx_session import open_session
from styleseam.models.scorer import BoundaryScorer, Scores

CLASSIFIER = "classifier.onnx"
SCALING = "scaling.safetensors"
ROWS = 64
"""Boundaries classified at once: nearest neighbours holds each one's distance to all the training data."""

Table = NDArray[np.float32]


class Measurer:
    def __init__(self, backbone: str, precision: Precision) -> None:
        self._parser = Parser()
        self._embedder = SentenceBert(backbone, precision)

    def measure(self, documents: Sequence[Sequence[str]], mask: str) -> Iterator[dict[str, Any]]:
        """The features of each document, by name."""
        units = [unit for document in documents for unit in document]
        parses, vectors = self._parser.parse(units), self._embedder.encode(units)
        for start, end in pairwise(accumulate(map(len, documents), initial=0)):
            yield measure_boundaries([unpack(parse) for parse in parses[start:end]], vectors[start:end], mask)


def as_table(columns: dict[str, Any], names: Sequence[str]) -> Table:
    return np.array([columns[name] for name in names], dtype=np.float32).T


class Classifier:
    """A saved scaling and classifier."""

    def __init__(self, folder: Path) -> None:
        self._session = open_session(folder / CLASSIFIER)
        self._scaling = load_file(folder / SCALING)

    def predict(self, table: Table) -> Scores:
        scaled = (table - self._scaling["low"]) / self._scaling["range"]
        parts = [
            self._session.run(["probabilities"], {"X": scaled[start : start + ROWS]})[0][:, 1]
            for start in range(0, len(scaled), ROWS)
        ]
        return np.concatenate(parts, dtype=np.float64).clip(0, 1)


class StylometryScorer(BoundaryScorer):
    def __init__(self, folder: Path, settings: dict[str, Any]) -> None:
        self._classifier = Classifier(folder)
        self._measurer = Measurer(settings["backbone"], settings["precision"])
        self._mask, self._features = settings["mask"], settings["features"]
        self._lock = threading.Lock()  # spaCy's vocabulary and the tokenizer change as they are used.

    def score(self, units: Sequence[str]) -> Scores:
        with self._lock:
            (columns,) = self._measurer.measure([units], self._mask)
        return self._classifier.predict(as_table(columns, self._features))
