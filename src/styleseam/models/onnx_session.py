"""Opening a network that is stored as ONNX."""

from pathlib import Path
from typing import Any

import onnxruntime

from styleseam.models.threads import thread_limit


def open_session(path: Path, *, threads: int | None = None) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads or thread_limit() or 0
    return onnxruntime.InferenceSession(
        path.read_bytes(),
        options,
        providers=["CPUExecutionProvider"],
        # On a CPU this fusion is slower than the two steps that it joins.
        disabled_optimizers=["SkipLayerNormFusion"],
    )
