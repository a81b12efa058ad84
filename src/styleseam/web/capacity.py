"""How much the server takes on, and how it turns the rest away."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import TypeVar

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.types import Message

from styleseam.readers import MAX_FILE_BYTES
from styleseam.web.refusals import Refusal

T = TypeVar("T")

_ENVELOPE_BYTES = 100_000
"""Room for the options and the multipart framing around a file of the largest size."""


@dataclass(frozen=True)
class Limits:
    file_bytes: int = MAX_FILE_BYTES
    held_bytes: int = 5 * MAX_FILE_BYTES
    """Of all the bodies in memory at once."""
    requests: int = 32
    """Arriving, waiting or at work."""
    workers: int = 2
    silence_seconds: float = 60


class Capacity:
    """Used from the event loop alone, so the counts need no lock."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self._requests = self._held = 0
        self._workers = asyncio.Semaphore(limits.workers)

    @asynccontextmanager
    async def admit(self, request: Request) -> AsyncIterator[Request]:
        """Hold a place for `request`, and give it back with a body that is cut off at the limits."""
        received = 0

        async def receive() -> Message:
            nonlocal received
            try:
                async with asyncio.timeout(self.limits.silence_seconds):
                    message = await request.receive()
            except TimeoutError:
                raise Refusal(408, "timeout", "the request's body stopped arriving") from None
            size = len(message.get("body", b""))
            received += size
            self._held += size
            self._check(received, full=self._held > self.limits.held_bytes)
            return message

        declared = int(request.headers.get("content-length", 0))
        self._check(declared, full=self._requests >= self.limits.requests)
        self._requests += 1
        try:
            yield Request(request.scope, receive)
        finally:
            self._requests -= 1
            self._held -= received

    async def work(self, request: Request, job: Callable[[], T]) -> T:
        """Do `job` in a thread when its turn comes, unless the client has left by then."""
        async with self._workers:
            if await request.is_disconnected():
                raise ClientDisconnect
            return await run_in_threadpool(job)

    def _check(self, size: int, *, full: bool) -> None:
        if size > self.limits.file_bytes + _ENVELOPE_BYTES:
            raise Refusal(
                413, "too-large", f"the request is over the limit of {self.limits.file_bytes / 1e6:g} MB"
            )
        if full:
            raise Refusal(503, "busy", "the server is busy; try again shortly", headers={"Retry-After": "2"})
