"""The state of an unfinished run, kept beside its output as safetensors."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file

from styleseam.errors import ModelError, OutputError, UsageError
from styleseam.files import writing

FORMAT = 1

Weights = dict[str, torch.Tensor]


@dataclass
class Progress:
    step: int = 0
    loss: float = 0.0
    """Summed over the boundaries of this epoch so far."""
    epochs: list[dict[str, float]] = field(default_factory=list)
    """The held-out measures of each finished epoch."""


def checkpoint_folder(output: Path, run: str, *, resume: bool) -> Path:
    """Where the checkpoints of `run` go. `run` is a digest of all that decides the weights."""
    output = output.resolve()
    folder = output.with_name(f"{output.name}.styleseam-checkpoints")
    found = {path.parent.name for path in folder.glob("*/*.safetensors")}
    if resume and found and run not in found:
        raise UsageError(
            "cannot-resume",
            f"{folder}: these checkpoints come from another recipe, backbone, settings or data; "
            "repeat the first command, or leave out --resume to start afresh",
        )
    with writing(output):
        (folder / run).mkdir(parents=True, exist_ok=True)
    return folder / run


def save(
    path: Path, progress: Progress, weights: Weights, best: Weights, optimizer: torch.optim.Optimizer
) -> None:
    tensors = {f"weights/{name}": value for name, value in weights.items()}
    tensors |= {f"best/{name}": value for name, value in best.items()}
    for index, state in optimizer.state_dict()["state"].items():
        tensors |= {f"optimizer/{index}/{name}": value for name, value in state.items()}
    draft = path.with_suffix(".partial")
    try:
        save_file(tensors, draft, {"format": str(FORMAT), "progress": json.dumps(asdict(progress))})
        draft.replace(path)
    except (SafetensorError, OSError) as error:
        raise OutputError("cannot-write", f"{path}: cannot write: {error}") from error


def restore(path: Path, weights: Weights, best: Weights, optimizer: torch.optim.Optimizer) -> Progress:
    """Fill `weights`, `best` and `optimizer` in place."""
    moments: dict[int, Weights] = {}
    try:
        with safe_open(path, "pt") as file:
            header = file.metadata() or {}
        if header["format"] != str(FORMAT):
            raise ValueError(f"it has format {header['format']}, and this styleseam reads {FORMAT}")
        for key, value in load_file(path).items():
            part, name = key.split("/", 1)
            if part == "weights":
                weights[name].copy_(value)
            elif part == "best":
                best[name] = value.clone()
            else:
                index, name = name.split("/")
                moments.setdefault(int(index), {})[name] = value.clone()
        optimizer.load_state_dict(optimizer.state_dict() | {"state": moments})
        return Progress(**json.loads(header["progress"]))
    except (SafetensorError, OSError, KeyError, ValueError, RuntimeError) as error:
        raise ModelError(
            "cannot-resume", f"{path}: not a usable checkpoint ({error}); leave out --resume to start afresh"
        ) from error
