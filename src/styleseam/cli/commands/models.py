from collections.abc import Mapping
from typing import Annotated, Any

import typer

from styleseam.cli.figures import FormatOption, show
from styleseam.evaluation.tables import table


def command(
    models: Annotated[
        list[str] | None,
        typer.Argument(help="Bundled names or model folders. By default, all bundled models."),
    ] = None,
    style: FormatOption = "text",
) -> None:
    """List the installed models, or check and describe model folders."""
    from styleseam.models.folder import bundled_names

    show({"models": [_describe(name) for name in models or bundled_names()]}, _render, style)


def _describe(name: str) -> dict[str, Any]:
    from styleseam.models.card import CARD
    from styleseam.models.folder import load_model

    model = load_model(name)
    manifest = model.manifest
    return {
        "name": manifest.name,
        "version": manifest.version,
        "kind": manifest.kind,
        "unit": manifest.unit,
        "languages": manifest.languages,
        "levels": list(manifest.scorers),
        "calibrated": manifest.calibration is not None,
        "bytes": sum((model.folder / file).stat().st_size for file in manifest.files),
        "card": str(model.folder / CARD),
    }


def _render(result: Mapping[str, Any]) -> str:
    rows = (
        [
            *(str(model[key]) for key in ("name", "version")),
            "documents" if model["calibrated"] else "research only",
            *(model[key] for key in ("kind", "unit")),
            *(" ".join(model[key]) or "any" for key in ("languages", "levels")),
            f"{model['bytes'] / 1e6:.1f}",
        ]
        for model in result["models"]
    )
    return table(["Model", "Version", "For", "Kind", "Unit", "Languages", "Levels", "MB"], rows)
