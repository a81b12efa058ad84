"""LoRA and IA3 adapters on a backbone that is frozen in 4 bits."""

import logging
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import torch
from peft import IA3Config, LoraConfig, get_peft_model, get_peft_model_state_dict, set_peft_model_state_dict
from safetensors.torch import load_file, save_file
from transformers import BitsAndBytesConfig

from styleseam.errors import UsageError
from styleseam.models.neural import backbones

WEIGHTS = "adapter.safetensors"


@dataclass(frozen=True, kw_only=True)
class AdapterDesign:
    method: Literal["lora", "ia3"]
    targets: list[str]
    double_quantisation: bool
    merge: bool = False
    """Whether a saved adapter is merged into the backbone for scoring."""
    rank: int = 0
    alpha: int = 0
    dropout: float = 0.0
    feedforward: list[str] | None = None
    """The targets whose input IA3 scales, and not their output."""


def import_bitsandbytes() -> Any:
    """On some CPUs, a plain import downloads a compiled kernel and runs it, or warns that it could not."""
    logger, kernels = logging.getLogger("bitsandbytes.backends.cpu.ops"), sys.modules.get("kernels")
    sys.modules["kernels"] = None  # type: ignore[assignment]
    logger.disabled = True
    try:
        import bitsandbytes
    finally:
        logger.disabled = False
        del sys.modules["kernels"]
        if kernels:
            sys.modules["kernels"] = kernels
    return bitsandbytes


def load_quantised(backbone: str, design: AdapterDesign, layers: int | None, precision: str) -> Any:
    """The backbone in NF4, in blocks of 64. What stays unquantised is float32, which IA3 needs."""
    bitsandbytes = import_bitsandbytes()
    quantisation = BitsAndBytesConfig(  # type: ignore[no-untyped-call]
        load_in_4bit=True,
        bnb_4bit_quant_type="nf4",
        bnb_4bit_use_double_quant=design.double_quantisation,
        bnb_4bit_compute_dtype=getattr(torch, precision),
    )
    network = backbones.load_backbone(
        backbone, layers=layers, quantization_config=quantisation, device_map={"": backbones.best_device()}
    )
    names = set()
    for name, module in network.named_modules():
        if isinstance(module, bitsandbytes.nn.Linear4bit):
            names.add(name.rpartition(".")[2])
            # Else the first evaluation on such a CPU repacks the weights, which then neither train nor merge.
            module.support_avx512bf16_for_cpu = False
    if absent := [target for target in design.targets if target not in names]:
        raise UsageError(
            "bad-option",
            f"{backbone} has no layer called {absent[0]!r}; choose with --set targets=A,B "
            f"among {', '.join(sorted(names))}",
        )
    return network


def attach(network: Any, design: AdapterDesign) -> Any:
    """Freeze `network` and give it a new adapter."""
    if design.method == "ia3":
        ia3 = IA3Config(target_modules=design.targets, feedforward_modules=design.feedforward)
        return get_peft_model(network, ia3)
    lora = LoraConfig(
        target_modules=design.targets, r=design.rank, lora_alpha=design.alpha, lora_dropout=design.dropout
    )
    return get_peft_model(network, lora)


def save(adapted: Any, folder: Path) -> None:
    save_file(_weights(adapted), folder / WEIGHTS)


def restore(network: Any, design: AdapterDesign, folder: Path) -> Any:
    """Put a saved adapter on the quantised `network`.

    Merging goes into dequantised weights: rounding the sum to 4 bits again would lose most of the adapter.
    """
    if design.merge:
        with backbones.quietly():
            network = network.dequantize()
        network.is_loaded_in_4bit = False  # Left behind by transformers, and heeded by PEFT.
    adapted, weights = attach(network, design), load_file(folder / WEIGHTS)
    if weights.keys() != _weights(adapted).keys():
        raise ValueError("the adapter does not fit its backbone")
    set_peft_model_state_dict(adapted, weights)
    return adapted.merge_and_unload() if design.merge else adapted


def _weights(adapted: Any) -> dict[str, torch.Tensor]:
    return dict(get_peft_model_state_dict(adapted, save_embedding_layers=False))
