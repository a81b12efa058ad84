"""Laying out lines for a terminal or a text file."""

import io
from dataclasses import dataclass

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from styleseam.reports.plain import visible

_STAND_INS = {"–": "-", "—": "--", "…": "...", "‘": "'", "’": "'", "“": '"', "”": '"', "«": '"', "»": '"'}


@dataclass(frozen=True)
class Look:
    """What the place that a text report goes to can show."""

    width: int = 80
    colour: bool = False
    encoding: str = "utf-8"


class Page:
    """Collects wrapped lines. Nothing added is ever read as markup or sent as a control code."""

    def __init__(self, look: Look) -> None:
        self.look = look
        self._buffer = io.StringIO()
        self._console = Console(
            file=self._buffer,
            width=look.width,
            force_terminal=look.colour,
            color_system="standard" if look.colour else None,
            legacy_windows=False,
        )
        self._stand_ins = {
            ord(mark): stand_in
            for mark, stand_in in _STAND_INS.items()
            if not mark.encode(look.encoding, "ignore")
        }

    def add(self, *parts: str | tuple[str, str], lead: str = "", wrap: bool = True) -> None:
        """Add a paragraph of plain and (text, style) parts. Later lines are indented as wide as `lead`."""
        styled = [(part, "") if isinstance(part, str) else part for part in parts]
        text = Text.assemble(*((self._showable(words), style) for words, style in styled))
        indent = cell_len(lead)
        for line in text.wrap(self._console, self.look.width - indent) if wrap else [text]:
            line.rstrip()
            self._console.print(Text(lead) + line, soft_wrap=True)
            lead = " " * indent

    def section(self, *parts: str | tuple[str, str], lead: str = "") -> None:
        """Add a paragraph after an empty line."""
        self.add()
        self.add(*parts, lead=lead)

    def take(self) -> str:
        """The lines added since the last call."""
        lines = self._buffer.getvalue()
        self._buffer.truncate(self._buffer.seek(0))
        return lines

    def _showable(self, text: str) -> str:
        text = visible(text).translate(self._stand_ins)
        return text.encode(self.look.encoding, "backslashreplace").decode(self.look.encoding)
