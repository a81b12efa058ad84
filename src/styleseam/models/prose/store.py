"""The weights of a `prose` model on disk: one safetensors file for each language, and one of networks."""

from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save

from styleseam.features.space import Space
from styleseam.models.prose.network import Network, Networks

NETWORKS = "networks.safetensors"
_HALVED = ("gram_map", "personal")


def save_space(folder: Path, language: str, space: Space) -> None:
    arrays = _arrays(space, "") | {name: getattr(space, name).astype(np.float16, "C") for name in _HALVED}
    (folder / f"{language}.safetensors").write_bytes(save(arrays))


def load_space(folder: Path, language: str) -> Space:
    arrays = load_file(folder / f"{language}.safetensors")
    for name in _HALVED:
        arrays[name] = arrays[name].astype(np.float32)
    return Space(**arrays)


def save_networks(folder: Path, networks: Sequence[Networks]) -> None:
    arrays: dict[str, NDArray[Any]] = {}
    for number, fold in enumerate(networks):
        for part, network in fold._asdict().items():
            arrays |= _arrays(network, f"{number}.{part}.")
    (folder / NETWORKS).write_bytes(save(arrays))


def load_networks(folder: Path) -> list[Networks]:
    arrays = load_file(folder / NETWORKS)

    def network(prefix: str) -> Network:
        return Network(*(arrays[prefix + field.name] for field in fields(Network)))

    numbers = sorted({name.split(".")[0] for name in arrays})
    return [Networks(*(network(f"{number}.{part}.") for part in Networks._fields)) for number in numbers]


def _arrays(value: Space | Network, prefix: str) -> dict[str, NDArray[Any]]:
    return {prefix + field.name: np.ascontiguousarray(getattr(value, field.name)) for field in fields(value)}
