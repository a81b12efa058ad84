"""Say what layout shows about a paragraph, as markup would in another format.

Another size or font alone is never a reason to leave running text out: a pasted passage may look just so.
"""

import re
from dataclasses import replace

from styleseam.document import count_words
from styleseam.readers.blocks import Block
from styleseam.readers.pdf.layout import LIST_MARKER
from styleseam.readers.pdf.paragraphs import Paragraph
from styleseam.readers.pdf.setting import Setting

_SOURCE = re.compile(r"\b(?:1[5-9]|20)\d\d[a-z]?\b|\bn\.d\.|https?://|\bdoi\b")
_FULL_STOP = re.compile(r"""[.,;。،]["'”’)]?$""")
_CODE_SIGN = re.compile(r"[{}=<>_\\|#$@]|\w\(|\w[./]\w|--\w|\);")
_MATH_SIGN = re.compile("[=+<>±×·\u2200-\u22ff]")
_WORD = re.compile(r"[^\W\d_]{4,}")
_FIGURE = re.compile(r"(?<!\S)[-−$€£]?\d[\d.,]*%?(?!\S)")
_HEADING_WORDS = 25


def to_blocks(paragraphs: list[Paragraph], texts: list[str], setting: Setting) -> list[Block]:
    blocks = [_block(paragraph, text, setting) for paragraph, text in zip(paragraphs, texts, strict=True)]
    # An entry of one line cannot show its hanging indent.
    for step in (1, -1):
        for index in range(len(blocks))[::step][1:]:
            block = blocks[index]
            single = block.excluded is None and len(paragraphs[index]) == 1 and not block.prominent
            if single and blocks[index - step].excluded == "references" and _SOURCE.search(block.text):
                blocks[index] = replace(block, excluded="references")
    return blocks


def _block(lines: Paragraph, text: str, setting: Setting) -> Block:
    first, em = lines[0], setting.size
    reason = first.role or _reason(lines, text, setting)
    item = LIST_MARKER.match(text) is not None
    if first.labelled and not text.startswith("["):
        text = text.partition(" ")[2] or text
    centred = all(abs(line.indent - line.slack) < 0.5 * em for line in lines) and lines[-1].indent > 4 * em
    indent = min(line.indent for line in lines)
    if item or centred or (len(lines) == 1 and indent < (setting.indent or 3 * em) + em):
        indent = 0
    return Block(
        text,
        first.page,
        reason,
        indent=max(round(indent / 3) * 3, 0),
        prominent=centred or (not setting.bold and all(line.style.bold for line in lines)),
        item=item and first.labelled,
    )


def _reason(lines: Paragraph, text: str, setting: Setting) -> str | None:
    first, em, words = lines[0], setting.size, count_words(text)
    if not setting.mono and all(line.style.mono for line in lines):
        return "code" if words < 40 or len(_CODE_SIGN.findall(text)) > words / 20 else None
    signs, displayed = len(_MATH_SIGN.findall(text)), first.indent > setting.indent + em
    if signs > (0 if displayed else 1) and len(_WORD.findall(text)) < min(words / 5, signs + 1):
        return "formula"
    if not lines[-1].ends_sentence and len(_FIGURE.findall(text)) > max(5, 0.6 * words):
        return "table"  # Its columns stand too close together to show as such.
    if words <= _HEADING_WORDS and first.size > (1.3 if _FULL_STOP.search(text[-2:]) else 1.1) * em:
        return "heading"
    hanging = len(lines) > 1 and min(line.indent for line in lines[1:]) - first.indent > 0.7 * em
    if hanging and words < 80 and (text[0] == "[" or not LIST_MARKER.match(text)) and _SOURCE.search(text):
        return "references"
    return None
