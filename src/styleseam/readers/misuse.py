"""Markup that was chosen for its look, and says nothing about the text."""

import re
from collections import Counter
from dataclasses import replace
from itertools import groupby

from styleseam.document import count_words
from styleseam.readers.blocks import Block

_PARAGRAPH_WORDS = 30
_MARKED_HEADING_WORDS = 45


def undo_misused_markup(blocks: list[Block]) -> list[Block]:
    """Give back prose that only looks like furniture: an essay in a table, or in a code or heading style."""
    words = [count_words(block.text) for block in blocks]
    prose: Counter[str | None] = Counter()
    for block, count in zip(blocks, words, strict=True):
        if block.excluded == "table":
            prose["table"] += count * (count >= _PARAGRAPH_WORDS)
        elif block.excluded == "code":
            prose["code"] += count * _is_prose(block.text)
        else:
            prose[block.excluded] += count
    misused = {reason for reason in ("table", "code") if prose[reason] > max(100, prose[None])}
    if prose["quotation"] > max(200, 20 * prose[None]):
        misused.add("quotation")
    result: list[Block] = []
    for (reason, tiny), pairs in groupby(zip(blocks, words, strict=True), _reason_and_tininess):
        run = list(pairs)
        for block, count in run:
            data = reason == "table" and tiny and len(run) >= 6
            long_heading = reason == "heading" and count > _MARKED_HEADING_WORDS
            freed = long_heading or (reason in misused and not data)
            result.append(replace(block, excluded=None) if freed else block)
    return result


def _reason_and_tininess(pair: tuple[Block, int]) -> tuple[str | None, bool]:
    return pair[0].excluded, pair[1] <= 3


def _is_prose(text: str) -> bool:
    return len(text) > 30 and len(re.findall(r"[^\w\s.,'’\"“”-]|_", text)) < 0.02 * len(text)
