"""Writing a PyTorch network as ONNX."""

import logging
import warnings
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic

Axes = Mapping[str, Mapping[int, str]]
"""The name of each array, with names for its axes of any length."""


def export_int8(
    network: torch.nn.Module, sample: tuple[torch.Tensor, ...], path: Path, inputs: Axes, outputs: Axes
) -> None:
    # The tracer warns of every branch in the backbone, and the quantiser advises a step that gains nothing.
    logging.disable(logging.WARNING)
    try:
        with TemporaryDirectory(dir=path.parent) as scratch, warnings.catch_warnings(action="ignore"):
            floats = Path(scratch, path.name)
            torch.onnx.export(
                network.eval(),
                sample,
                str(floats),
                input_names=list(inputs),
                output_names=list(outputs),
                dynamic_axes={**inputs, **outputs},
                opset_version=17,
                dynamo=False,
            )
            # Without VNNI, x86 adds two products in 16 bits: weights of 8 bits would overflow, and 7 cannot.
            quantize_dynamic(floats, path, weight_type=QuantType.QInt8, per_channel=True, reduce_range=True)
    finally:
        logging.disable(logging.NOTSET)
