"""`model.json`: what a model folder holds, and what made it."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal, get_args

from styleseam.document import UnitKind
from styleseam.errors import ModelError

FORMAT = 1
MANIFEST = "model.json"

Level = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)
ANY_LEVEL = "any"


@dataclass(frozen=True, kw_only=True)
class ScorerEntry:
    """One scorer of a model. Its kind's `load` is given `folder` and `settings`."""

    folder: str = "."
    threshold: float = 0.5
    settings: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Provenance:
    """How a model was made; the card is generated from this."""

    command: str
    seed: int | None
    data: str
    credits: tuple[str, ...] = ()
    """The source and terms of each part of the data and of the backbone."""
    backbone: str | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    measures: dict[str, Any] = field(default_factory=dict)
    """Figures from the run itself, such as F1 on the held-out part."""
    notes: tuple[str, ...] = ()
    """Further sections of the card, in Markdown."""


@dataclass(frozen=True, kw_only=True)
class Manifest:
    name: str
    version: str = "1"
    kind: str
    """The module in `styleseam.models.kinds` that loads the scorers."""
    unit: UnitKind
    languages: tuple[str, ...]
    """Empty for a model that does not depend on the language."""
    scorers: dict[str, ScorerEntry]
    """Either one under "any", or one for each level."""
    calibration: dict[str, Any] | None = None
    provenance: Provenance
    files: dict[str, str] = field(default_factory=dict)
    """The SHA-256 of every weights file, by relative path."""

    def to_json(self) -> str:
        return json.dumps({"format": FORMAT, **asdict(self)}, indent=1, ensure_ascii=False) + "\n"


def read_manifest(folder: Path) -> Manifest:
    try:
        fields = json.loads((folder / MANIFEST).read_bytes())
        found = fields.pop("format")
        if found > FORMAT:
            raise ModelError(
                "model-too-new",
                f"{folder}: the model has format {found} and this styleseam reads up to {FORMAT}; upgrade it",
            )
        provenance = fields["provenance"]
        provenance |= {key: tuple(provenance[key]) for key in ("credits", "notes")}
        fields |= {
            "languages": tuple(fields["languages"]),
            "scorers": {level: ScorerEntry(**entry) for level, entry in fields["scorers"].items()},
            "provenance": Provenance(**provenance),
            "files": dict(fields["files"]),
        }
        manifest = Manifest(**fields)
        thresholds = [entry.threshold for entry in manifest.scorers.values()]
        if manifest.unit not in get_args(UnitKind) or not 0 <= min(thresholds) <= max(thresholds) <= 1:
            raise ValueError("its unit or a threshold is not valid")
    except OSError as error:
        raise damaged(folder, f"cannot read {MANIFEST}: {error.strerror}") from error
    except KeyError as error:
        raise damaged(folder, f"{MANIFEST} lacks {error}") from error
    except (ValueError, TypeError, AttributeError) as error:
        raise damaged(folder, f"{MANIFEST} is not valid: {error}") from error
    return manifest


def damaged(folder: Path, cause: str) -> ModelError:
    return ModelError("damaged-model", f"{folder}: not a usable model folder: {cause}")
