"""Set manuscripts with Chromium's print to PDF."""

import shutil
from html import escape
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.formats.manuscript import Manuscript, Part

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
TAGS = {"title": "h1", "heading": "h2", "quotation": "blockquote", "code": "pre"}


def print_pages(pages: dict[str, str], folder: Path) -> None:
    """Write `folder/NAME.pdf` for each name and its HTML, with one launch."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        tab = browser.new_page()
        for name, html in pages.items():
            tab.set_content(html)
            tab.pdf(path=folder / f"{name}.pdf", prefer_css_page_size=True)
        browser.close()


def web_page(manuscript: Manuscript) -> str:
    """Browsers set no footnotes, so the notes are left out."""
    layout = manuscript.layout
    inset = 36 / layout.columns
    font = f"font: {layout.size}pt/{1.2 * layout.leading} '{layout.font}'"
    return f"""<!doctype html><meta charset="utf-8">
<html lang="{manuscript.language}" dir="{"rtl" if manuscript.language == "ar" else "ltr"}"><style>
@page {{ size: letter; margin: 72pt {layout.margin}pt;
  @top-right {{ content: "{manuscript.head} " counter(page); {font} }} }}
body {{ margin: 0; {font}; text-align: {"justify" if layout.justified else "start"};
  {f"columns: {layout.columns}; column-gap: 18pt" if layout.columns > 1 else ""} }}
h1 {{ font-size: 18pt; text-align: center; column-span: all }}
h2 {{ font-size: 14pt; text-align: start; break-after: avoid }}
p, ul {{ margin: 0 0 {layout.space}pt }}
.body {{ text-indent: {layout.indent}pt }}
.references {{ padding-inline-start: {inset}pt; text-indent: -{inset}pt }}
.caption {{ font-size: {layout.size - 2}pt; margin: 6pt 0 12pt }}
blockquote {{ margin: 0 0 {layout.space}pt; padding-inline-start: {inset}pt }}
pre {{ font-family: 'Liberation Mono' }}
td {{ padding: 3pt 12pt 3pt 0; vertical-align: top; text-align: start }}
</style>{"".join(map(_part, manuscript.parts))}"""


def _part(part: Part) -> str:
    text = escape(part.text)
    if part.kind == "item":
        return f"<ul><li>{text}</ul>"
    if part.kind == "table":
        return "<table><tr><td>{}</table>".format(text.replace("\t", "<td>").replace("\n", "<tr><td>"))
    tag = TAGS.get(part.kind, "p")
    return f'<{tag} class="{part.kind}">{text}</{tag}>'
