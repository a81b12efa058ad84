"""Markdown and HTML."""

from tests.readers.samples import (
    JAPANESE,
    PARAGRAPHS,
    QUOTATION,
    A,
    B,
    C,
    masked,
    outline,
    prose,
    read,
    texts,
)

MARKDOWN = f"""---
title: The mill
---
Floods
======
{A}[^1]

> {QUOTATION}

##\u00a0Walls

**What to do**

Some *very* `plain` [words][link] and ![a picture](mill.png)a <b>tag</b> &amp; more\\*.

- One item here.
- Another item.

| Year | Level |
| ---- | ----- |
| 2019 | high |

```python
print(1)
```

    make install

<!-- a remark -->
<div>{B}</div>

[link]: https://example.org
[^1]: Twice.
"""


def test_markdown():
    assert outline(read(MARKDOWN, "essay.md")) == [
        ("title-page", "title: The mill"),
        ("heading", "Floods"),
        (None, A),
        ("quotation", QUOTATION),
        ("heading", "Walls"),
        ("heading", "What to do"),
        (None, "Some very plain words and a tag & more*."),
        (None, "One item here."),
        (None, "Another item."),
        *(("table", cell) for cell in ("Year", "Level", "2019", "high")),
        ("code", "print(1)"),
        ("code", "make install"),
        (None, B),
        ("footnote", "Twice."),
    ]


def test_markdown_line_by_line():
    document = read(f"# Floods\n\n{A}\n{B}\n```\nsome words in a listing.\n```\n", "essay.md", unit="line")
    assert [unit.excluded for unit in document.units] == ["heading", None, None, "code", "code", "code"]


def test_words_are_neither_glued_nor_split():
    page = "<p>One<br>two un<b>believ</b><i>able</i>\n  th&shy;ree&nbsp;four.</p>"
    page += "<div>Five.<p>Six.</p>Seven.</div>"
    assert texts(read(page, "page.html")) == ["One two unbelievable three four.", "Five.", "Six.", "Seven."]
    assert texts(read(f"<p>{JAPANESE[:9]}\n{JAPANESE[9:]}</p>", "page.html")) == [JAPANESE]


def test_only_the_content_of_a_saved_page_is_read():
    page = f"""<!DOCTYPE html><html><head><title>Site</title><style>p {{color: red}}</style></head>
    <body class="sidebar"><header><a href="/">Home</a> Best site</header><nav>Menu</nav>
    <div class="cookie-banner">We use cookies to make this site better for you.</div>
    <h2 id="comments">Floods</h2><p>{A}<sup><a href="#fn1">1</a></sup></p>
    <script>var a = "<p>no</p>";</script>
    <p hidden>Hidden.</p><p style="display:none">Hidden.</p><!-- remark --><p>{B}<del> Struck.</del></p>
    <aside>Read this next, and then read that.</aside><div id="comments"><p>Great post, thank you.</p></div>
    <section class="footnotes"><ol><li>Twice.</li></ol></section>
    <footer>All rights reserved.</footer>"""
    assert outline(read(page, "page.HTM")) == [
        ("heading", "Floods"),
        (None, A),
        (None, B),
        ("footnote", "Twice."),
    ]


def test_the_main_element_is_the_content():
    page = f"<div>Sign up today.</div><main><header><h1>Floods</h1></header><p>{A}</p></main>"
    assert texts(read(page, "page.html")) == ["Floods", A]


def test_markup_gives_the_reasons():
    page = f"""<p>{A}</p><blockquote><p>{QUOTATION}</p></blockquote><pre>x = 1</pre>
    <p><b>Next steps.</b></p>
    <figure><img src="mill.png"><figcaption>The mill in flood.</figcaption></figure><p>{B}</p>
    <p style="margin-left: 0.5in">{QUOTATION}</p><p>{C}</p>
    <table><tr><td>Year</td><td>Level</td></tr></table>"""
    reasons = [None, "quotation", "code", "heading", "caption", None, "quotation", None, "table", "table"]
    assert [unit.excluded for unit in read(page, "page.html").units] == reasons


def test_inline_quotations_and_formulas_are_masked():
    page = f"<p>{A} <q>{QUOTATION}</q> So <math><mi>x</mi><mo>+</mo><mn>1</mn></math> holds.</p>"
    assert masked(read(page, "page.html")) == [f"“{QUOTATION}”", r"\(x+1\)"]


def test_paragraphs_parted_by_breaks_or_laid_out_oddly():
    for page in (
        "<br>\n<br>\n".join(PARAGRAPHS),
        "<br>".join(PARAGRAPHS),
        "<pre>" + "\n\n".join(PARAGRAPHS) + "</pre>",
        "<table><tr><td><p>" + "<p>".join(PARAGRAPHS) + "</td></tr></table>",
        "<blockquote><p>" + "<p>".join(PARAGRAPHS) + "</blockquote>",
    ):
        assert prose(read(page, "page.html")) == PARAGRAPHS


def test_a_declared_encoding_is_used():
    page = '<html><meta charset="windows-1252"><p>Le café est fermé, déjà.</p>'.encode("cp1252")
    assert texts(read(page, "page.html")) == ["Le café est fermé, déjà."]
