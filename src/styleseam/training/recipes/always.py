"""A baseline: a change at every boundary."""

from styleseam.training.baselines import train_constant as train

__all__ = ["train"]
