"""The training loop of every neural recipe.

The order of the examples follows from the seed and the epoch, and dropout from the seed and the step, so a
checkpoint needs no random state. Processes share each batch and sum their gradients, so that their number
does not change the method.
"""

import math
import sys
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from accelerate import Accelerator
from accelerate.utils import gather_object

from styleseam.errors import UsageError
from styleseam.evaluation.metrics import score
from styleseam.models.neural.network import BoundaryNetwork, Piece, passes
from styleseam.models.scorer import Scores
from styleseam.progress import track
from styleseam.training import checkpoints
from styleseam.training.loop_settings import LoopSettings
from styleseam.training.pan_data import LevelData, labels_of, tune_threshold

WARM_UP = 0.06
REPORTED = ("macro_f1", "weighted_f1", "accuracy", "precision", "recall")

Example = tuple[Piece, list[int]]
"""A piece, with the truth of each of its links."""


class Loop:
    """Trains one network on one level."""

    def __init__(
        self, network: BoundaryNetwork, data: LevelData, settings: LoopSettings, accelerator: Accelerator
    ) -> None:
        self.network = network.to(accelerator.device)
        self.data, self.settings, self.accelerator = data, settings, accelerator
        pieces = network.prepare([problem.units for problem in (*data.train, *data.held_out)])
        self.held_out = pieces[len(data.train) :]
        by_document = [
            [(piece, [max(problem.changes[left:right]) for left, right in piece.links]) for piece in own]
            for problem, own in zip(data.train, pieces, strict=False)
        ]
        self.examples = [example for own in by_document for example in own]
        self.items = (
            [own for own in by_document if own]
            if settings.batch_of == "documents"
            else [[example] for example in self.examples]
        )
        network.adapt([piece for piece, _ in self.examples])
        self.steps_per_epoch = math.ceil(len(self.items) / settings.batch_size)
        trained = {name: weight for name, weight in network.named_parameters() if weight.requires_grad}
        self.parameters = list(trained.values())
        self.weights = {name: weight.data for name, weight in trained.items()}
        self.best: checkpoints.Weights = {}
        self.progress = checkpoints.Progress()
        optimizer = torch.optim.AdamW if settings.optimizer == "adamw" else torch.optim.Adam
        self.optimizer = optimizer(self.parameters, weight_decay=settings.weight_decay, fused=True)

    def run(self, checkpoint: Path, *, resume: bool) -> dict[str, float]:
        """Leave the kept epoch's weights in the network, and give its measures."""
        if resume and checkpoint.exists():
            self.progress = checkpoints.restore(checkpoint, self.weights, self.best, self.optimizer)
            self._say(f"resuming after step {self.progress.step}")
        self.accelerator.wait_for_everyone()
        while not self._finished():
            self._train_epoch(checkpoint)
            self._close_epoch()
            self._save(checkpoint)
        for name, value in self.best.items():
            self.weights[name].copy_(value)
        kept = self._kept_epoch()
        return self.progress.epochs[kept] | {
            "epoch": kept + 1,
            "trained_parameters": sum(weight.numel() for weight in self.parameters),
            "share_cut": sum(piece.cut for piece, _ in self.examples) / len(self.examples),
        }

    def _kept_epoch(self) -> int:
        epochs, keep = self.progress.epochs, self.settings.keep
        return len(epochs) - 1 if keep == "last" else int(np.argmax([epoch[keep] for epoch in epochs]))

    def _finished(self) -> bool:
        done, patience = len(self.progress.epochs), self.settings.patience
        stalled = done > 0 and patience is not None and done - 1 - self._kept_epoch() >= patience
        return stalled or done == self.settings.epochs

    def _train_epoch(self, checkpoint: Path) -> None:
        epoch, size = len(self.progress.epochs), self.settings.batch_size
        order = np.random.default_rng([self.settings.seed, epoch]).permutation(len(self.items))
        steps = range(self.progress.step - epoch * self.steps_per_epoch, self.steps_per_epoch)
        title = f"{self.data.level}, epoch {epoch + 1} of {self.settings.epochs}"
        saved = time.monotonic()
        self.network.train()
        for step in track(steps, title) if self.accelerator.is_main_process else steps:
            chosen = order[step * size : (step + 1) * size]
            self._step([example for index in chosen for example in self.items[index]])
            if time.monotonic() - saved >= self.settings.checkpoint_seconds:
                self._save(checkpoint)
                saved = time.monotonic()

    def _step(self, batch: Sequence[Example]) -> None:
        accelerator, progress = self.accelerator, self.progress
        seeds = np.random.SeedSequence([self.settings.seed, progress.step, accelerator.process_index])
        torch.manual_seed(int(seeds.generate_state(1)[0]))
        boundaries = sum(len(truth) for _, truth in batch)
        own = batch[accelerator.process_index :: accelerator.num_processes]
        total = torch.zeros((), device=accelerator.device)
        for group in passes([piece.size for piece, _ in own], self.settings.pass_tokens):
            logits = self.network([own[index][0] for index in group])
            truth = logits.new_tensor([change for index in group for change in own[index][1]])
            loss = torch.nn.functional.binary_cross_entropy_with_logits(logits, truth, reduction="sum")
            accelerator.backward(loss / boundaries)
            total += loss.detach()
        if accelerator.num_processes > 1:
            total = self._sum_over_processes(total)
        progress.loss += total.item()
        if not math.isfinite(progress.loss):
            raise UsageError(
                "diverged", f"training diverged at step {progress.step + 1}; lower learning_rate"
            )
        self.optimizer.param_groups[0]["lr"] = self._learning_rate()
        self.optimizer.step()
        self.optimizer.zero_grad()
        progress.step += 1

    def _sum_over_processes(self, loss: torch.Tensor) -> torch.Tensor:
        """Sum the gradients and `loss`. Unlike under DistributedDataParallel, a process may be idle."""
        parts = [
            torch.zeros_like(weight) if weight.grad is None else weight.grad for weight in self.parameters
        ]
        flat = torch.cat([part.flatten() for part in (*parts, loss)])
        *gradients, total = self.accelerator.reduce(flat, "sum").split([*(part.numel() for part in parts), 1])
        for weight, gradient in zip(self.parameters, gradients, strict=True):
            weight.grad = gradient.view_as(weight)
        summed: torch.Tensor = total[0]
        return summed

    def _learning_rate(self) -> float:
        if self.settings.schedule == "constant":
            return self.settings.learning_rate
        done = (self.progress.step + 0.5) / (self.steps_per_epoch * self.settings.epochs)
        return self.settings.learning_rate * min(done / WARM_UP, (1 - done) / (1 - WARM_UP))

    def _close_epoch(self) -> None:
        truth, scores, progress = labels_of(self.data.held_out), self._score_held_out(), self.progress
        threshold = self.settings.threshold
        if threshold is None:
            threshold, _ = tune_threshold(truth, scores)
        measured = score(truth, scores >= threshold)
        loss = progress.loss / sum(len(changes) for _, changes in self.examples)
        progress.epochs.append(
            {"loss": loss, "threshold": threshold} | {key: measured[key] for key in REPORTED}
        )
        progress.loss = 0.0
        if self.settings.keep != "last" and self._kept_epoch() == len(progress.epochs) - 1:
            self.best = {name: value.to("cpu", copy=True) for name, value in self.weights.items()}
        figures = ", ".join(f"{key} {measured[key]:.3f}" for key in REPORTED)
        self._say(f"epoch {len(progress.epochs)}: loss {loss:.4f}; held out: {figures}")

    def _score_held_out(self) -> Scores:
        self.network.eval()
        own = range(self.accelerator.process_index, len(self.held_out), self.accelerator.num_processes)
        scored = [
            (index, self.network.score(self.held_out[index], len(self.data.held_out[index].changes)))
            for index in own
        ]
        gathered = dict(gather_object(scored))
        return np.concatenate([gathered[index] for index in range(len(self.held_out))])

    def _save(self, checkpoint: Path) -> None:
        if self.accelerator.is_main_process:
            checkpoints.save(checkpoint, self.progress, self.weights, self.best, self.optimizer)

    def _say(self, message: str) -> None:
        if self.accelerator.is_main_process:
            print(f"{self.data.level}, {message}", file=sys.stderr)
