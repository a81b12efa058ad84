"""Set manuscripts with LibreOffice Writer."""

import subprocess
import tempfile
from html import escape
from pathlib import Path

from benchmarks.formats.manuscript import Manuscript, Part

FILTERS = {"pdf": "pdf", "docx": "docx", "odt": "odt", "html": "html:HTML (StarWriter)"}
COUNTRIES = {"en": "US", "ar": "SA", "ja": "JP"}
STYLES = {
    "body": "Text_20_body",
    "title": "Title",
    "quotation": "Quotations",
    "references": "Hanging_20_indent",
    "caption": "Caption",
    "code": "Preformatted_20_Text",
}
NAMESPACES = {
    "office": "office",
    "style": "style",
    "text": "text",
    "table": "table",
    "fo": "xsl-fo-compatible",
}


def convert(manuscripts: dict[str, Manuscript], folder: Path, extensions: list[str]) -> None:
    """Write `folder/NAME.EXTENSION` for each name and extension, with one launch for each extension."""
    with tempfile.TemporaryDirectory() as scratch:
        sources = [Path(scratch, f"{name}.fodt") for name in manuscripts]
        for source, manuscript in zip(sources, manuscripts.values(), strict=True):
            source.write_text(flat_odt(manuscript), encoding="utf-8")
        command = ["soffice", f"-env:UserInstallation={Path(scratch, 'profile').as_uri()}", "--headless"]
        for extension in extensions if sources else []:
            target = ["--convert-to", FILTERS[extension], "--outdir", folder]
            subprocess.run([*command, *target, *sources], check=True, capture_output=True)


def flat_odt(manuscript: Manuscript) -> str:
    layout = manuscript.layout
    namespaces = " ".join(
        f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for prefix, name in NAMESPACES.items()
    )
    title = "".join(_part(part) for part in manuscript.parts if part.kind == "title")
    body = "".join(_part(part) for part in manuscript.parts if part.kind != "title")
    if layout.columns > 1:
        body = f'<text:section text:style-name="Columns" text:name="Columns">{body}</text:section>'
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<office:document {namespaces} office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.text">
<office:styles>{_styles(manuscript)}
<text:linenumbering-configuration text:number-lines="{str(layout.numbered_lines).lower()}"
 text:increment="1" text:offset="14pt" style:num-format="1" text:number-position="left"/>
<text:list-style style:name="Bullets"><text:list-level-style-bullet text:level="1" text:bullet-char="•">
<style:list-level-properties text:space-before="18pt" text:min-label-width="18pt"/>
</text:list-level-style-bullet></text:list-style>
</office:styles>
<office:automatic-styles>
<style:style style:name="Columns" style:family="section">
<style:section-properties text:dont-balance-text-columns="true">
<style:columns fo:column-count="{layout.columns}" fo:column-gap="18pt"/></style:section-properties>
</style:style>
<style:page-layout style:name="Page">
<style:page-layout-properties fo:page-width="595pt" fo:page-height="842pt" fo:margin-top="36pt"
 fo:margin-bottom="36pt" fo:margin-left="{layout.margin}pt" fo:margin-right="{layout.margin}pt"
 style:writing-mode="{"rl-tb" if manuscript.language == "ar" else "lr-tb"}"/>
<style:header-style><style:header-footer-properties fo:margin-bottom="18pt"/></style:header-style>
<style:footer-style><style:header-footer-properties fo:margin-top="18pt"/></style:footer-style>
</style:page-layout></office:automatic-styles>
<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="Page">
<style:header><text:p text:style-name="Header">{escape(manuscript.head)}</text:p></style:header>
<style:footer><text:p text:style-name="Footer"><text:page-number text:select-page="current"/></text:p>
</style:footer></style:master-page></office:master-styles>
<office:body><office:text>{title}{body}</office:text></office:body></office:document>"""


def _styles(manuscript: Manuscript) -> str:
    layout, language = manuscript.layout, manuscript.language
    script = {"ar": "complex", "ja": "asian"}.get(language)

    def letters(**properties: object) -> str:
        names = ["fo:{}", f"style:{{}}-{script}"] if script else ["fo:{}"]
        pairs = [(key.replace("_", "-"), value) for key, value in properties.items()]
        return " ".join(f'{name.format(key)}="{value}"' for key, value in pairs for name in names)

    start = "end" if language == "ar" else "start"
    running = (
        f'fo:line-height="{layout.leading:.0%}" fo:margin-bottom="{layout.space}pt" '
        f'fo:text-align="{"justify" if layout.justified else start}"'
    )
    inset, small = 36 / layout.columns, letters(font_size=f"{layout.size - 2}pt")
    hyphens = f'fo:hyphenate="{str(layout.hyphenated).lower()}"'
    styles = {
        "Text_20_body": (f'{running} fo:text-indent="{layout.indent}pt"', hyphens),
        "List": (running, hyphens),
        "Quotations": (f'{running} fo:margin-left="{inset}pt" fo:margin-right="{inset}pt"', hyphens),
        "Hanging_20_indent": (f'{running} fo:margin-left="{inset}pt" fo:text-indent="-{inset}pt"', ""),
        "Title": ('fo:text-align="center" fo:margin-bottom="14pt"', letters(font_size="18pt")),
        "Heading_20_1": (
            'fo:margin-top="12pt" fo:margin-bottom="6pt" fo:keep-with-next="always"',
            letters(font_weight="bold"),
        ),
        "Caption": ('fo:margin-top="6pt" fo:margin-bottom="12pt"', small),
        "Preformatted_20_Text": ('fo:margin-bottom="8pt"', letters(font_family="Liberation Mono")),
        "Table_20_Contents": ('fo:margin-right="12pt" fo:margin-bottom="6pt"', ""),
        "Footnote": ("", small),
        "Header": ("", ""),
        "Footer": ('fo:text-align="center"', ""),
    }
    font = letters(
        font_family=layout.font, font_size=f"{layout.size}pt", language=language, country=COUNTRIES[language]
    )
    return (
        '<style:style style:name="Standard" style:family="paragraph"><style:paragraph-properties '
        f'fo:orphans="2" fo:widows="2" fo:text-align="{start}" style:writing-mode="page"/>'
        f"<style:text-properties {font}/></style:style>"
    ) + "".join(
        f'<style:style style:name="{name}" style:display-name="{name.replace("_20_", " ")}" '
        'style:family="paragraph" style:parent-style-name="Standard">'
        f"<style:paragraph-properties {paragraph}/><style:text-properties {text}/></style:style>"
        for name, (paragraph, text) in styles.items()
    )


def _part(part: Part) -> str:
    text = escape(part.text)
    if part.kind == "heading":
        return f'<text:h text:style-name="Heading_20_1" text:outline-level="1">{text}</text:h>'
    if part.kind == "item":
        item = f"<text:list-item>{_paragraph('List', text)}</text:list-item>"
        return f'<text:list text:style-name="Bullets">{item}</text:list>'
    if part.kind == "table":
        rows = [row.split("\t") for row in text.split("\n")]
        cell = f"<table:table-cell>{_paragraph('Table_20_Contents', '{}')}</table:table-cell>"
        cells = "".join(
            f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows
        )
        return f"<table:table>{'<table:table-column/>' * len(rows[0])}{cells}</table:table>"
    if part.note:
        note = f"<text:note-body>{_paragraph('Footnote', escape(part.note))}</text:note-body>"
        text += f'<text:note text:note-class="footnote"><text:note-citation/>{note}</text:note>'
    return _paragraph(STYLES[part.kind], text.replace("\n", "<text:line-break/>"))


def _paragraph(style: str, content: str) -> str:
    return f'<text:p text:style-name="{style}">{content}</text:p>'
