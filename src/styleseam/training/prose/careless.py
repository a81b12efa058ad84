"""Copies of English works with the slips of learners, whom the corpora lack.

Each author gets slips and rates of their own, which drift from paragraph to paragraph. A model then
learns that slips are habits, and that uneven slips within one essay are ordinary.
"""

import random
import re
from collections.abc import Callable
from dataclasses import replace

from styleseam.datasets.authors import Work
from styleseam.features.plain import plain

SUFFIX = "+slips"


def _misspell(word: str, author: str) -> str:
    """An author always gets a word wrong in the same way."""
    chance = random.Random(f"{author} {word}")
    at = chance.randrange(1, len(word) - 1)
    head, letter, tail = word[:at], word[at], word[at + 1 :]
    return head + chance.choice(
        [tail, letter * 2 + tail, tail[0] + letter + tail[1:], chance.choice("aeiou") + tail]
    )


_SLIPS: tuple[tuple[float, float, str, Callable[[str, str], str]], ...] = (
    # The share of authors who make the slip, its highest rate, where it can happen, and what it writes.
    (0.9, 0.2, r"\b[a-z]{5,}\b", _misspell),
    (0.7, 1.0, r",", lambda text, _: ""),
    (0.4, 0.8, r"\. [A-Z](?=[a-z])", lambda text, _: text[1:].lower()),
    (0.3, 0.8, r"\. [A-Z](?=[a-z])", lambda text, _: "," + text[1:].lower()),
    (0.3, 1.0, r"\. [A-Z]", lambda text, _: text.lower()),
    (0.4, 1.0, r"(?<=[a-z])'(?=[a-z])", lambda text, _: ""),
    (0.4, 1.0, r"\bI\b", lambda text, _: "i"),
    (0.1, 0.8, r"[,.](?= )", lambda text, _: " " + text),
    (0.2, 0.8, r"[,.] ", lambda text, _: text[0]),
    (0.2, 0.08, r"(?<= )[a-z]", lambda text, _: text.upper()),
    (0.2, 0.06, r"(?<=[a-z]) ", lambda text, _: ", "),
    (0.5, 0.4, r"\b(?:the|an?|to|is) ", lambda text, _: ""),
    (0.5, 0.5, r"(?<=[a-z]{3})(?:s|ed)\b", lambda text, _: ""),
)


def with_slips(work: Work, seed: int) -> Work:
    author, chance = (
        random.Random(f"{seed} {work.author}"),
        random.Random(f"{seed} {work.author} {work.work}"),
    )
    rates = [(author.random() < share) * most * author.random() ** 2 for share, most, _, _ in _SLIPS]

    def slip(text: str, rate: float, pattern: str, write: Callable[[str, str], str]) -> str:
        return re.sub(pattern, lambda m: write(m[0], work.author) if chance.random() < rate else m[0], text)

    paragraphs = []
    for text in map(plain, work.paragraphs):
        for rate, (_, _, pattern, write) in zip(rates, _SLIPS, strict=True):
            text = slip(text, rate * chance.lognormvariate(0, 0.6), pattern, write) if rate else text
        paragraphs.append(text)
    return replace(work, corpus=work.corpus + SUFFIX, paragraphs=tuple(paragraphs))
