"""A PAN 2024 entry: four fully fine-tuned encoders, of which each level keeps the most accurate."""

from dataclasses import dataclass
from typing import Literal

from styleseam.models.neural.pair import PairDesign, PairNetwork
from styleseam.models.neural.truncation import Truncation
from styleseam.training.loop_settings import LoopSettings
from styleseam.training.neural import train_networks
from styleseam.training.request import TrainRequest
from styleseam.training.settings import apply_overrides

BACKBONES = (
    "microsoft/deberta-base",
    "microsoft/deberta-v3-large",
    "albert/albert-large-v2",
    "FacebookAI/roberta-base",
)


@dataclass(frozen=True, kw_only=True)
class Settings(LoopSettings):
    epochs: int = 10
    learning_rate: float = 1e-5
    batch_size: int = 2
    batch_of: Literal["documents", "pieces"] = "pieces"
    optimizer: Literal["adam", "adamw"] = "adamw"
    weight_decay: float = 0.01
    dropout: float = 0.1
    truncation: Truncation = "each-side"


def train(request: TrainRequest) -> None:
    settings = apply_overrides(Settings(), request.overrides)

    def build(backbone: str) -> PairNetwork:
        shared = settings.of_network(backbone)
        return PairNetwork(PairDesign(**shared, truncation=settings.truncation, state="first", classes=2))

    train_networks(request, settings, kind="pair", build=build, backbones=BACKBONES)
