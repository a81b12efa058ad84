"""Credits and terms of the public benchmarks, for the cards of models trained on them."""

import re
from collections.abc import Iterable
from pathlib import Path

_PAN_RECORDS = {"21": 4589145, "22": 6334245, "23": 7729177, "24": 10677876, "25": 14891299, "26": 19068842}
_PAN_FOLDER = re.compile(r"pan[-_ ]?(?:20)?(2[1-6])(?!\d)", re.I)


def credits_of(folders: Iterable[Path]) -> tuple[str, ...]:
    """Recognise benchmarks by the names of their folders."""
    return tuple(sorted({_credit(folder) for folder in folders}))


def _credit(folder: Path) -> str:
    for name in reversed(folder.resolve().parts):
        if match := _PAN_FOLDER.match(name):
            return (
                f"The PAN 20{match[1]} style change data, by Eva Zangerle, Maximilian Mayerl, "
                "Martin Potthast, Benno Stein and colleagues "
                f"(https://zenodo.org/records/{_PAN_RECORDS[match[1]]}). "
                "Treat it, and these weights, as for research only."
            )
        if name.lower().startswith("arascd"):
            return "AraSCD (https://github.com/abeersaad0/SCD), under GPL-2.0."
    return "Training data supplied by whoever ran the command; its source and terms are not recorded."
