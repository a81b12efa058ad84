"""Copy model folders into the package, where `stack` models share their encoder.

python -m scripts.bundle MODEL [MODEL ...]
"""

import shutil
import sys
from dataclasses import replace
from pathlib import Path

from styleseam.models.card import CARD, render_card
from styleseam.models.folder import BUNDLED, Model, load_model
from styleseam.models.manifest import MANIFEST

SHARED = """## The encoder

The bundled models share their encoder, which lies beside this folder as `{name}`: a copy of this model
needs it too. After rebuilding, `python -m scripts.bundle {model}` puts both in place."""


def bundle(source: Path, package: Path = BUNDLED):
    manifest = load_model(source).manifest
    folder = package / manifest.name
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(source, folder)
    for encoder in folder.glob("encoder-*"):
        shutil.copytree(encoder, package / encoder.name, dirs_exist_ok=True)
        shutil.rmtree(encoder)
        note = SHARED.format(name=encoder.name, model=manifest.name)
        manifest = replace(
            manifest,
            files={
                f"../{name}" if name.startswith(encoder.name) else name: checksum
                for name, checksum in manifest.files.items()
            },
            scorers={
                level: replace(entry, settings=entry.settings | {"encoder": f"../../{encoder.name}"})
                for level, entry in manifest.scorers.items()
            },
            provenance=replace(manifest.provenance, notes=(*manifest.provenance.notes, note)),
        )
    (folder / MANIFEST).write_bytes(manifest.to_json().encode())
    (folder / CARD).write_bytes(render_card(manifest).encode())
    return Model(folder)


if __name__ == "__main__":
    for path in sys.argv[1:] or sys.exit(__doc__):
        bundle(Path(path))
