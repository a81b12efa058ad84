"""BERT on pairs of units, a comparison system of BF-LLMA-SCD."""

from dataclasses import dataclass

from styleseam.models.neural.pair import PairDesign, PairNetwork
from styleseam.models.neural.truncation import Truncation
from styleseam.training.loop_settings import LoopSettings
from styleseam.training.neural import ARABERT, train_networks
from styleseam.training.request import TrainRequest
from styleseam.training.settings import apply_overrides

BACKBONE = "google-bert/bert-base-cased"


@dataclass(frozen=True, kw_only=True)
class Settings(LoopSettings):
    truncation: Truncation = "boundary"
    hidden: int = 128


def train(request: TrainRequest) -> None:
    settings = apply_overrides(Settings(), request.overrides)

    def build(backbone: str) -> PairNetwork:
        shared = settings.of_network(backbone)
        return PairNetwork(
            PairDesign(
                **shared, truncation=settings.truncation, state="first", classes=1, hidden=settings.hidden
            )
        )

    train_networks(request, settings, kind="pair", build=build, backbones=[BACKBONE], arabic=ARABERT)
