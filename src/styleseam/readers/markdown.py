"""Markdown: its blocks come from the markup, and its paragraphs from the lines, as in plain text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from styleseam.readers.blocks import Block
from styleseam.readers.characters import ends_sentence
from styleseam.readers.html import read_html
from styleseam.readers.limits import MAX_DEPTH, check_depth
from styleseam.readers.lines import Layout, indent_of
from styleseam.readers.plain import paragraphs, reflow, single_spaced, split_lines

_FRONT_MATTER = re.compile(r"(---|\+\+\+)\n(?=[\w-]+ ?[:=])(.{0,20000}?)\n(?:\1|\.\.\.)(?=\n|\Z)", re.DOTALL)
_NOTE = re.compile(r"\[\^[^\]\s]{1,20}\]:\s*")
_NOTE_CALL = re.compile(r"\[\^[^\]\s]{1,20}\]")
_REASONS = {"heading": "heading", "blockquote": "quotation", "table": "table"}
_LONGEST_INLINE = 20_000


def read_markdown(text: str, source: str, *, lines: bool = False) -> list[Block]:
    """With `lines`, each line is one block, as it was typed."""
    return _Markdown(split_lines(text) if lines else single_spaced(split_lines(text)), source).read(lines)


class _Markdown:
    def __init__(self, lines: list[str], source: str) -> None:
        self._source = source
        self._lines = lines
        # An indent more often opens a paragraph than a listing, so the wording decides that.
        self._parser = MarkdownIt("commonmark", {"maxNesting": MAX_DEPTH + 2})
        self._parser.enable(["table", "strikethrough"]).disable(["code", "inline"])
        self._inline = MarkdownIt("commonmark").enable("strikethrough")
        self._links: dict[str, Any] = {}
        self._layout = Layout(self._lines)

    def read(self, lines: bool) -> list[Block]:
        text = "\n".join(self._lines)
        front = _FRONT_MATTER.match(text)
        skipped = front[0].count("\n") + 1 if front else 0
        # Escaped, a note's definition is a paragraph and not the target of a link.
        body = ["\\" + line if _NOTE.match(line) else line for line in self._lines[skipped:]]
        tokens = self._parser.parse("\n" * skipped + "\n".join(body), self._links)
        reasons: list[str | None] = ["title-page"] * skipped + [None] * len(body)
        blocks = [Block(front[2], excluded="title-page")] if front else []
        around: list[str] = []
        for token in tokens:
            check_depth(token.level, self._source)
            if token.nesting > 0:
                around.append(token.type.removesuffix("_open"))
            elif token.nesting < 0:
                around.pop()
            else:
                found = list(self._blocks(token, around))
                blocks += found
                if token.map and found:
                    reasons[slice(*token.map)] = [found[0].excluded] * (token.map[1] - token.map[0])
        if lines:
            return [Block(line, excluded=reason) for line, reason in zip(self._lines, reasons, strict=False)]
        return blocks

    def _blocks(self, token: Token, around: Sequence[str]) -> Iterator[Block]:
        reason = next((_REASONS[name] for name in around if name in _REASONS), None)
        if token.type == "fence":
            yield Block(token.content, excluded="code")
        elif token.type == "html_block":
            for block in reflow(list(read_html(token.content, self._source))):
                yield replace(block, excluded=reason or block.excluded)
        elif token.type == "inline" and token.content:
            top = list(around) == ["paragraph"] and token.map
            lines = self._lines[slice(*token.map)] if top and token.map else token.content.split("\n")
            if top and all(indent_of(line) >= 4 for line in lines) and not _has_sentence(lines):
                yield Block("\n".join(lines), excluded="code")
                return
            for block in paragraphs(lines, self._layout) if top else [Block(self._layout.join(lines))]:
                if block.excluded:
                    yield block
                else:
                    yield from self._styled(replace(block, excluded=reason, item="list_item" in around))

    def _styled(self, block: Block) -> Iterator[Block]:
        """Take the inline markup out of a block."""
        if _NOTE.match(block.text.removeprefix("\\")):
            notes = _NOTE.split(block.text.replace("\\[^", "[^"))
            yield from (Block(self._plain(note)[0], excluded="footnote") for note in notes)
        else:
            text, bold = self._plain(_NOTE_CALL.sub("", block.text))
            yield replace(block, text=text, prominent=bold)

    def _plain(self, text: str) -> tuple[str, bool]:
        """The visible text, and whether all of it is bold."""
        parts, depth, bold = [], 0, True
        for piece in re.findall(
            rf".{{1,{_LONGEST_INLINE}}}(?:\Z|(?<= ))|.{{1,{_LONGEST_INLINE}}}", text, re.S
        ):
            for token in self._inline.parseInline(piece, self._links)[0].children or []:
                if token.tag == "strong":
                    depth += token.nesting
                elif token.type in ("text", "code_inline") and token.content:
                    parts.append(token.content)
                    bold = bold and depth > 0
                elif token.type.endswith("break") or token.content.lower().startswith("<br"):
                    parts.append(" ")
        return "".join(parts), bold


def _has_sentence(lines: Sequence[str]) -> bool:
    return any(map(ends_sentence, lines)) or len(lines[-1]) > 130 or ". " in " ".join(lines)
