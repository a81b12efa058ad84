"""Messages on standard error."""

import sys
from contextlib import suppress

from styleseam.reports.plain import visible


def complain(message: str) -> None:
    """Print one line. Control characters, which a file's name may hold, are shown and not obeyed."""
    with suppress(OSError):  # With standard error gone there is nobody to tell, and the work can go on.
        print(f"styleseam: {visible(message)}", file=sys.stderr, flush=True)
