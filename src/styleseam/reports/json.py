"""The JSON result."""

import json

from styleseam.analysis import Analysis, Failure
from styleseam.reports.plain import OBEYED


def render_json(result: Analysis | Failure, *, text: bool = True) -> str:
    """One line, by any program's idea of a line, without its ending."""
    fields = result.to_dict(text=text) if isinstance(result, Analysis) else result.to_dict()
    return OBEYED.sub(lambda match: f"\\u{ord(match[0]):04x}", json.dumps(fields, ensure_ascii=False))
