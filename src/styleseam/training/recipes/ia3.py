"""Team hellojie, PAN 2025: IA3 vectors on a decoder that is frozen in 4 bits."""

from dataclasses import dataclass
from typing import Literal

from styleseam.models.neural.adapters import AdapterDesign
from styleseam.models.neural.pair import PairDesign, PairNetwork
from styleseam.models.neural.truncation import Truncation
from styleseam.training.loop_settings import Keep, LoopSettings
from styleseam.training.neural import train_networks
from styleseam.training.request import TrainRequest
from styleseam.training.settings import apply_overrides, listed

BACKBONE = "meta-llama/Meta-Llama-3-8B"


@dataclass(frozen=True, kw_only=True)
class Settings(LoopSettings):
    epochs: int = 3
    learning_rate: float = 3e-4
    batch_size: int = 8
    batch_of: Literal["documents", "pieces"] = "pieces"
    optimizer: Literal["adam", "adamw"] = "adamw"
    weight_decay: float = 0.01
    keep: Keep = "weighted_f1"
    patience: int | None = 1
    truncation: Truncation = "each-side"
    targets: str = "q_proj,v_proj,down_proj"
    feedforward: str = "down_proj"
    double_quantisation: bool = True
    merge: bool = False
    clean: bool = True


def train(request: TrainRequest) -> None:
    settings = apply_overrides(Settings(), request.overrides)
    targets = listed(settings.targets)
    adapter = AdapterDesign(
        method="ia3",
        targets=targets,
        feedforward=[name for name in listed(settings.feedforward) if name in targets],
        double_quantisation=settings.double_quantisation,
        merge=settings.merge,
    )

    def build(backbone: str) -> PairNetwork:
        shared = settings.of_network(backbone)
        return PairNetwork(
            PairDesign(
                **shared,
                truncation=settings.truncation,
                clean=settings.clean,
                state="last",
                classes=2,
                adapter=adapter,
            )
        )

    train_networks(request, settings, kind="pair", build=build, backbones=[BACKBONE])
