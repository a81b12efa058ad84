"""The settings of the `stack` recipe."""

from dataclasses import dataclass

from styleseam.training.settings import require


@dataclass(frozen=True, kw_only=True)
class Settings:
    pool: str | None = None
    """Benchmark folders, with commas between them, from which the networks learn first."""
    pool_epochs: int = 8
    epochs: int = 2
    learning_rate: float = 1e-3
    """Twice this on the pool."""
    networks: int = 3
    trees: int = 600
    unit_tokens: int = 96
    documents: int | None = None
    seed: int = 42

    def __post_init__(self) -> None:
        positive = "pool_epochs epochs learning_rate networks trees unit_tokens"
        require(self, positive, lambda value: value > 0, "above 0")
        require(self, "seed", lambda value: value < 2**31, f"below {2**31}")
