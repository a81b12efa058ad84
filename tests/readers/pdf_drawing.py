"""Write small PDFs by hand, for what other producers do and LibreOffice and Chromium do not."""

import textwrap

FONTS = {"serif": "Times-Roman", "bold": "Times-Bold", "mono": "Courier"}
PICTURE = "q 595 0 0 842 0 0 cm /Picture Do Q\n"


def text(x, y, string, size=10, font="mono", turn="1 0 0 1", mode=0):
    """Draw `string` with its baseline `y` points below the top. Courier is 0.6 em wide."""
    return f"BT /{font} {size} Tf {mode} Tr {turn} {x} {842 - y} Tm <{string.encode('cp1252').hex()}> Tj ET\n"


def lines(x, y, strings, pitch=12, **style):
    return "".join(text(x, y + pitch * row, string, **style) for row, string in enumerate(strings) if string)


def wrap(paragraphs, width, indent=0, spaced=False):
    rows = []
    for paragraph in paragraphs:
        rows += textwrap.wrap(paragraph, width, initial_indent=" " * indent, break_on_hyphens=False)
        rows += [""] * spaced
    return rows


def pdf(*pages, extra="", letters=None):
    """`extra` goes into each page's dictionary. `letters` maps characters of the mono font to others."""
    pairs = [
        f"<{ord(key):02x}> <{value.encode('utf-16-be').hex()}>" for key, value in (letters or {}).items()
    ]
    mapping = "1 begincodespacerange <00> <ff> endcodespacerange "
    mapping += f"{len(pairs)} beginbfchar {' '.join(pairs)} endbfchar"
    fonts = "".join(
        f"/{name} << /Type /Font /Subtype /Type1 /BaseFont /{font} /Encoding /WinAnsiEncoding "
        f"{'/ToUnicode 4 0 R' if letters and name == 'mono' else ''} >>"
        for name, font in FONTS.items()
    )
    kids = " ".join(f"{5 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Count {len(pages)} /Kids [{kids}] >>",
        _stream("gray", "/Subtype /Image /Width 2 /Height 2 /ColorSpace /DeviceGray /BitsPerComponent 8"),
        _stream(mapping),
    ]
    for content in pages:
        resources = f"/Resources << /Font << {fonts} >> /XObject << /Picture 3 0 R >> >>"
        page = f"/Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents {len(objects) + 2} 0 R"
        objects += [f"<< {page} {resources} {extra} >>", _stream(content)]
    body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, item in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{item}\nendobj\n"
    trailer = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R >>\nstartxref\n{len(body)}\n%%EOF\n"
    return (body + table + trailer).encode()


def _stream(content, entries=""):
    return f"<< {entries} /Length {len(content)} >>\nstream\n{content}\nendstream"
