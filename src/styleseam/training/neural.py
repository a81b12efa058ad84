"""From a request to a model folder, for every neural recipe."""

import hashlib
import shutil
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np
import torch
from accelerate import Accelerator

from styleseam.evaluation.metrics import score
from styleseam.files import writing
from styleseam.models.folder import save_model
from styleseam.models.manifest import Manifest, ScorerEntry
from styleseam.models.neural import public_name
from styleseam.models.neural.network import BoundaryNetwork
from styleseam.models.scorer import BoundaryScorer
from styleseam.training.checkpoints import checkpoint_folder
from styleseam.training.loop import Loop
from styleseam.training.loop_settings import LoopSettings
from styleseam.training.pan_data import LevelData, TrainingData, labels_of, load_training_data
from styleseam.training.request import TrainRequest

ARABERT = "aubmindlab/bert-base-arabertv02"


def train_networks(
    request: TrainRequest,
    settings: LoopSettings,
    *,
    kind: str,
    build: Callable[[str], BoundaryNetwork],
    backbones: Sequence[str],
    arabic: str | None = None,
    exported: Callable[[Path, dict[str, Any]], BoundaryScorer] | None = None,
) -> None:
    """Train each backbone on each level, and save for each level the one with the best held-out accuracy.

    `backbones` are the paper's, and `arabic` the one that it uses for Arabic text. Where saving changes
    the weights, `exported` loads them, so that the card can say what that cost.
    """
    data = load_training_data(request, documents=settings.documents)
    backbones = request.backbones or ([arabic] if arabic and _is_arabic(data) else backbones)
    accelerator = Accelerator(cpu=not torch.cuda.is_available())

    def fresh(backbone: str) -> BoundaryNetwork:
        torch.manual_seed(settings.seed)
        return build(backbone)

    # A backbone that cannot be had is named now, not after hours spent on the others.
    for backbone in backbones[1:]:
        fresh(backbone)
    network: BoundaryNetwork | None = fresh(backbones[0])
    folder = checkpoint_folder(request.output, _digest(data, settings, backbones), resume=request.resume)
    scorers: dict[str, ScorerEntry] = {}
    kept: dict[str, dict[str, float | str]] = {}
    for part in data.levels:
        best = -1.0
        for number, backbone in enumerate(backbones):
            network = network or fresh(backbone)
            checkpoint = folder / f"{part.level}-{number}.safetensors"
            measures = Loop(network, part, settings, accelerator).run(checkpoint, resume=request.resume)
            if measures["accuracy"] > best and accelerator.is_main_process:
                best = measures["accuracy"]
                saved = _stage(network, folder / part.level)
                threshold = measures.pop("threshold")
                if exported:
                    scorer = exported(folder / part.level, saved)
                    measures["macro_f1 as exported"] = _held_out_f1(scorer, threshold, part)
                scorers[part.level] = ScorerEntry(folder=part.level, threshold=threshold, settings=saved)
                kept[part.level] = {"backbone": public_name(backbone), **measures}
            network = None

    def write(draft: Path) -> Manifest:
        for level in scorers:
            shutil.move(folder / level, draft / level)
        return data.manifest(
            kind=kind,
            scorers=scorers,
            seed=settings.seed,
            settings=asdict(settings),
            measures={f"{level}, {key}": value for level in kept for key, value in kept[level].items()},
            backbone=", ".join(dict.fromkeys(str(measures["backbone"]) for measures in kept.values())),
        )

    if accelerator.is_main_process:
        save_model(request.output, write)
        shutil.rmtree(folder.parent, ignore_errors=True)
    accelerator.wait_for_everyone()


def _stage(network: BoundaryNetwork, folder: Path) -> dict[str, Any]:
    """Save a finished level beside the checkpoints, so that its memory is free for the next."""
    with writing(folder):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        return network.eval().save(folder)


def _held_out_f1(scorer: BoundaryScorer, threshold: float, part: LevelData) -> float:
    scores = np.concatenate([scorer.score(problem.units) for problem in part.held_out])
    return score(labels_of(part.held_out), scores >= threshold)["macro_f1"]


def _is_arabic(data: TrainingData) -> bool:
    letters = [char for problem in data.levels[0].train[:20] for char in problem.units[0] if char.isalpha()]
    return sum("\u0600" <= letter <= "\u06ff" for letter in letters) > len(letters) / 2


def _digest(data: TrainingData, settings: LoopSettings, backbones: Sequence[str]) -> str:
    """Of all that decides the weights. A run that ran out of memory may resume with smaller passes."""
    decisive = replace(settings, checkpoint_seconds=0.0, pass_tokens=1)
    digest = hashlib.sha256(ascii((data.request.recipe, asdict(decisive), list(backbones))).encode())
    for part in data.levels:
        for problem in (*part.train, *part.held_out):
            digest.update(ascii((part.level, problem.units, problem.changes)).encode())
    return digest.hexdigest()[:16]
