"""ECNN, a comparison system of BF-LLMA-SCD. Its depth, width and optimiser are ours."""

from dataclasses import dataclass
from typing import Literal

from styleseam.models.neural.backbones import STAR
from styleseam.models.neural.edgeconv import EdgeConvDesign, EdgeConvNetwork
from styleseam.training.loop_settings import LoopSettings
from styleseam.training.neural import ARABERT, train_networks
from styleseam.training.request import TrainRequest
from styleseam.training.settings import apply_overrides, require


@dataclass(frozen=True, kw_only=True)
class Settings(LoopSettings):
    learning_rate: float = 1e-3
    batch_size: int = 32
    optimizer: Literal["adam", "adamw"] = "adamw"
    weight_decay: float = 0.01
    schedule: Literal["constant", "linear"] = "linear"
    dropout: float = 0.3
    depth: int = 3
    width: int = 256

    def __post_init__(self) -> None:
        super().__post_init__()
        require(self, "depth width", lambda value: value > 0, "above 0")


def train(request: TrainRequest) -> None:
    settings = apply_overrides(Settings(), request.overrides)

    def build(backbone: str) -> EdgeConvNetwork:
        own = EdgeConvDesign(**settings.of_network(backbone), depth=settings.depth, width=settings.width)
        return EdgeConvNetwork(own)

    train_networks(request, settings, kind="edgeconv", build=build, backbones=[STAR], arabic=ARABERT)
