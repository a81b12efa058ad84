"""Choosing the address, and running the server on it."""

import errno
import ipaddress
import logging
import os
import socket
from dataclasses import dataclass

import uvicorn

from styleseam.errors import StyleseamError, UsageError
from styleseam.models.folder import Model
from styleseam.web.app import create_app
from styleseam.web.capacity import Limits


@dataclass(frozen=True)
class Address:
    """Where to listen, and who may ask there."""

    family: socket.AddressFamily
    ip: str
    port: int
    hosts: frozenset[str] | None
    token: str | None


def choose_address(host: str, port: int, token: str) -> Address:
    """Apply the rule that only loopback may go without a token. Nothing listens yet."""
    token = token.strip()
    if not (token.isascii() and token.isprintable()):
        raise UsageError("bad-token", "STYLESEAM_TOKEN must be printable ASCII, since it travels in a header")
    try:
        # IPv4 first: where `localhost` has both, programs that know only 127.0.0.1 get through too.
        family, _, _, _, found = min(socket.getaddrinfo(host.strip("[]"), port), key=lambda info: info[0])
    except (OSError, ValueError):
        raise UsageError("bad-option", f"--host {host}: not an address or a known name") from None
    ip = str(found[0])
    loopback = ipaddress.ip_address(ip).is_loopback
    if not loopback and not token:
        raise UsageError(
            "token-required",
            f"--host {host} is open to other machines: set STYLESEAM_TOKEN to a long secret first",
        )
    return Address(
        family, ip, port, frozenset({"localhost", host.lower()}) if loopback else None, token or None
    )


def listen(address: Address) -> socket.socket:
    try:
        listener = socket.create_server((address.ip, address.port), family=address.family)
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        if error.errno == errno.EADDRINUSE:
            cause = "the port is in use; choose another with --port"
        raise StyleseamError(
            "cannot-listen", f"cannot listen on {address.ip}, port {address.port}: {cause}"
        ) from None
    # Connections inherit this. Without it, each small answer waits for a delayed acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket) -> str:
    ip, port = listener.getsockname()[:2]
    return f"http://[{ip}]:{port}/" if ":" in ip else f"http://{ip}:{port}/"


def create_server(model: Model, address: Address, limits: Limits) -> uvicorn.Server:
    """A server that logs no request, since a query string or a broken form can hold a user's text."""
    logging.getLogger("python_multipart").setLevel(logging.CRITICAL)
    app = create_app(model, hosts=address.hosts, token=address.token, limits=limits)
    return uvicorn.Server(
        uvicorn.Config(
            app,
            log_config=None,
            log_level="critical",
            access_log=False,
            server_header=False,
            lifespan="off",
            ws="none",
        )
    )
