"""Workers as processes of this machine. They talk to their parent in pickles, over pipes of their own."""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from typing import IO, Any

from styleseam.batch.job import Job, Task
from styleseam.batch.pool import ONE_THREAD, Crash, Pool, Reply
from styleseam.errors import StyleseamError

Process = subprocess.Popen[bytes]


@contextmanager
def local_pool(job: Job, size: int) -> Iterator["LocalPool"]:
    pool = LocalPool(job, size)
    try:
        yield pool
    finally:
        for process in list(pool.processes):
            pool.stop(process)


class LocalPool(Pool[Process]):
    def __init__(self, job: Job, size: int) -> None:
        super().__init__(job, size)
        self.processes: set[Process] = set()
        self._replies: SimpleQueue[tuple[Process, Reply]] = SimpleQueue()

    def start(self) -> None:
        process = subprocess.Popen(
            # -P: the current folder holds other people's files, and must not be searched for modules.
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | ONE_THREAD | {"PYTHONPATH": os.pathsep.join(sys.path)},
            process_group=0,  # Ctrl-C reaches the parent alone.
        )
        self.processes.add(process)
        threading.Thread(target=self._listen, args=[process], daemon=True).start()
        self.send(process, self.job)

    def send(self, worker: Process, task: Task | Job) -> None:
        assert worker.stdin
        with suppress(OSError):  # Its listener reports a dead worker.
            _write(worker.stdin, task)

    def receive(self) -> tuple[Process, Reply]:
        while True:
            process, reply = self._replies.get()
            if process in self.processes:
                return process, reply

    def stop(self, worker: Process) -> None:
        assert worker.stdin
        worker.kill()
        worker.wait()
        self.processes.remove(worker)
        with suppress(OSError):
            worker.stdin.close()

    def _listen(self, process: Process) -> None:
        assert process.stdout
        with process.stdout:
            for reply in _read(process.stdout):
                self._replies.put((process, reply))
        code = process.wait()
        cause = signal.strsignal(-code) if code < 0 else None
        self._replies.put((process, Crash(cause or f"exit code {code}")))


def _write(pipe: IO[bytes], message: object) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def _read(pipe: IO[bytes]) -> Iterator[Any]:
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            yield pickle.load(pipe)


def _serve() -> None:
    """Be a worker, until the parent closes the pipe or dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a library prints must not reach the pipe.
    messages: SimpleQueue[Any] = SimpleQueue()

    def listen() -> None:
        try:
            for message in _read(requests):
                messages.put(message)
        finally:
            os._exit(1)

    threading.Thread(target=listen, daemon=True).start()
    job: Job = messages.get()
    with suppress(BrokenPipeError):
        try:
            detector = job.detector()
        except StyleseamError as error:
            _write(replies, error)
        else:
            _write(replies, None)
            while True:
                _write(replies, job.work(detector, messages.get()))
    os._exit(1)


if __name__ == "__main__":
    _serve()
