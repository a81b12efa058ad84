"""Keeping a user's text and file names inert on a terminal and in a spreadsheet."""

import re

OBEYED = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
"""Control codes, line separators, overrides of writing direction, and bytes that were not text."""


def visible(text: str) -> str:
    """`text` on one line, with whatever a terminal would obey spelled out, such as `\\x1b`."""
    return OBEYED.sub(lambda match: ascii(match[0])[1:-1], text)
