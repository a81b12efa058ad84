"""How many threads a scorer may use."""

import os


def thread_limit() -> int | None:
    """OMP_NUM_THREADS, which batch workers set and ONNX Runtime would ignore."""
    threads = os.environ.get("OMP_NUM_THREADS", "")
    return (int(threads) or None) if threads.isdecimal() else None
