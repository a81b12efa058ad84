"""Plain text, where only spaces and line ends show the structure."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from styleseam.document import count_words
from styleseam.readers.blocks import Block
from styleseam.readers.characters import ends_sentence, visible
from styleseam.readers.lines import LIST_ITEM, Layout, between_blanks, indent_of, is_wrapped
from styleseam.readers.wording import CONTENTS_ENTRY, REFERENCES_TITLE, is_code

POINTS_A_COLUMN = 6

_FENCE = re.compile(r"\s*(?:```[^`]*|~~~[\w ]*)\Z")
_QUOTED = re.compile(r" {0,3}>[> ]*")
_CELL_EDGE = re.compile(r"\t+| {3,}|\|")
_TABLE_RULE = re.compile(r"[-+|=: ]{5,}\Z")
_BLANK_LINES = re.compile(r"\n\s*\n")


def split_lines(text: str) -> list[str]:
    """Lines without trailing space, and with no more than three blank ones in a row."""
    text = visible(text).replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    text = re.sub(r"\n(?:[^\S\n]*+\n){4,}+", "\n" * 4, text.replace("\u2029", "\n\n"))
    return [line.rstrip() for line in text.splitlines()]


def read_lines(text: str) -> list[Block]:
    """Each line as a block. A stray carriage return ends no line, as in the PAN data sets."""
    lines = [line for line in re.findall(r"[^\n]+" if "\n" in text else r"[^\r]+", text) if line.strip()]
    return [Block(line, excluded=reason) for line, reason in zip(lines, _reasons(lines), strict=True)]


def read_plain(text: str) -> list[Block]:
    lines = single_spaced(split_lines(text))
    reasons = _reasons(lines)
    layout = Layout([line if reason is None else "" for line, reason in zip(lines, reasons, strict=True)])
    blocks: list[Block] = []
    for reason, pairs in groupby(zip(lines, reasons, strict=True), key=lambda pair: pair[1]):
        run = [line for line, _ in pairs]
        if reason == "code":
            blocks.append(Block("\n".join(line for line in run if not _FENCE.match(line)), excluded=reason))
        elif reason == "table":
            rows = [row for row in run if not _TABLE_RULE.match(row)]
            blocks += [Block(cell, excluded=reason) for row in rows for cell in _CELL_EDGE.split(row)]
        elif reason == "contents":
            blocks += [Block(line, excluded=reason) for line in run]
        elif reason == "quotation":
            quoted = [_QUOTED.sub("", line, count=1) for line in run]
            blocks += [replace(block, excluded=reason) for block in paragraphs(quoted, Layout(quoted))]
        else:
            blocks += paragraphs(run, layout)
    return _without_first_line_indents(blocks, lines)


def paragraphs(lines: Sequence[str], layout: Layout) -> Iterator[Block]:
    for group in between_blanks(lines):
        if len(group) > 1 and sum(is_code(line.strip()) for line in group) >= 0.5 * len(group):
            yield Block("\n".join(group), excluded="code")
            continue
        if group[0] == group[-1] == "$$":
            yield Block(" ".join(group))
            continue
        for paragraph in layout.paragraphs(group):
            indent = 0 if LIST_ITEM.match(paragraph[0]) else min(map(indent_of, paragraph))
            yield Block(layout.join(paragraph), indent=POINTS_A_COLUMN * indent)


def reflow(blocks: list[Block]) -> list[Block]:
    """Find the paragraphs of a formatted document that was typed like plain text.

    Its paragraphs may be parted by line breaks alone, or each wrapped line may be a paragraph.
    """
    blocks = [part for block in blocks for part in _at_line_breaks(block)]
    lines = [block.text.rstrip() for block in blocks if _is_plain(block)]
    if not is_wrapped([line for line in lines if line]):
        return blocks
    reflowed: list[Block] = []
    for plain, run in groupby(blocks, _is_plain):
        group = list(run)
        reflowed += read_plain("\n".join(block.text for block in group)) if plain else group
    return reflowed


def _is_plain(block: Block) -> bool:
    return block.excluded is None and not block.item and not block.prominent


def _at_line_breaks(block: Block) -> Iterator[Block]:
    if "\n" not in block.text or block.excluded == "code":
        yield block
        return
    for part in _BLANK_LINES.split(block.text):
        lines = [line for line in split_lines(part) if line]
        layout = Layout(lines)
        # A break or two inside a paragraph of ordinary length is only a break.
        groups: Iterable[Sequence[str]] = [lines]
        if len(lines) > 2 and count_words(part) >= 100:
            groups = layout.paragraphs(lines)
        elif any(REFERENCES_TITLE.match(line.strip()) for line in lines):
            groups = ([line] for line in lines)
        elif len(lines) > 1 and _heads(lines[0], lines[1].lstrip()):
            groups = [lines[:1], lines[1:]]
        yield from (replace(block, text=layout.join(group)) for group in groups)


def _heads(line: str, following: str) -> bool:
    """Whether a line is a heading, with its paragraph after a line break."""
    closed = line[-1].isalnum() or line.endswith("?")
    return closed and count_words(line) <= 8 and count_words(following) > 20 and not following[0].islower()


def single_spaced(lines: list[str]) -> list[str]:
    """Undo double spacing, where a blank line follows every wrapped line."""
    filled = [line for line in lines if line]
    touching = sum(bool(line and following) for line, following in pairwise(lines))
    if touching > 0.05 * len(filled) or not is_wrapped(filled):
        return lines
    return [line for index, line in enumerate(lines) if line or (index and not lines[index - 1])]


def _reasons(lines: Sequence[str]) -> list[str | None]:
    """Which lines are fenced code, quoted as in e-mail, entries of the contents or rows of a table."""
    reasons: list[str | None] = [None] * len(lines)
    start = 0
    for reason, run in groupby(lines, _reason):
        rows = list(run)
        # One line alone proves little: a wrapped line may begin with a greater-than sign.
        if len(rows) > 1 or (reason == "quotation" and not _stops_short(lines[start - 1] if start else "")):
            reasons[start : start + len(rows)] = [reason] * len(rows)
        start += len(rows)
    fences = [index for index, line in enumerate(lines) if _FENCE.match(line)]
    for first, last in zip(fences[::2], fences[1::2], strict=False):
        # Rows of tildes also part the scenes of a story.
        if "`" in lines[first] or any(is_code(line.strip()) for line in lines[first:last]):
            reasons[first : last + 1] = ["code"] * (last + 1 - first)
    return reasons


def _stops_short(line: str) -> bool:
    return 40 < len(line) < 130 and not ends_sentence(line) and not line.endswith(":")


def _reason(line: str) -> str | None:
    if _QUOTED.match(line):
        return "quotation"
    line = line.strip()
    if len(line) > 300:
        return None
    if CONTENTS_ENTRY.search(line):
        return "contents"
    if "+-" in line or "|" in line:
        return "table" if line.count("|") >= 2 or _TABLE_RULE.match(line) else None
    cells = [cell for cell in _CELL_EDGE.split(line) if cell]
    # Typists also leave wide gaps after a full stop or a list's number, and to justify a line.
    columns = len(cells) > 1 and not LIST_ITEM.match(line) and not any(map(ends_sentence, cells))
    return "table" if columns and count_words(line) <= 3 * len(cells) else None


def _without_first_line_indents(blocks: list[Block], lines: Sequence[str]) -> list[Block]:
    """Where a paragraph is one long line, an indent shows a quotation only if indents are rare."""
    unwrapped = {line.strip() for line in lines if len(line) > 130}
    indents = Counter(block.indent for block in blocks if block.excluded is None and block.text in unwrapped)
    if indents.total() - indents[0] <= max(1, 0.25 * indents.total()):
        return blocks
    usual = indents.most_common(1)[0][0]
    # A paragraph that is announced with a colon, or ends with its source, keeps what it has beyond that.
    return [
        replace(block, indent=max(0, block.indent - usual))
        if block.text.endswith(")") or (index and blocks[index - 1].text.endswith(":"))
        else replace(block, indent=0)
        for index, block in enumerate(blocks)
    ]
