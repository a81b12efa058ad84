"""A transformer that reads two neighbouring units together."""

import unicodedata
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import Any, Literal

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from styleseam.models.neural import adapters, backbones, public_name
from styleseam.models.neural.network import BoundaryNetwork, Piece
from styleseam.models.neural.truncation import MARKERS, Truncation, truncate

HEAD = "head.safetensors"
_STRAY = {"Cc", "Cf", "Co", "Cn", "Cs", "So"}


@dataclass(frozen=True, kw_only=True)
class PairDesign:
    backbone: str
    max_length: int
    layers: int | None
    precision: backbones.Precision
    truncation: Truncation
    state: Literal["first", "last"]
    """The token whose state the head reads."""
    classes: Literal[1, 2]
    hidden: int | None = None
    dropout: float = 0.0
    clean: bool = False
    adapter: adapters.AdapterDesign | None = None
    """Without one, the whole backbone is trained and saved."""


def clean(unit: str) -> str:
    """Drop control and invisible characters and pictographs, and make all white space one space."""
    kept = (char for char in unit if char.isspace() or unicodedata.category(char) not in _STRAY)
    return " ".join("".join(kept).split())


class PairNetwork(BoundaryNetwork):
    def __init__(self, design: PairDesign, saved: Path | None = None) -> None:
        super().__init__(design.precision)
        self.design = design
        source = str(saved) if saved and not design.adapter else design.backbone
        self._tokenizer = backbones.load_tokenizer(source)
        self._start, self._separator = backbones.markers(self._tokenizer, source)
        if design.adapter:
            frozen = adapters.load_quantised(source, design.adapter, design.layers, design.precision)
            self.backbone = (
                adapters.restore(frozen, design.adapter, saved)
                if saved
                else adapters.attach(frozen, design.adapter)
            )
        else:
            # Some of the papers' encoders are published in PyTorch's own format alone.
            safetensors = True if saved else None
            self.backbone = backbones.load_backbone(source, layers=design.layers, use_safetensors=safetensors)
        backbones.check_length(design.max_length, self.backbone, self._tokenizer)
        width = self.backbone.config.hidden_size
        inner = [nn.Linear(width, design.hidden), nn.ReLU()] if design.hidden else []
        last = nn.Linear(design.hidden or width, design.classes)
        self.head = nn.Sequential(nn.Dropout(design.dropout), *inner, last)
        if saved:
            self.head.load_state_dict(load_file(saved / HEAD))

    @classmethod
    def load(cls, folder: Path, settings: dict[str, Any]) -> "PairNetwork":
        adapter = settings["adapter"] and adapters.AdapterDesign(**settings["adapter"])
        return cls(replace(PairDesign(**settings), adapter=adapter), folder)

    def save(self, folder: Path) -> dict[str, Any]:
        save_file(self.head.state_dict(), folder / HEAD)
        if self.design.adapter:
            adapters.save(self.backbone, folder)
            return asdict(self.design)
        with backbones.quietly():
            self.backbone.save_pretrained(folder)
            self._tokenizer.save_pretrained(folder)
        return asdict(self.design) | {"backbone": public_name(self.design.backbone)}

    def prepare(self, documents: Sequence[Sequence[str]]) -> list[list[Piece]]:
        return [self._pairs(units) for units in documents]

    def _pairs(self, units: Sequence[str]) -> list[Piece]:
        design = self.design
        texts = [clean(unit) if design.clean else unit for unit in units]
        tokens = backbones.tokenize(self._tokenizer, texts)
        pieces = []
        for link in pairwise(index for index, text in enumerate(texts) if text or not design.clean):
            whole = [tokens[index] for index in link]
            left, right = truncate(whole[0], whole[1], design.max_length, design.truncation)
            cut = [left, right] != whole
            pieces.append(Piece((left, right), len(left) + len(right) + MARKERS, [link], cut))
        return pieces

    def logits(self, pieces: Sequence[Piece]) -> Tensor:
        pairs, device = [piece.inputs for piece in pieces], self.device
        rows = [[self._start, *left, self._separator, *right, self._separator] for left, right in pairs]
        inputs = backbones.as_batch(rows, self._tokenizer, device)
        if getattr(self.backbone.config, "type_vocab_size", 0) > 1:
            sides = [[0] * (len(left) + 2) + [1] * (len(right) + 1) for left, right in pairs]
            inputs["token_type_ids"] = backbones.pad(sides, 0, device)
        states = self.backbone(**inputs).last_hidden_state
        places = [len(row) - 1 if self.design.state == "last" else 0 for row in rows]
        with torch.autocast(device.type, enabled=False):
            output: Tensor = self.head(states[range(len(rows)), places].float())
        # Cross-entropy over two classes is binary cross-entropy on the difference of their logits.
        return output[:, 1] - output[:, 0] if self.design.classes == 2 else output[:, 0]
