"""Tell from its layout whether a paragraph is something other than the author's running text.

Another size or font alone is never a reason: that is just how a pasted passage may look.
"""

import re

from styleseam.document import count_words
from styleseam.readers.pdf.layout import LIST_MARKER
from styleseam.readers.pdf.paragraphs import CAPTION, Paragraph
from styleseam.readers.pdf.setting import Setting

_SOURCE = re.compile(r"\b(?:1[5-9]|20)\d\d[a-z]?\b|\bn\.d\.|https?://|\bdoi\b")
_FULL_STOP = re.compile(r"""[.,;。،]["'”’)]?$""")
_HEADING_WORDS = 25
_CODE_SIGNS = re.compile(r"[{}=<>_\\|#$@]|\w\(|\w[./]\w|--\w|\);")


def find_roles(paragraphs: list[Paragraph], texts: list[str], setting: Setting) -> list[str | None]:
    roles = [_role(paragraph, text, setting) for paragraph, text in zip(paragraphs, texts, strict=True)]
    for reason in ("quotation", "references"):
        # What looks like an exception all through a document is how its body is set.
        lengths = [(role, len(text)) for role, text in zip(roles, texts, strict=True)]
        if sum(n for role, n in lengths if role == reason) > 2 * sum(n for role, n in lengths if not role):
            roles = [None if role == reason else role for role in roles]
    # An entry of one line cannot show its hanging indent.
    for step in (1, -1):
        for index in range(len(roles))[::step][1:]:
            single = roles[index] is None and len(paragraphs[index]) == 1
            if single and roles[index - step] == "references" and _SOURCE.search(texts[index]):
                roles[index] = "references"
    return roles


def _role(lines: Paragraph, text: str, setting: Setting) -> str | None:
    first, em = lines[0], setting.size
    if first.role:
        return first.role
    words = count_words(text)
    if CAPTION.match(text) and words < 120:
        return "caption"
    if not setting.mono and all(line.style.mono for line in lines):
        return "code" if words < 40 or len(_CODE_SIGNS.findall(text)) > words / 20 else None
    centred = all(abs(line.indent - line.slack) < 0.5 * em for line in lines) and lines[-1].indent > 3.5 * em
    if words <= _HEADING_WORDS:
        bold = not setting.bold and all(line.style.bold for line in lines)
        stopped = _FULL_STOP.search(text[-2:])
        if first.size > 1.3 * em or ((bold or first.size > 1.1 * em) and not stopped):
            return "heading"
        if centred and not lines[-1].ends_sentence:
            return "heading"
    if LIST_MARKER.match(text):
        return None
    if len(lines) == 1:
        return None
    rest = min(line.indent for line in lines[1:])
    if rest - first.indent > 0.7 * em:
        return "references" if words < 100 and _SOURCE.search(text) else None
    return "quotation" if min(rest, first.indent) > 0.9 * em else None
