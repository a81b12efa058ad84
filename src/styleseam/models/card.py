"""The card that is written into every model folder."""

import json
from collections.abc import Mapping
from typing import Any

from styleseam.models.manifest import Manifest

CARD = "README.md"

RESEARCH_ONLY = (
    "This model is for benchmark research, not for judging a person's work: its rate of false alarms is "
    "unknown, and models of its kind often flag documents by one author."
)


def render_card(manifest: Manifest) -> str:
    made = manifest.provenance
    facts: dict[str, Any] = {
        "kind": manifest.kind,
        "version": manifest.version,
        "unit": manifest.unit,
        "languages": ", ".join(manifest.languages) or "any",
        "backbone": made.backbone or "none",
        "data": made.data,
        "seed": made.seed,
    }
    if manifest.calibration is None:
        facts |= {f"threshold, {level}": entry.threshold for level, entry in manifest.scorers.items()}
    credits = "\n".join(f"- {credit}" for credit in made.credits)
    parts = [
        f"# {manifest.name}",
        RESEARCH_ONLY if manifest.calibration is None else "",
        _table("Property", facts),
        f"## Rebuilding it\n\n```sh\n{made.command}\n```",
        _table("Setting", made.settings),
        made.measures and f"## Measured while training\n\n{_table('Measure', made.measures)}",
        *made.notes,
        "## Credits and terms\n\nThe licence of styleseam's code does not cover these weights. "
        "They are subject to the terms of the data and backbone that they were made from.",
        credits,
    ]
    return "\n\n".join(str(part) for part in parts if part) + "\n"


def _table(heading: str, values: Mapping[str, Any]) -> str:
    rows = [f"| {key} | {_cell(value)} |" for key, value in values.items()]
    return "\n".join([f"| {heading} | Value |", "| --- | --- |", *rows]) if rows else ""


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.4g}"
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
