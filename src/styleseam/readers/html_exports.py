"""Make a page that a word processor saved say on each element what it means."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

_CLASS_SELECTOR = re.compile(r"\s*(?:p|span)?\.([\w-]+)\s*")
_LOOK = re.compile(r"(?<![\w-])(?:margin-left|text-indent|text-align|font-weight) ?:[^;]{1,20}")


def apply_classes(page: LexborHTMLParser) -> None:
    """Copy indents, centring and bold from the page's simple class rules to its paragraphs and spans."""
    looks = {}
    for sheet in page.css("style"):
        for rule in sheet.text().split("}"):
            selector, _, settings = rule.partition("{")
            if (name := _CLASS_SELECTOR.fullmatch(selector)) and (look := _LOOK.findall(settings)):
                looks[name[1]] = ";".join(look[-4:])
    for node in page.css("p[class], span[class]") if looks else ():
        own = node.attributes
        inherited = [looks[name] for name in (own["class"] or "").split() if name in looks]
        if inherited:
            node.attrs["style"] = ";".join([*inherited, own.get("style") or ""])


def mark_google_notes(body: LexborNode) -> None:
    """Google Docs ends a page with a `div` for each footnote and comment, known only by its link back."""
    for target, attribute, value in (("#ftnt_ref", "class", "footnote"), ("#cmnt_ref", "hidden", "hidden")):
        for link in body.css(f'div > p:first-child > a[href^="{target}"]'):
            if (paragraph := link.parent) is not None and (note := paragraph.parent) is not None:
                note.attrs[attribute] = value
