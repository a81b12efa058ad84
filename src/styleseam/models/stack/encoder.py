"""Vectors of units from a frozen int8 encoder."""

import hashlib
import json
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, lru_cache
from pathlib import Path
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from styleseam.features.unit_cache import measure_once
from styleseam.models.onnx_session import open_session
from styleseam.models.threads import thread_limit
from styleseam.models.windows import Layout, Windower

NETWORK = "network.onnx"
TOKENIZER = "tokenizer.json"
LAYOUT = "layout.json"
MOST_THREADS = 8
REMEMBERED = 4096
"""Grouping by author scores the same units again."""

Vectors = NDArray[np.float16]
"""(units, 3, width): the mean of the last layer, the mean of an early one, and its first token."""


class Encoder:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        layout = Layout(**json.loads((folder / LAYOUT).read_bytes()))
        self.windower = Windower((folder / TOKENIZER).read_text("utf-8"), layout)
        # A unit is too small to share among threads, so each thread takes units of its own.
        self._session = open_session(folder / NETWORK, threads=1)
        self._threads = thread_limit() or min(os.cpu_count() or 1, MOST_THREADS)
        self._remembered = lru_cache(REMEMBERED)(self._run)

    @cached_property
    def digest(self) -> str:
        files = ((self._folder / name).read_bytes() for name in (NETWORK, LAYOUT))
        return hashlib.sha256(b"".join(files)).hexdigest()

    def encode(self, units: Sequence[str]) -> Vectors:
        return _as_vectors(self._run_all(units))

    def encode_many(self, units: Sequence[str]) -> Vectors:
        """As `encode`, with progress and the cache on disk."""
        method = f"stack vectors {self.digest}"
        return _as_vectors(measure_once(units, self._run_all, method=method, description="encoding units"))

    def _run_all(self, units: Sequence[str]) -> list[bytes]:
        with ThreadPoolExecutor(self._threads) as threads:
            return list((threads.map if self._threads > 1 else map)(self._remembered, units))

    def _run(self, unit: str) -> bytes:
        # One unit a run: activations are quantised by their range, which a batch would share.
        (vectors,) = self._session.run(None, {"tokens": np.array([self.windower.alone(unit)], np.int64)})
        return bytes(vectors.astype(np.float16).tobytes())


_OPEN: WeakValueDictionary[Path, Encoder] = WeakValueDictionary()


def open_encoder(folder: Path) -> Encoder:
    """Scorers share an encoder. Its folder is named after its digest, so one path means one network."""
    folder = folder.resolve()
    return _OPEN.get(folder) or _OPEN.setdefault(folder, Encoder(folder))


def _as_vectors(rows: Sequence[bytes]) -> Vectors:
    return np.frombuffer(b"".join(rows), np.float16).reshape(len(rows), 3, -1)
