"""Exporting a pretrained network as the encoder of `stack` models."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch

from styleseam.models.neural import backbones
from styleseam.models.neural.export import export_int8
from styleseam.models.stack.encoder import LAYOUT, NETWORK, TOKENIZER

EARLY_LAYER = 2
"""The last layer holds the subject; this one still holds the wording."""


class UnitVectors(torch.nn.Module):
    def __init__(self, backbone: Any) -> None:
        super().__init__()
        self.backbone = backbone

    def forward(self, tokens: torch.Tensor) -> torch.Tensor:
        layers = self.backbone(input_ids=tokens, output_hidden_states=True).hidden_states
        last, early = layers[-1][0], layers[min(EARLY_LAYER, len(layers) - 1)][0]
        return torch.stack([last.mean(0), early.mean(0), early[1]])


def export_encoder(backbone: str, unit_tokens: int, folder: Path) -> None:
    tokenizer = backbones.load_tokenizer(backbone)
    network = backbones.load_backbone(backbone, use_safetensors=None, attn_implementation="eager")
    backbones.check_length(unit_tokens + 2, network, tokenizer)
    windower = backbones.windower_for(
        tokenizer, backbone, max_length=unit_tokens + 2, unit_tokens=unit_tokens
    )
    windower.tokenizer.save(str(folder / TOKENIZER), pretty=False)
    (folder / LAYOUT).write_bytes(json.dumps(asdict(windower.layout)).encode())
    sample = (torch.tensor([windower.alone("One unit.")]),)
    export_int8(UnitVectors(network), sample, folder / NETWORK, {"tokens": {1: "tokens"}}, {"vectors": {}})
