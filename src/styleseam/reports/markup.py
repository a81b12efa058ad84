"""What the HTML report, the index and the Word report share: templates, and text made fit for markup."""

import base64
import hashlib
import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from styleseam.analysis import AnalysedUnit
from styleseam.reports import wording
from styleseam.version import __version__

TEMPLATES = Path(__file__).parent / "templates"

_UNWRITABLE = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_DIRECTION_SAMPLE = 400

_environment = Environment(
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render(template: str, **values: object) -> str:
    """Fill a template as one file whose policy allows nothing but its own style and script."""
    page = _environment.get_template(template).render(
        wording=wording, version=__version__, asset=asset, policy_hash=policy_hash, **values
    )
    return writable(page)


@cache
def asset(*names: str) -> str:
    return "".join((TEMPLATES / name).read_text(encoding="utf-8") for name in names)


def policy_hash(source: str) -> str:
    """How a Content-Security-Policy names one inline style or script."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def writable(text: str) -> str:
    """Replace what XML or UTF-8 cannot hold, such as the stray bytes of a file's name."""
    return _UNWRITABLE.sub("\ufffd", text).replace("\v", " ").replace("\f", " ")


def rows(units: Sequence[AnalysedUnit]) -> list[list[int]]:
    """The units' indices by paragraph. A paragraph of sentences is cut where their shading changes."""
    found: list[list[int]] = []
    shading = None
    for index, unit in enumerate(units):
        if not unit.continues or shading != (unit.author, unit.excluded):
            found.append([])
        found[-1].append(index)
        shading = unit.author, unit.excluded
    return found


def direction(text: str) -> str:
    """The direction of most letters, since an Arabic paragraph may well begin with a Latin name."""
    classes = [unicodedata.bidirectional(char) for char in text[:_DIRECTION_SAMPLE]]
    return "rtl" if classes.count("R") + classes.count("AL") > classes.count("L") else "ltr"
