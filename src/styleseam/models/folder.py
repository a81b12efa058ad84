"""Finding, loading and saving model folders."""

import hashlib
import importlib
import os
import pkgutil
import threading
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from styleseam.errors import StyleseamError, UsageError
from styleseam.files import atomic_folder
from styleseam.models import kinds
from styleseam.models.card import CARD, render_card
from styleseam.models.manifest import ANY_LEVEL, MANIFEST, Manifest, ScorerEntry, damaged, read_manifest
from styleseam.models.scorer import Scorer

BUNDLED = Path(__file__).parent / "bundled"
DEFAULT_LEVEL = "medium"


class Model:
    """A checked model folder. Each scorer is loaded once, when it is first needed."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.manifest = read_manifest(folder)
        self._scorers: dict[str, Scorer] = {}
        self._lock = threading.Lock()
        if self.manifest.kind not in [module.name for module in pkgutil.iter_modules(kinds.__path__)]:
            raise damaged(folder, f"this styleseam knows no kind of model called {self.manifest.kind!r}")
        for name, expected in self.manifest.files.items():
            try:
                if _checksum(folder / name) != expected:
                    raise damaged(folder, f"{name} has changed since the model was saved")
            except OSError as error:
                raise damaged(folder, f"cannot read {name}: {error.strerror}") from error

    def entry(self, level: str | None = None) -> ScorerEntry:
        return self.manifest.scorers[self._key(level)]

    def scorer(self, level: str | None = None) -> Scorer:
        key = self._key(level)
        with self._lock:
            if key not in self._scorers:
                self._scorers[key] = self._load(self.manifest.scorers[key])
            return self._scorers[key]

    def _key(self, level: str | None) -> str:
        scorers = self.manifest.scorers
        if len(scorers) == 1:
            return next(iter(scorers))
        for key in (level or DEFAULT_LEVEL, ANY_LEVEL):
            if key in scorers:
                return key
        raise UsageError(
            "unknown-level",
            f"{self.manifest.name} has no scorer for {level or DEFAULT_LEVEL}; it has {', '.join(scorers)}",
        )

    def _load(self, entry: ScorerEntry) -> Scorer:
        kind = importlib.import_module(f"{kinds.__name__}.{self.manifest.kind}")
        try:
            scorer: Scorer = kind.load(self.folder / entry.folder, entry.settings)
        except StyleseamError:
            raise
        except Exception as error:  # Each weights library has exceptions of its own.
            raise damaged(self.folder, " ".join(f"{type(error).__name__}: {error}".split())) from error
        return scorer


def bundled_names() -> list[str]:
    return sorted(path.parent.name for path in BUNDLED.glob(f"*/{MANIFEST}"))


def load_model(model: str | os.PathLike[str]) -> Model:
    """Open a bundled model by name, or a model folder. Nothing is ever downloaded for an unknown name."""
    if isinstance(model, str) and model in bundled_names():
        return Model(BUNDLED / model)
    if not isinstance(model, str | os.PathLike) or not Path(model).is_dir():
        raise UsageError(
            "unknown-model",
            f"{model}: neither a model folder nor a bundled model ({', '.join(bundled_names())})",
        )
    return Model(Path(model))


def check_replaceable(output: Path) -> None:
    """Refuse an output that holds anything but a model, since saving replaces the whole folder."""
    if output.exists() and not (output / MANIFEST).is_file() and (output.is_file() or any(output.iterdir())):
        raise UsageError("output-exists", f"{output}: exists and is not a model folder; choose another -o")


def save_model(output: Path, write: Callable[[Path], Manifest]) -> None:
    """Have `write` put weights in an empty folder and describe them; add the manifest and card."""
    check_replaceable(output)
    with atomic_folder(output) as draft:
        manifest = write(draft)
        weights = sorted(path for path in draft.rglob("*") if path.is_file() and path != draft / CARD)
        files = {path.relative_to(draft).as_posix(): _checksum(path) for path in weights}
        manifest = replace(manifest, files=manifest.files | files)
        (draft / MANIFEST).write_bytes(manifest.to_json().encode())
        (draft / CARD).write_bytes(render_card(manifest).encode())


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
