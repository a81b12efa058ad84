"""Workers as Ray actors. They are sent all that they need, and open none of the driver's files."""

import os
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import ray
from ray.exceptions import RayError

from styleseam.batch.job import Job, Outcome, Task
from styleseam.batch.pool import Crash, Pool, Reply
from styleseam.errors import StyleseamError
from styleseam.models.folder import bundled_names, load_model
from styleseam.models.manifest import MANIFEST


@dataclass(frozen=True)
class Parcel:
    """A job with the files that it names, by paths relative to wherever they are unpacked."""

    job: Job
    release: str
    files: dict[str, bytes]

    @classmethod
    def of(cls, job: Job) -> "Parcel":
        files = {
            f"ignore/{n}{Path(path).suffix}": Path(path).read_bytes() for n, path in enumerate(job.ignore)
        }
        packed = replace(job, ignore=tuple(files))
        if job.model not in bundled_names():
            model = load_model(job.model)
            folder = model.folder.resolve()
            # A model may share weights that lie beside its folder.
            paths = [Path(os.path.normpath(folder / name)) for name in (MANIFEST, *model.manifest.files)]
            top = os.path.commonpath([folder, *paths])
            files |= {f"model/{path.relative_to(top).as_posix()}": path.read_bytes() for path in paths}
            packed = replace(packed, model=f"model/{folder.relative_to(top).as_posix()}")
        return cls(packed, job.release(), files)

    def unpack(self, folder: Path) -> Job:
        for name, data in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        model = str(folder / self.job.model) if self.job.model.startswith("model/") else self.job.model
        return replace(self.job, model=model, ignore=tuple(str(folder / name) for name in self.job.ignore))


class Analyst:
    def load(self, parcel: Parcel) -> StyleseamError | None:
        try:
            with tempfile.TemporaryDirectory(prefix="styleseam-") as folder:
                self._job = parcel.unpack(Path(folder))
                self._detector = self._job.detector()
                release = self._job.release()
        except StyleseamError as error:
            return error
        if release != parcel.release:
            message = f"a Ray worker has styleseam {release}, and this machine has {parcel.release}"
            return StyleseamError("version-mismatch", message)
        return None

    def work(self, task: Task) -> Outcome:
        return self._job.work(self._detector, task)


class RayPool(Pool[Any]):
    def __init__(self, job: Job, size: int | None) -> None:
        super().__init__(job, size or max(1, int(ray.cluster_resources().get("CPU", 1))))
        self._actor: Any = ray.remote(num_cpus=1)(Analyst)
        self._parcel = ray.put(Parcel.of(job))
        self._awaited: dict[Any, Any] = {}

    def start(self) -> None:
        worker = self._actor.remote()
        self._awaited[worker.load.remote(self._parcel)] = worker

    def send(self, worker: Any, task: Task) -> None:
        self._awaited[worker.work.remote(task)] = worker

    def receive(self) -> tuple[Any, Reply]:
        (reply,), _ = ray.wait(list(self._awaited))
        worker = self._awaited.pop(reply)
        try:
            return worker, ray.get(reply)
        except RayError as error:
            return worker, Crash(str(error).strip().splitlines()[-1][:200])

    def stop(self, worker: Any) -> None:
        ray.kill(worker)
