"""Opening a network that is stored as ONNX."""

import os
from pathlib import Path
from typing import Any

import onnxruntime


def open_session(path: Path) -> Any:
    """It keeps to OMP_NUM_THREADS, which batch workers set and ONNX Runtime would ignore."""
    options, threads = onnxruntime.SessionOptions(), os.environ.get("OMP_NUM_THREADS", "")
    options.intra_op_num_threads = int(threads) if threads.isdecimal() else 0
    return onnxruntime.InferenceSession(path.read_bytes(), options, providers=["CPUExecutionProvider"])
