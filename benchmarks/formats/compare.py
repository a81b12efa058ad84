"""Count how much of a text came back from a file."""

from collections import Counter
from difflib import SequenceMatcher
from itertools import accumulate


def compare(expected: list[str], found: list[str]) -> Counter[str]:
    """Compare two lists of paragraphs. Words are what spaces divide, with their case and punctuation.

    A boundary is recovered when a found paragraph ends within the same pair of matched words.
    """
    words = [[word for paragraph in side for word in paragraph.split()] for side in (expected, found)]
    blocks = SequenceMatcher(None, *words, autojunk=False).get_matching_blocks()
    wanted, made = (
        _places(side, [(block[which], block.size) for block in blocks])
        for which, side in enumerate((expected, found))
    )
    same = SequenceMatcher(None, expected, found, autojunk=False).get_matching_blocks()
    return Counter(
        {
            "paragraphs": len(expected),
            "paragraphs recovered": sum(block.size for block in same),
            "words": len(words[0]),
            "words found": len(words[1]),
            "words recovered": sum(block.size for block in blocks),
            "boundaries": wanted.total(),
            "boundaries found": made.total(),
            "boundaries recovered": (wanted & made).total(),
        }
    )


def _places(paragraphs: list[str], matches: list[tuple[int, int]]) -> Counter[int]:
    """Each boundary as the number of matched words before it."""
    ends = accumulate(len(paragraph.split()) for paragraph in paragraphs[:-1])
    return Counter(sum(min(max(end - start, 0), size) for start, size in matches) for end in ends)
