"""Messages on standard error."""

import sys


def complain(message: str) -> None:
    """Print one line. Control characters, which a file's name may hold, are shown and not obeyed."""
    line = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in message)
    print(f"styleseam: {line}", file=sys.stderr)
