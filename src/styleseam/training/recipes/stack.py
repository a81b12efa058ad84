"""The recipe of the bundled benchmark models: trees and small networks over a frozen encoder."""

from dataclasses import asdict, replace
from pathlib import Path

from styleseam.datasets.sources import credits_of
from styleseam.errors import UsageError
from styleseam.models.folder import save_model
from styleseam.models.kinds.stack import FEATURES
from styleseam.models.manifest import Manifest, ScorerEntry
from styleseam.models.neural import public_name
from styleseam.models.neural.frozen import export_encoder
from styleseam.models.stack.encoder import Encoder
from styleseam.training.pan_data import load_training_data
from styleseam.training.request import TrainRequest
from styleseam.training.settings import apply_overrides, listed
from styleseam.training.stack.base import make_base
from styleseam.training.stack.level import train_level
from styleseam.training.stack.pool import load_pool
from styleseam.training.stack.settings import Settings

__all__ = ["Settings", "train"]

BACKBONE = "sentence-transformers/all-MiniLM-L6-v2"


def train(request: TrainRequest) -> None:
    settings = apply_overrides(Settings(), request.overrides)
    backbone, *others = request.backbones or [BACKBONE]
    if others:
        raise UsageError("bad-option", "--backbone: the stack recipe takes one backbone")
    folders = [Path(name).expanduser() for name in listed(settings.pool)] if settings.pool else []
    if folders:  # A model must not reveal local paths.
        settings = replace(settings, pool=",".join(folder.resolve().name for folder in folders))
        request = replace(request, overrides={**request.overrides, "pool": str(settings.pool)})
    data = load_training_data(request, documents=settings.documents)
    pool = load_pool(folders, [request.data]) if folders else {}

    def write(folder: Path) -> Manifest:
        (folder / "encoder").mkdir()
        export_encoder(backbone, settings.unit_tokens, folder / "encoder")
        encoder = Encoder(folder / "encoder")
        name = f"encoder-{encoder.digest[:8]}"
        (folder / "encoder").rename(folder / name)
        base = make_base(encoder, pool, [one for part in data.levels for one in part.train], settings)
        scorers = {}
        measures: dict[str, float] = {}
        for part in data.levels:
            (folder / part.level).mkdir()
            trained = train_level(part, encoder, base, settings, folder / part.level)
            saved = {"features": FEATURES, "encoder": f"../{name}", "blend": trained.blend}
            scorers[part.level] = ScorerEntry(folder=part.level, threshold=trained.threshold, settings=saved)
            measures |= {
                f"{part.level}, held-out macro F1, {key}": f1 for key, f1 in trained.held_out_f1.items()
            }
        manifest = data.manifest(
            kind="stack",
            scorers=scorers,
            seed=settings.seed,
            settings=asdict(settings),
            measures=measures,
            backbone=public_name(backbone),
        )
        made = manifest.provenance
        if pool:
            pooled = f"{made.data}; and first {sum(map(len, pool.values())):,} documents of the pool"
            made = replace(
                made, data=pooled, credits=tuple(dict.fromkeys((*credits_of(pool), *made.credits)))
            )
        return replace(manifest, provenance=made)

    save_model(request.output, write)
