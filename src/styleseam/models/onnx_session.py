"""Opening a network that is stored as ONNX."""

import os
from pathlib import Path
from typing import Any

import onnxruntime


def thread_limit() -> int | None:
    """OMP_NUM_THREADS, which batch workers set and ONNX Runtime would ignore."""
    threads = os.environ.get("OMP_NUM_THREADS", "")
    return (int(threads) or None) if threads.isdecimal() else None


def open_session(path: Path, *, threads: int | None = None) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads or thread_limit() or 0
    return onnxruntime.InferenceSession(
        path.read_bytes(),
        options,
        providers=["CPUExecutionProvider"],
        disabled_optimizers=[
            "SkipLayerNormFusion"
        ],  # On a CPU it is slower than the two steps that it joins.
    )
