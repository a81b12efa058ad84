"""A baseline: a change at no boundary."""

from styleseam.training.baselines import train_constant as train

__all__ = ["train"]
