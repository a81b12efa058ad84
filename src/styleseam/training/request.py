"""What `styleseam train` asks of a recipe."""

import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from styleseam.models.neural import public_name


@dataclass(frozen=True, kw_only=True)
class TrainRequest:
    recipe: str
    data: Path
    output: Path
    level: str | None = None
    backbone: str | None = None
    overrides: Mapping[str, str] = field(default_factory=dict)
    """The `--set` pairs, as typed."""
    resume: bool = False

    @property
    def name(self) -> str:
        return self.output.resolve().name

    @property
    def backbones(self) -> list[str]:
        """The names in `backbone`. A folder's is made absolute, so that it is found from anywhere."""
        if not self.backbone:
            return []
        names = [self.backbone] if Path(self.backbone).is_dir() else self.backbone.split(",")
        paths = [(name.strip(), Path(name.strip()).expanduser()) for name in names if name.strip()]
        return [str(path.resolve()) if path.is_dir() else name for name, path in paths]

    @property
    def command(self) -> str:
        """The command for the card. Folders appear by name alone: a model must not reveal local paths."""
        words = ["styleseam", "train", self.recipe, "--data", self.data.resolve().name, "-o", self.name]
        if self.level:
            words += ["--level", self.level]
        if self.backbone:
            words += ["--backbone", ",".join(map(public_name, self.backbones))]
        for key, value in self.overrides.items():
            words += ["--set", f"{key}={value}"]
        return shlex.join(words)
