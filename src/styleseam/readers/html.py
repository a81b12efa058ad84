"""Web pages: the visible text of the content, without the site around it. Nothing is fetched."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from selectolax.lexbor import LexborHTMLParser, LexborNode

from styleseam.readers.blocks import Block
from styleseam.readers.characters import gap
from styleseam.readers.html_exports import apply_classes, mark_google_notes
from styleseam.readers.limits import MAX_DEPTH, check_depth, check_elements
from styleseam.readers.styles import points, style_reason


def _set(names: str) -> frozenset[str]:
    return frozenset(names.split())


_UNSEEN = _set(
    "head title script style template noscript svg canvas iframe object video audio select "
    "textarea button dialog del rt rp annotation annotation-xml nav menu"
)
_BLOCKS = _set(
    "address article aside blockquote body caption center dd details div dl dt fieldset figcaption "
    "figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main ol p pre section summary "
    "table td th tr ul"
)
_NEED_NO_END = _set(
    "area base br col embed hr img input link meta param source track wbr p li dd dt td th tr option tbody"
)
_REASONS = {
    **dict.fromkeys(["h1", "h2", "h3", "h4", "h5", "h6", "summary"], "heading"),
    **dict.fromkeys(["caption", "figcaption"], "caption"),
    "blockquote": "quotation",
    "pre": "code",
    "table": "table",
}
_BEFORE = {"br": "\n", "q": "“", "math": "\\("}
_AFTER = {"q": "”", "math": "\\)"}
_SITE = re.compile(
    r"(?:site-|page-|main-)?(?:nav|navbar|navigation|menu|sidebar|footer|banner|masthead)|contentinfo|search"
    r"|complementary|breadcrumbs?|comments?(?:-list|-area|-section)?|cookies?(?:-\w+)?|share|social|ads?"
    r"|advert\w*|related(?:-\w+)?|newsletter|sr-only|visually-hidden|screen-reader-text|mw-editsection"
)
"""Classes, ids and roles of the parts that a site puts around its content."""
_NAMED = {
    "footnote": re.compile(r"(?:doc-|sd)?(?:foot|end)notes?\d*|(?:ftn|edn)\d+"),
    "references": re.compile(r"doc-bibliography|csl-(?:bib-body|entry)"),
    "contents": re.compile(r"(?:doc-)?toc|table-of-contents|table of contents\d*"),
}
_NOTE_LINK = re.compile(r"#_?(?:fn|ftn|edn|cmnt|sd(?:foot|end)note|footnote|cite_note)")
_HIDDEN = re.compile(r"display: ?none|visibility: ?hidden|mso-list: ?ignore")
_TAG = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1|\Z)|<(/?)([a-z][\w:-]*+)[^<>]*?(/?)>",
    re.DOTALL | re.IGNORECASE,
)
_SPACE = re.compile(r"[ \t\r\n\f]+")


@dataclass(frozen=True, slots=True)
class _Context:
    """What the elements around a piece of text say about it."""

    block: Block
    bold: bool = False
    link: bool = False
    preformatted: bool = False
    in_article: bool = False


def read_html(text: str, source: str) -> Iterator[Block]:
    _check_nesting(text, source)
    page = LexborHTMLParser(text)
    if (body := page.body) is not None:
        apply_classes(page)
        mark_google_notes(body)
        body.strip_tags(["script", "style"])
        yield from _Page(_content(body), source).blocks()


def _check_nesting(text: str, source: str) -> None:
    """Refuse early what would take the parser quadratic time. It closes some tags itself, hence the slack."""
    unclosed: Counter[str] = Counter()
    depth = 0
    check_elements(text.count("<") - text.count("</"), source)
    for match in _TAG.finditer(text):
        name = (match[3] or "br").lower()
        if name not in _NEED_NO_END and (not match[4] or name in _BLOCKS):
            step = -min(1, unclosed[name]) if match[2] else 1
            unclosed[name] += step
            depth += step
            if depth > 25 * MAX_DEPTH:
                check_depth(depth, source)


def _content(body: LexborNode) -> LexborNode:
    """The element that the page names as its content, if it holds a fair share of the text."""
    for selector in ("main, [role=main]", "article"):
        nodes = body.css(selector)
        if 0 < len(nodes) <= 50:
            largest = max(nodes, key=_length)
            if _length(largest) > (0.2 if len(nodes) == 1 and selector != "article" else 0.6) * _length(body):
                return largest
    return body


def _length(node: LexborNode) -> int:
    return len(node.text(strip=True))


class _Page:
    def __init__(self, root: LexborNode, source: str) -> None:
        self._root, self._source, self._length = root, source, _length(root)
        self._pieces: list[tuple[str, _Context]] = []

    def blocks(self) -> Iterator[Block]:
        depth, node = 0, self._root.parent
        while node is not None:
            depth, node = depth + 1, node.parent
        yield from self._walk(self._root, _Context(Block("")), depth - 1)
        yield from self._flush()

    def _walk(self, node: LexborNode, around: _Context, depth: int) -> Iterator[Block]:
        check_depth(depth, self._source)
        tag = node.tag or ""
        attributes = {name: (value or "").lower() for name, value in node.attributes.items()}
        names = [*attributes.get("class", "").split(), attributes.get("id", ""), attributes.get("role", "")]
        reason = _reason(tag, names)
        if node is not self._root and not self._is_content(node, attributes, names, reason, around):
            return
        context = _enter(around, tag, attributes, reason)
        if tag in _BLOCKS:
            yield from self._flush()
        if tag in _BEFORE:
            self._pieces.append((_BEFORE[tag], context))
        for child in node.iter(include_text=True):
            if child.is_text_node:
                text = child.text_content or ""
                self._pieces.append((text if context.preformatted else _one_line(text), context))
            elif child.is_element_node:
                yield from self._walk(child, context, depth + 1)
        if tag in _AFTER:
            self._pieces.append((_AFTER[tag], context))
        if tag in _BLOCKS:
            yield from self._flush()

    def _is_content(
        self,
        node: LexborNode,
        attributes: dict[str, str],
        names: list[str],
        reason: str | None,
        around: _Context,
    ) -> bool:
        if reason in _NAMED:
            return True
        if node.tag in _UNSEEN or "hidden" in attributes or _HIDDEN.search(attributes.get("style", "")):
            return False
        if _NOTE_LINK.match(attributes.get("href", "")) and len(node.text(strip=True)) <= 6:
            return False
        # A heading's id is made from its words, and a listing's classes name its tokens.
        named = reason is None and not around.preformatted and any(map(_SITE.fullmatch, names))
        site = (
            (named and not ("section" in (node.tag, *names) and _SITE.fullmatch(attributes.get("id", ""))))
            or node.tag in ("aside", "footer")
            or (node.tag == "header" and not around.in_article and node.css_first("nav, a") is not None)
            or (node.tag == "div" and attributes.get("title") in ("header", "footer"))
        )
        return not site or _length(node) > 0.5 * self._length

    def _flush(self) -> Iterator[Block]:
        pieces, self._pieces = self._pieces, []
        contexts = [context for text, context in pieces if text.strip()]
        if contexts:
            text, block = "".join(text for text, _ in pieces), contexts[0].block
            if not contexts[0].preformatted:
                text = re.sub(r"(?m)^ +", "", text)
            links = all(context.link for context in contexts) and len(text) < 100 and "/" not in text
            yield replace(
                block,
                text=text,
                excluded=block.excluded or ("contents" if links else None),
                indent=0 if block.item else block.indent,
                prominent=block.prominent or all(context.bold for context in contexts),
            )


def _one_line(text: str) -> str:
    """A line end in the source is a space, except between Chinese or Japanese characters."""

    def space(match: re.Match[str]) -> str:
        start, end = match.span()
        return gap(text[max(0, start - 1) : start], text[end : end + 1]) if "\n" in match[0] else " "

    return _SPACE.sub(" " if text.isascii() else space, text)


def _reason(tag: str, names: list[str]) -> str | None:
    if tag not in _BLOCKS:
        return None
    if _REASONS.get(tag) == "heading":
        return "heading"
    named = (reason for reason, pattern in _NAMED.items() if any(map(pattern.fullmatch, names)))
    styled = (style_reason(name.removeprefix("mso")) for name in names[:-2] if tag == "p")
    return next(named, None) or _REASONS.get(tag) or next(filter(None, styled), None)


def _enter(around: _Context, tag: str, attributes: dict[str, str], reason: str | None) -> _Context:
    style = dict(re.findall(r"(?<![\w-])([\w-]+) ?: ?([^;]+)", attributes.get("style", "")))
    block = around.block
    if tag in _BLOCKS:
        left = points(style.get("margin-left")) + points(style.get("padding-left"))
        block = Block(
            "",
            excluded=block.excluded if block.excluded in _NAMED else reason or block.excluded,
            indent=block.indent + left + min(0, points(style.get("text-indent"))),
            prominent=tag == "center" or "center" in (attributes.get("align"), style.get("text-align")),
            item=block.item or tag in ("li", "dd") or "mso-list" in style,
        )
    weight = style.get("font-weight", "").strip()
    return _Context(
        block,
        bold=weight in ("bold", "600", "700", "800") if weight else around.bold or tag in ("b", "strong"),
        link=around.link or (tag == "a" and "href" in attributes),
        preformatted=around.preformatted or tag == "pre" or style.get("white-space", "").startswith("pre"),
        in_article=around.in_article or tag in ("article", "main", "section"),
    )
