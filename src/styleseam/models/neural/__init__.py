"""The PyTorch networks behind the neural kinds of model. Its modules need the `train` extra."""

from pathlib import Path


def public_name(backbone: str) -> str:
    """A backbone's name with no local path in it."""
    return Path(backbone).name if Path(backbone).is_absolute() else backbone
