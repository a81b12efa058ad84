"""Find the parts of a paragraph that are not the author's prose: quotations, citations, URLs, formulas."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from styleseam.document import Span, count_words
from styleseam.readers.blocks import Block, Mark
from styleseam.readers.characters import straighten

LONG_QUOTATION_WORDS = 8

_YEAR = r"(?:1[5-9]|20|١[٣-٩]|٢٠)\d\d[a-z]?\b|n\. ?d\."
_CITATION_WORD = (
    r"(?:see|also|e\.g|i\.e|cf|and|et|al|in|as|cited|qtd|of|for|van|von|de[rn]?|pp?|para|ch|chap|lines?|ff?"
    r"|n\.d|ibid|op|cit|vgl|und|y|с|emphasis|added|original|personal|communication)\b"
)
CITED = re.compile(
    # An author with a year, a year alone, a page, or an author with a page.
    rf"\((?=[^()]{{0,300}}?(?:{_YEAR}|\b(?:pp?|para|lines?|S|с)\. ?\d|\b[Ii]bid\b|\bet al\b))"
    rf"(?:[A-ZÀ-ÞĀ-ŽА-Я\u0620-\u064a\u3400-\u9fff][\w'-]*+|\d++[a-z]?\b|{_CITATION_WORD}"
    r"|[ ,.;:&\"/،–-]){1,150}+\)"
    r"|\((?!Fig|Tab|Eq|Chapter|Section|Appendix|Step|Part)"
    r"(?:(?:qtd\. in )?[A-Z][\w'-]{1,30}(?:(?: and| &|,)? [A-Z][\w'-]{1,30}){0,3},? |\"[^\"()]{1,60}\" )"
    r"\d{1,4}(?:[-–.:]\d{1,4}){0,3}\)"
    r"|\((?:\d{2,4}|\d{1,4}(?:[-–.:]\d{1,4}){1,3})\)"
    r"|（[^（）。]{0,40}(?:19|20|１９|２０)\d\d[a-z]?(?:[ ,，、:：][^（）。]{0,20})?）"
    r"|\[\d{1,3}(?: ?[-–,;] ?(?:(?:pp?|S|с)\. ?)?\d{1,4}){0,20}\]|\[\^[^\]\s]{1,20}\]|\[@[^\[\]]{1,200}\]"
)
_NOTE_NUMBER = re.compile(r"(?<=[.,;:!?\"')])[⁰¹²³⁴-⁹]{1,3}|(?<=[a-z]{2}[.,])\d{1,2}(?= [A-Z]|\Z)")
_URL = re.compile(
    r"(?:\b(?:https?|ftp)://|\bwww\.|\b(?:doi: ?)?10\.\d{4,9}/)[!#-;=?-~]*[\w/=#]"
    r"|(?<![\w.+-])[\w.+-]{1,64}@[a-z\d-]{1,64}(?:\.[a-z\d-]{1,64})+",
    re.IGNORECASE | re.ASCII,
)
_TERM = r"[-−(|]{0,3}(?:[\w.]{0,24}\w(?:\([\w, .]{1,20}\))?)[)|%²³']{0,3}"
_FORMULA = re.compile(
    r"\$\$[^$]{1,1000}\$\$|\\\((?:[^\\]|\\[^()]){1,1000}+\\\)|\\\[(?:[^\\]|\\[^\[\]]){1,1000}+\\\]"
    r"|(?<![\w$])\$(?![\s\d])[^$]{1,200}(?<!\s)\$(?![\w$])"
    rf"|(?<![\w.]){_TERM}(?: ?[+*/^×·−] ?{_TERM}){{0,8}} ?(?:[=<>≤≥≠≈]=?) ?{_TERM}"
    rf"(?: ?[-+*/^×·−±=<>≤≥≠≈] ?{_TERM}){{0,40}}"
)
_FORMULA_SIGN = re.compile(r"[=<>≤≥≠≈$\\]")
_LIST_MARKER = re.compile(r"(?:[*+•◦▪‣·●○■\uf0b7]|\(?\d{1,2}[.)]|\(?[a-z]\))(?= )|-(?= [^.!?…:]*\Z)")

_PAIRED = re.compile(r'"[^"]*"')
_PLAINLY_PAIRED = re.compile(r'(?<![\w.!?])"(?! )[^"]*"(?!\w)')
_OTHER_QUOTES = re.compile(
    r"«[^«»]*»|»[^«»]*«|「[^「」]*」"
    r"|'(?<![^ (\[—–:-]')(?!\d\ds|(?:tis|twas|em|til|cause|n)\b)\w(?:[^']|(?<=\w)'(?=\w))*+'"
)
_SPEECH_TAG = re.compile(
    r"(?:(?:[,?!…—–-]|\.\.\.) ?[\"'»«]|[\"'»«],) "
    r"(?:(?:he|she|I|they|we|(?:the |his |her |my |Mrs?\.? )?\w+) "
    r"(?:\w+ly )?)?"
    r"(?:said|says|asked|asks|replied|answered|cried|whispered|shouted|muttered|murmured|exclaimed"
    r"|called|told|yelled|laughed|snapped|sighed|began|continued"
    r"|sagte|fragte|rief|antwortete|erwiderte|dit|dijo|сказала?)\b"
)
_DASHED_SPEECH = re.compile(r"[-–—―] ?[^\Wa-z\d].*[.!?…]\Z|[-–—―] ?[¡¿]")


def find_marks(blocks: Sequence[Block]) -> list[Block]:
    """Set the `marks` of each block that is not excluded."""
    texts = ["" if block.excluded else straighten(block.text) for block in blocks]
    quotes = [list(_quotes(text)) for text in texts]
    fiction = _is_fiction(texts, quotes)
    # A quotation of several paragraphs opens in each of them, and closes only in the last.
    for index in reversed(range(len(texts) - 1)):
        if texts[index].rfind('"') == 0 and any(start == 0 for start, _ in quotes[index + 1]):
            quotes[index].append((0, len(texts[index])))
    result = []
    for block, text, spans in zip(blocks, texts, quotes, strict=True):
        marks = [
            Mark(start, end, "quotation")
            for start, end in spans
            if count_words(text[start:end]) >= LONG_QUOTATION_WORDS and (not fiction or _is_cited(text, end))
        ]
        marks += _apparatus(text)
        result.append(replace(block, marks=tuple(marks)) if marks else block)
    return result


def merged(marks: Iterable[Mark]) -> tuple[Span, ...]:
    """The ordered, disjoint spans that the marks cover."""
    spans: list[Span] = []
    for start, end, _ in sorted(marks):
        if spans and start <= spans[-1][1]:
            spans[-1] = (spans[-1][0], max(end, spans[-1][1]))
        else:
            spans.append((start, end))
    return tuple(spans)


def _apparatus(text: str) -> Iterator[Mark]:
    patterns = [(_NOTE_NUMBER, "citation")]
    if "(" in text or "[" in text or "（" in text:
        patterns.append((CITED, "citation"))
    if "/" in text or "@" in text or "www." in text:
        patterns.append((_URL, "url"))
    if _FORMULA_SIGN.search(text):
        patterns.append((_FORMULA, "formula"))
    for pattern, reason in patterns:
        yield from (Mark(*match.span(), reason) for match in pattern.finditer(text))
    # A word processor keeps the bullets and numbers of a list out of the text.
    if marker := _LIST_MARKER.match(text):
        yield Mark(*marker.span(), "list-marker")


def _quotes(text: str) -> Iterator[Span]:
    """Everything between quotation marks, with the marks."""
    if count := text.count('"'):
        # With one mark missing, only the spaces around a mark tell whether it opens or closes.
        yield from (match.span() for match in (_PLAINLY_PAIRED if count % 2 else _PAIRED).finditer(text))
    yield from (match.span() for match in _OTHER_QUOTES.finditer(text))


def _is_cited(text: str, end: int) -> bool:
    return CITED.match(text, end + (text[end : end + 1] == " ")) is not None


def _is_fiction(texts: Sequence[str], quotes: Sequence[list[Span]]) -> bool:
    """Whether the quotation marks of this document hold dialogue, which its author made up.

    Speech opens a paragraph, with a quotation mark or a dash, or is followed by "she said".
    Reports quote speech in that way too, but unlike stories they are full of figures.
    """
    tagged = opening = cited = 0
    for text, spans in zip(texts, quotes, strict=True):
        for start, end in spans:
            if _is_cited(text, end):
                cited += 1
            elif _SPEECH_TAG.search(text, max(start, end - 5), end + 40):
                tagged += 1
            elif start == 0 or re.search(r"[?!？！] ?.\Z", text[end - 3 : end]):
                opening += 1
    opening += sum(_DASHED_SPEECH.match(text) is not None for text in texts)
    speeches = tagged + opening
    if not (tagged or opening >= 3) or cited >= speeches:
        return False
    figures = sum(len(re.findall(r"\d[\d,.:]*", text)) for text in texts)
    return figures < max(6, 0.01 * sum(map(count_words, texts)))
