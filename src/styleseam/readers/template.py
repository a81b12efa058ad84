"""Text to ignore: what a document shares with an assignment's instructions or a template."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from styleseam.document import UNSPACED, Document
from styleseam.readers.blocks import Block, Mark

IGNORED = "ignored"

_RUN = 8
"""So many words in a row rarely agree by chance."""
_TOKEN = re.compile(rf"[{UNSPACED}]|[^\W_{UNSPACED}]+")
_SENTENCE_END = re.compile(r"(?<=[.!?:]) ")
_TRAILING_MARKS = re.compile(r"[^\w\s]{0,4}")


@dataclass(frozen=True, slots=True)
class Template:
    sources: tuple[str | Document, ...]
    phrases: frozenset[str]
    """Each run of eight words, and each shorter paragraph or sentence, without case or punctuation."""

    def mark(self, block: Block) -> Block:
        tokens = list(_TOKEN.finditer(block.text))
        words = [token[0].casefold() for token in tokens]
        if block.excluded or not words:
            return block
        if len(words) < _RUN:
            return replace(block, excluded=IGNORED) if " ".join(words) in self.phrases else block
        runs: list[list[int]] = []
        for first, phrase in enumerate(_runs(words)):
            if phrase in self.phrases:
                if not runs or first > runs[-1][1] + 1:
                    runs.append([first, 0])
                runs[-1][1] = first + _RUN - 1
        marks = []
        for first, last in runs:
            trailing = _TRAILING_MARKS.match(block.text, tokens[last].end())
            marks.append(Mark(tokens[first].start(), (trailing or tokens[last]).end(), IGNORED))
        return replace(block, marks=(*block.marks, *marks))


def phrases_of(paragraphs: Iterable[str]) -> set[str]:
    """Runs cross the ends of paragraphs, since a student may join what the instructions keep apart."""
    phrases, words = set(), []
    for paragraph in paragraphs:
        words += _words(paragraph)
        for piece in map(_words, [paragraph, *_SENTENCE_END.split(paragraph)]):
            if len(piece) < _RUN:
                phrases.add(" ".join(piece))
    return phrases.union(_runs(words))


def _words(text: str) -> list[str]:
    return [word.casefold() for word in _TOKEN.findall(text)]


def _runs(words: list[str]) -> Iterator[str]:
    return (" ".join(words[first : first + _RUN]) for first in range(len(words) - _RUN + 1))
