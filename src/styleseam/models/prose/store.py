"""The weights of a `prose` model on disk: one safetensors file for each language, and one of networks."""

from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save

from styleseam.features.space import Space
from styleseam.models.prose.network import Network

NETWORKS = "networks.safetensors"
_PARTS = ("full", "style")


def save_space(folder: Path, language: str, space: Space) -> None:
    (folder / f"{language}.safetensors").write_bytes(save(_arrays(space, "")))


def load_space(folder: Path, language: str) -> Space:
    return Space(**load_file(folder / f"{language}.safetensors"))


def save_networks(folder: Path, networks: Sequence[tuple[Network, Network]]) -> None:
    arrays: dict[str, NDArray[Any]] = {}
    for number, pair in enumerate(networks):
        for part, network in zip(_PARTS, pair, strict=True):
            arrays |= _arrays(network, f"{number}.{part}.")
    (folder / NETWORKS).write_bytes(save(arrays))


def load_networks(folder: Path) -> list[tuple[Network, Network]]:
    arrays = load_file(folder / NETWORKS)

    def network(prefix: str) -> Network:
        return Network(*(arrays[prefix + field.name] for field in fields(Network)))

    numbers = sorted({name.split(".")[0] for name in arrays})
    return [(network(f"{number}.full."), network(f"{number}.style.")) for number in numbers]


def _arrays(value: Space | Network, prefix: str) -> dict[str, NDArray[Any]]:
    return {prefix + field.name: np.ascontiguousarray(getattr(value, field.name)) for field in fields(value)}
