"""Cutting text by its number of words."""

import re
from itertools import islice, pairwise

from styleseam.document import UNSPACED

# As in `count_words`, two characters of a script without spaces make a word.
_WORD = re.compile(rf"[{UNSPACED}]{{1,2}}|[^\W_{UNSPACED}][^\s{UNSPACED}]*")


def cut_into(text: str, words: int) -> list[str]:
    """Consecutive parts of at most `words` words. A text that is short enough comes back untouched."""
    starts = [match.start() for match in islice(_WORD.finditer(text), words, None, words)]
    if not starts:
        return [text]
    return [text[start:end].rstrip() for start, end in pairwise([0, *starts, len(text)])]
