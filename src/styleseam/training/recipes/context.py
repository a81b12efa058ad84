"""Our own recipe: encode a window of many units once, and score every boundary in it."""

from dataclasses import dataclass
from typing import Literal

from styleseam.models.kinds import context
from styleseam.models.neural.context import ContextDesign, ContextNetwork
from styleseam.training.loop_settings import LoopSettings
from styleseam.training.neural import train_networks
from styleseam.training.request import TrainRequest
from styleseam.training.settings import apply_overrides, require

BACKBONE = "distilbert/distilroberta-base"


@dataclass(frozen=True, kw_only=True)
class Settings(LoopSettings):
    epochs: int = 1
    learning_rate: float = 1e-4
    batch_size: int = 4
    max_length: int = 384
    optimizer: Literal["adam", "adamw"] = "adamw"
    weight_decay: float = 0.01
    dropout: float = 0.1
    schedule: Literal["constant", "linear"] = "linear"
    threshold: float | None = None
    unit_tokens: int = 120

    def __post_init__(self) -> None:
        super().__post_init__()
        require(self, "unit_tokens", lambda value: value > 0, "above 0")


def train(request: TrainRequest) -> None:
    settings = apply_overrides(Settings(), request.overrides)

    def build(backbone: str) -> ContextNetwork:
        return ContextNetwork(
            ContextDesign(**settings.of_network(backbone), unit_tokens=settings.unit_tokens)
        )

    train_networks(
        request, settings, kind="context", build=build, backbones=[BACKBONE], exported=context.load
    )
