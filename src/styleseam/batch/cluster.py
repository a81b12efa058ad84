"""Connecting to a Ray cluster, or starting one that keeps to this machine."""

import json
import logging
import os
import secrets
import signal
import site
import socket
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, chdir, contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from styleseam.batch.job import Job
from styleseam.batch.pool import ONE_THREAD, Pool
from styleseam.errors import StyleseamError, UsageError
from styleseam.extras import needs_extra

LOCAL = "local"

_ALWAYS = {
    "RAY_USAGE_STATS_ENABLED": "0",
    # Under `uv run`, Ray would upload the current folder, documents and all.
    "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",
}
# Despite its name this holds on every system. Without it, Ray finds its own address by connecting a
# socket to a public one, and listens on that. It is read when Ray is imported.
_LOOPBACK = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
_HOME = ("HOME", "USERPROFILE")
_OBJECT_STORE_BYTES = 500_000_000
_CONNECT_SECONDS = 10


@contextmanager
def ray_pool(job: Job, address: str, size: int | None) -> Iterator[Pool[Any]]:
    """`size` workers, or one for each of the cluster's processors."""
    with connected(address, size):
        from styleseam.batch.actors import RayPool

        yield RayPool(job, size)


@contextmanager
def connected(address: str, size: int | None) -> Iterator[None]:
    worker_variables = ONE_THREAD.copy()
    with ExitStack() as stack:
        empty = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="styleseam-")))
        options: dict[str, Any] = {}
        if address == LOCAL:
            worker_variables |= {name: os.environ[name] for name in _HOME if name in os.environ}
            stack.enter_context(_variables(_ALWAYS | _LOOPBACK | _private_home(empty)))
            options = {
                "num_cpus": size,
                "num_gpus": 0,
                "resources": {"TPU": 0},  # Ray asks a cloud's metadata service about any TPU that it finds.
                "include_dashboard": False,
                "object_store_memory": _OBJECT_STORE_BYTES,
            }
        else:
            stack.enter_context(_variables(_ALWAYS | (_LOOPBACK if _is_loopback(address) else {})))
        with needs_extra("ray", "--ray"):
            import ray
        if address not in (LOCAL, "auto"):
            _check_reachable(address)
        stack.callback(ray.shutdown)
        on_terminate = signal.getsignal(signal.SIGTERM)
        try:
            # Ray's workers import modules from the folder that it starts in.
            with chdir(empty):
                ray.init(
                    address,
                    logging_level=logging.CRITICAL,
                    log_to_driver=False,
                    runtime_env={"env_vars": worker_variables},
                    **options,
                )
        except Exception as error:  # Ray raises bare exceptions too.
            raise _unreachable(address, " ".join(str(error).split())[:300]) from error
        signal.signal(signal.SIGTERM, on_terminate)
        yield


def _private_home(folder: Path) -> dict[str, str]:
    """The variables that give Ray's own processes a home of their own, and a password.

    Even with usage statistics off, Ray asks the metadata services of three clouds where it is running,
    unless a cluster configuration in the home folder says so.
    """
    (folder / "ray_bootstrap_config.yaml").write_text(json.dumps({"provider": {"type": LOCAL}}))
    return dict.fromkeys(_HOME, str(folder)) | {
        "PYTHONUSERBASE": site.getuserbase(),
        "RAY_AUTH_MODE": "token",
        "RAY_AUTH_TOKEN": secrets.token_hex(32),
    }


@contextmanager
def _variables(variables: dict[str, str]) -> Iterator[None]:
    before = {name: os.environ[name] for name in variables if name in os.environ}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name in variables:
            os.environ.pop(name, None)
        os.environ.update(before)


def _host_and_port(address: str) -> tuple[str, int]:
    try:
        parts = urlsplit(address if address.startswith("ray://") else f"//{address}")
        if parts.hostname and parts.port:
            return parts.hostname, parts.port
    except ValueError:
        pass
    raise UsageError("bad-option", f"--ray {address}: write local, auto, HOST:PORT or ray://HOST:PORT")


def _is_loopback(address: str) -> bool:
    return address != "auto" and _host_and_port(address)[0] in ("localhost", "127.0.0.1", "::1")


def _check_reachable(address: str) -> None:
    """Ray itself would go on trying a wrong address for minutes."""
    try:
        socket.create_connection(_host_and_port(address), _CONNECT_SECONDS).close()
    except OSError as error:
        raise _unreachable(address, error.strerror or str(error)) from error


def _unreachable(address: str, cause: str) -> StyleseamError:
    return StyleseamError("no-cluster", f"--ray {address}: cannot reach a Ray cluster: {cause}")
