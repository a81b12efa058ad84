"""What the paragraph styles of a word processor say about the text that uses them."""

import re

_STYLES = {
    "contents": r"toc(?:\d|heading)|contents(?:\d+|heading)|tableof(?:figures|contents)"
    r"|(?:figure|table)index\w*|verzeichnis\d|tm\d|tdc\d|оглавление\d",
    "heading": r"(?:heading|überschrift|titre|t[ií]tulo|titolo|kop|nagłówek|rubrik|заголовок)\d*"
    r"|(?:عنوان|見出し|标题)\d*"
    r"|(?:sub)?title|(?:unter)?titel|soustitre|subtítulo|(?:bibliography|index)heading|abstracttitle",
    "title-page": r"author|date|affiliation|cover\w*|titlepage",
    "quotation": r"(?:intense|block|long)?quot(?:e|ations?)|blocktext|epigraph|(?:intensives|block)?zitat"
    r"|citation(?:intense)?|cita(?:destacada)?|citazione|citação|citaat|cytat|цитата\d?|اقتباس|引用文?",
    "references": r"(?:endnote)?bibliography\d*|references?(?:list|entry)?|workscited|literaturverzeichnis"
    r"|bibliogra(?:ph|f)(?:ie|[ií]a)|списоклитературы",
    "caption": r"(?:image|table|figure)?caption|illustration|beschriftung|légende|descripción|didascalia"
    r"|названиеобъекта",
    "code": r"(?:source)?code(?:block)?|(?:html)?preformatted(?:text)?|verbatim|listing",
    "footnote": r"(?:foot|end)note(?:text)?|fußnotentext",
}
_STYLE = re.compile("|".join(f"({pattern})" for pattern in _STYLES.values()))
_LENGTH = re.compile(r"\s*(-?(?:\d{1,6}(?:\.\d*)?|\.\d+))(pt|px|in|cm|mm|em|rem|pc)")
_POINTS = {"pt": 1, "px": 0.75, "in": 72, "cm": 28.35, "mm": 2.835, "em": 12, "rem": 12, "pc": 12}


def style_reason(name: str) -> str | None:
    """Why a paragraph in the style of this name is left out."""
    match = _STYLE.fullmatch(re.sub(r"_20_|[\s_-]", "", name.lower()))
    return list(_STYLES)[match.lastindex - 1] if match and match.lastindex else None


def points(length: str | None) -> float:
    """A length such as `1.27cm`, or 0 if it is not one."""
    match = _LENGTH.match(length or "")
    return float(match[1]) * _POINTS[match[2]] if match else 0
