"""BF-LLMA-SCD: "Boundary-Focused Large Language Model Adaptation for Style Change Detection"."""

from dataclasses import dataclass

from styleseam.models.neural.adapters import AdapterDesign
from styleseam.models.neural.pair import PairDesign, PairNetwork
from styleseam.models.neural.truncation import Truncation
from styleseam.training.loop_settings import LoopSettings
from styleseam.training.neural import train_networks
from styleseam.training.request import TrainRequest
from styleseam.training.settings import apply_overrides, listed, require

BACKBONE = "meta-llama/Llama-3.2-1B"


@dataclass(frozen=True, kw_only=True)
class Settings(LoopSettings):
    truncation: Truncation = "boundary"
    targets: str = "q_proj,v_proj"
    rank: int = 8
    alpha: int = 32
    lora_dropout: float = 0.1
    double_quantisation: bool = False
    merge: bool = True

    def __post_init__(self) -> None:
        super().__post_init__()
        require(self, "rank alpha", lambda value: value > 0, "above 0")
        require(self, "lora_dropout", lambda value: value < 1, "below 1")


def train(request: TrainRequest) -> None:
    settings = apply_overrides(Settings(), request.overrides)
    adapter = AdapterDesign(
        method="lora",
        targets=listed(settings.targets),
        double_quantisation=settings.double_quantisation,
        merge=settings.merge,
        rank=settings.rank,
        alpha=settings.alpha,
        dropout=settings.lora_dropout,
    )

    def build(backbone: str) -> PairNetwork:
        shared = settings.of_network(backbone)
        return PairNetwork(
            PairDesign(**shared, truncation=settings.truncation, state="last", classes=1, adapter=adapter)
        )

    train_networks(request, settings, kind="pair", build=build, backbones=[BACKBONE])
