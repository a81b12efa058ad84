"""From blocks to the units of a document, and back."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import sentencex

from styleseam.document import Unit, count_words
from styleseam.readers.blocks import Block, Mark
from styleseam.readers.characters import gap, straighten
from styleseam.readers.marks import merged

_WINDOW = 5_000
"""The splitter sees this many characters at a time, so that no text can make it slow."""
_WORD_CHARACTER = re.compile(r"[^\W_]")


def own_text(block: Block) -> str:
    return Unit(block.text, 0, 0, masked=merged(block.marks)).own_text if block.marks else block.text


def exclude_if_all_marked(block: Block) -> Block:
    """Exclude a block whose marks leave nothing to score, for the reason of its longest mark."""
    if block.excluded or not block.marks:
        return block
    reason = max(block.marks, key=lambda mark: mark.end - mark.start).reason
    rest = count_words(own_text(block))
    if reason == "list-marker" or rest > 0.1 * count_words(block.text) or rest > 5:
        return block
    return replace(block, excluded=reason)


def to_sentences(blocks: Iterable[Block], language: str | None) -> Iterator[Block]:
    """Split each block that is not excluded."""
    for block in blocks:
        if block.excluded:
            yield block
            continue
        starts = _sentence_starts(block.text, language or "en")
        spans = [
            (start, end - (block.text[end - 1] == " ")) for start, end in pairwise([*starts, len(block.text)])
        ]
        marks: list[list[Mark]] = [[] for _ in spans]
        for mark in block.marks:
            for index in range(bisect_right(starts, mark.start) - 1, bisect_right(starts, mark.end - 1)):
                start, end = spans[index]
                if max(mark.start, start) < min(mark.end, end):
                    marks[index].append(
                        Mark(max(mark.start, start) - start, min(mark.end, end) - start, mark.reason)
                    )
        for (start, end), own in zip(spans, marks, strict=True):
            sentence = replace(block, text=block.text[start:end], marks=tuple(own), continues=start > 0)
            yield exclude_if_all_marked(sentence)


def _sentence_starts(text: str, language: str) -> list[int]:
    """Where sentences begin. No word is cut, and each sentence has a word."""
    text = straighten(text)
    starts, position = [0], 0
    while position < len(text):
        window = text[position : position + _WINDOW]
        found = [
            position + part["start_index"] for part in sentencex.get_sentence_boundaries(language, window)
        ]
        for start, end in pairwise([*found, position + len(window)]):
            start += text[start : start + 1] == " "
            if start <= starts[-1] or not _WORD_CHARACTER.search(text, start, end):
                continue
            between_words = text[start - 1] == " " or not gap(text[start - 1], text[start])
            if between_words and start > position + 1 and _WORD_CHARACTER.search(text, starts[-1], start):
                starts.append(start)
        if position + _WINDOW >= len(text):
            break
        position = starts[-1] if starts[-1] > position + _WINDOW // 2 else position + _WINDOW // 2
    return starts


def to_units(blocks: Iterable[Block]) -> tuple[Unit, ...]:
    units, start = [], 0
    for block in blocks:
        end = start + len(block.text)
        units.append(
            Unit(block.text, start, end, block.page, block.excluded, merged(block.marks), block.continues)
        )
        start = end + 1
    return tuple(units)


def to_blocks(units: Sequence[Unit]) -> Iterator[Block]:
    """The paragraphs that the units came from. Their marks have no reason, since a unit keeps none."""
    starts = [index for index, unit in enumerate(units) if not (index and unit.continues)]
    for first, end in pairwise([*starts, len(units)]):
        parts, marks, length = [], [], 0
        for index in range(first, end):
            unit = units[index]
            space = gap(units[index - 1].text, unit.text) if index > first else ""
            length += len(space)
            marks += [Mark(length + start, length + stop, "") for start, stop in unit.masked]
            parts += [space, unit.text]
            length += len(unit.text)
        excluded = units[first].excluded if all(unit.excluded for unit in units[first:end]) else None
        yield Block("".join(parts), units[first].page, excluded, marks=tuple(marks))
