"""The steps that every format shares, from blocks to a `Document`."""

from collections.abc import Sequence
from dataclasses import replace

from styleseam.document import Document, Notice, count_words
from styleseam.readers.blocks import Block, Reading
from styleseam.readers.characters import tidy
from styleseam.readers.furniture import mark_furniture
from styleseam.readers.language import (
    OTHER_LANGUAGE,
    language_shares,
    language_warnings,
    without_other_languages,
)
from styleseam.readers.marks import find_marks
from styleseam.readers.options import ReadOptions
from styleseam.readers.template import IGNORED
from styleseam.readers.units import exclude_if_all_marked, to_blocks, to_sentences, to_units

_NO_PARAGRAPHS = Notice(
    "no-paragraphs", "The text has no paragraph breaks, so it was read sentence by sentence."
)
_LONE_BLOCK_WORDS = 150


def assemble(reading: Reading, options: ReadOptions, *, source: str | None, sha256: str) -> Document:
    blocks = [replace(block, text=text) for block in reading.blocks if (text := tidy(block.text))]
    blocks = find_marks(_put_back(mark_furniture(blocks), options))
    empty = Document(
        units=(), unit="paragraph", sha256=sha256, source=source, warnings=tuple(reading.warnings)
    )
    return _finish(empty, blocks, options, check_language=True)


def revise(document: Document, options: ReadOptions) -> Document:
    """Apply further options to a document that has already been read."""
    new_language = options.language not in (None, document.language)
    if options.unit in (None, document.unit) and not (options.keep or options.template or new_language):
        return replace(document, language_given=True) if options.language else document
    before = list(to_blocks(document.units))
    blocks = [
        replace(block, excluded=None) if new_language and block.excluded == OTHER_LANGUAGE else block
        for block in _put_back(before, options)
    ]
    found = find_marks([replace(block, marks=()) for block in blocks])
    blocks = [
        new if old.excluded and not old.marks else _with_reasons(old, new)
        for old, new in zip(before, found, strict=True)
    ]
    language = options.language or (document.language if document.language_given else None)
    options = replace(options, unit=options.unit or document.unit, language=language)
    warnings = tuple(notice for notice in document.warnings if notice.code != OTHER_LANGUAGE)
    return _finish(replace(document, warnings=warnings), blocks, options, check_language=new_language)


def _with_reasons(old: Block, found: Block) -> Block:
    """Keep the old marks, each with the reason that a fresh search gives for its place."""
    reasons = [""] * len(old.text)
    for start, end, reason in reversed(found.marks):
        reasons[start:end] = [reason] * (end - start)
    return replace(
        found, marks=tuple(mark._replace(reason=reasons[mark.start] or IGNORED) for mark in old.marks)
    )


def _put_back(blocks: Sequence[Block], options: ReadOptions) -> list[Block]:
    kept = set(options.keep)
    return [replace(block, excluded=None) if block.excluded in kept else block for block in blocks]


def _finish(
    document: Document, blocks: list[Block], options: ReadOptions, *, check_language: bool
) -> Document:
    if options.keep:
        blocks = [
            replace(block, marks=tuple(mark for mark in block.marks if mark.reason not in options.keep))
            for block in blocks
        ]
    if options.template:
        blocks = [options.template.mark(block) for block in blocks]
    blocks = [exclude_if_all_marked(block) for block in blocks]

    shares = language_shares(blocks)
    main = max(shares, key=shares.__getitem__, default=None)
    # A language that the user names leads only if a fair part of the text is in it.
    if options.language and shares[options.language] >= 0.2 * shares.total():
        main = options.language
    language = options.language or main

    unit, warnings = options.unit or "paragraph", list(document.warnings)
    unbroken = unit != "line" and _is_one_block(blocks)
    if unbroken:
        sentences = list(to_sentences(blocks, language))
        if len(sentences) > len(blocks):
            warnings += [_NO_PARAGRAPHS] * (unit == "paragraph" and _NO_PARAGRAPHS not in warnings)
            blocks, unit = sentences, "sentence"
    if main and (check_language or unbroken) and OTHER_LANGUAGE not in options.keep:
        blocks = without_other_languages(blocks, main)
    if unit == "sentence" and not unbroken:
        blocks = list(to_sentences(blocks, language))
    return replace(
        document,
        units=to_units(blocks),
        unit=unit,
        language=language,
        language_given=options.language is not None,
        warnings=(*warnings, *language_warnings(blocks)),
    )


def _is_one_block(blocks: Sequence[Block]) -> bool:
    words = [count_words(block.text) for block in blocks if block.excluded is None]
    return max(words, default=0) >= max(_LONE_BLOCK_WORDS, 0.9 * sum(words))
