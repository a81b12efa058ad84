"""The settings that every neural recipe has. A recipe's own class gives them its paper's values."""

from dataclasses import dataclass
from typing import Any, Literal

from styleseam.training.settings import require

Keep = Literal["last", "macro_f1", "weighted_f1", "accuracy"]


@dataclass(frozen=True, kw_only=True)
class LoopSettings:
    epochs: int = 5
    learning_rate: float = 2e-5
    batch_size: int = 1
    """For all processes together."""
    batch_of: Literal["documents", "pieces"] = "documents"
    max_length: int = 512
    seed: int = 42
    optimizer: Literal["adam", "adamw"] = "adam"
    weight_decay: float = 0.0
    dropout: float = 0.0
    schedule: Literal["constant", "linear"] = "constant"
    keep: Keep = "last"
    """Which epoch's weights are saved: the last, or the best by this measure on the held-out part."""
    patience: int | None = None
    """Stop after this many epochs that are no better by `keep`."""
    threshold: float | None = 0.5
    """None tunes it on the held-out part."""
    documents: int | None = None
    layers: int | None = None
    precision: Literal["float32", "bfloat16"] = "float32"
    pass_tokens: int = 4096
    """A larger batch goes through the network in several passes, whose gradients are summed."""
    checkpoint_seconds: float = 300.0

    def __post_init__(self) -> None:
        positive = "epochs learning_rate batch_size patience layers pass_tokens"
        require(self, positive, lambda value: value > 0, "above 0")
        require(self, "max_length", lambda value: value >= 5, "5 or more")
        require(self, "threshold", lambda value: value <= 1, "from 0 to 1")
        require(self, "seed", lambda value: value < 2**32, f"below {2**32}")
        require(self, "dropout", lambda value: value < 1, "below 1")

    def of_network(self, backbone: str) -> dict[str, Any]:
        """The fields that the design of every network has."""
        shared = {key: getattr(self, key) for key in ("max_length", "layers", "precision", "dropout")}
        return {"backbone": backbone, **shared}
