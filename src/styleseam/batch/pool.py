"""Sharing documents out among workers that may die."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from styleseam.batch.inputs import Input
from styleseam.batch.job import Job, Outcome, Task
from styleseam.errors import StyleseamError

ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS"), "1"
)
ATTEMPTS = 2
"""A worker may be killed through no fault of its document, so each document gets a second one."""

_FAILED_STARTS_ALLOWED = 3

Worker = TypeVar("Worker")


@dataclass(frozen=True)
class Crash:
    cause: str


Reply = Outcome | Crash | StyleseamError | None
"""A worker first replies None once it has loaded the model, or the error that kept it from doing so."""


@dataclass(frozen=True)
class _Attempt:
    item: Input
    task: Task
    number: int = 1


class Pool(ABC, Generic[Worker]):
    """Workers that each hold one document at a time, so that a crash points at its document."""

    def __init__(self, job: Job, size: int) -> None:
        self.job = job
        self.size = size

    @abstractmethod
    def start(self) -> None:
        """Ask for one more worker, without waiting for it."""

    @abstractmethod
    def send(self, worker: Worker, task: Task) -> None: ...

    @abstractmethod
    def receive(self) -> tuple[Worker, Reply]:
        """Wait for the next reply of any worker that has not been stopped."""

    @abstractmethod
    def stop(self, worker: Worker) -> None: ...

    def results(self, items: Iterator[Input], total: int) -> Iterator[tuple[Input, Outcome]]:
        """Give the outcome of each of the `total` items as it finishes."""
        for _ in range(min(self.size, total)):
            self.start()
        busy: dict[Worker, _Attempt] = {}
        again: list[_Attempt] = []
        failed_starts = 0
        while total:
            worker, reply = self.receive()
            attempt = busy.pop(worker, None)
            if isinstance(reply, StyleseamError):
                raise reply
            if isinstance(reply, Crash):
                self.stop(worker)
                failed_starts += attempt is None
                if failed_starts > _FAILED_STARTS_ALLOWED:
                    raise StyleseamError("no-workers", f"the workers do not start: {reply.cause}")
                self.start()
                if attempt and attempt.number < ATTEMPTS:
                    again.append(replace(attempt, number=attempt.number + 1))
                elif attempt:
                    message = f"{attempt.task.source}: it crashed its worker twice ({reply.cause})"
                    total -= 1
                    yield attempt.item, self.job.fail(attempt.task.source, "crashed", message)
                continue
            failed_starts = 0
            if attempt and reply:
                total -= 1
                yield attempt.item, reply
            while not again and (item := next(items, None)):
                try:
                    again.append(_Attempt(item, item.load()))
                except StyleseamError as error:
                    total -= 1
                    yield item, self.job.fail(item.source, error.code, error.message)
            if again:
                busy[worker] = again.pop()
                self.send(worker, busy[worker].task)
            else:
                self.stop(worker)
