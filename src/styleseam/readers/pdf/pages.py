"""Open a PDF and read its pages, or say why they cannot be read."""

import re
import threading
import zlib
from contextlib import closing, suppress
from itertools import groupby

import pypdfium2
import pypdfium2.raw as pdfium

from styleseam.document import Notice
from styleseam.errors import InputError
from styleseam.readers.limits import MAX_UNPACKED_BYTES, check_words
from styleseam.readers.pdf.arabic import is_misspelt
from styleseam.readers.pdf.glyphs import Glyphs
from styleseam.readers.pdf.layout import Fault, Page
from styleseam.readers.pdf.lines import add_bullets, build_lines

# PDFium is not thread-safe, even across documents. Its objects are closed under the lock as well, so that
# no finaliser enters it from the garbage collector.
_PDFIUM = threading.Lock()

_UNMAPPED = re.compile("[\x00\x01\x03-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
_DEFLATED = re.compile(rb"stream\r?\n(?=[xhH])")
_BEST_RATIO = 1032
_PIECE = 16_384
_LONG = 1500
"""Beyond this many pages, the words are counted first: that is much quicker than placing them."""
_STAMP_CHARACTERS = 150
"""A scanner or an archive may add this much real text to a picture of a page."""
_OUTLINE_OBJECTS = 300
"""A page with this many shapes and no text has probably had its letters turned into outlines."""

_WARNINGS: dict[Fault, tuple[str, str]] = {
    "scan": ("scanned-pages", "Little or no text was found on {}: scans and pictures need OCR first."),
    "recognised": (
        "ocr-text",
        "The text of {} comes from OCR, whose mistakes can look like a change of style.",
    ),
    "garbled": ("unreadable-pages", "Left out {}: the fonts do not say which letters they show."),
    "misspelt": (
        "garbled-arabic",
        "The Arabic on {} is stored with wrong or misplaced letters; use the original file if there is one.",
    ),
    "vertical": (
        "vertical-text",
        "The text of {} is set vertically, so its paragraphs may be divided wrongly.",
    ),
}


def read_pages(data: bytes, source: str) -> list[Page]:
    if b"%PDF-" not in data[:1024]:
        raise InputError("wrong-format", f"{source}: this is not a PDF, although its name says so")
    # PDFium mends what it can, and would read part of a cut file without a word.
    if data.rfind(b"%%EOF") < data.rfind(b"endobj"):
        raise InputError("damaged", f"{source}: the PDF is cut short; save or download it again")
    _check_streams(data, source)
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(data)) as document:
            if len(document) > _LONG:
                _check_length(document, source)
            pages, words = [], 0
            for index in range(len(document)):
                with closing(document[index]) as page:
                    pages.append(_read_page(page, index + 1))
                words = check_words(" ".join(line.text for line in pages[-1].lines), source, words)
            return pages
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            message = "the PDF is protected by a password; save a copy without one"
            raise InputError("encrypted", f"{source}: {message}") from error
        raise InputError("damaged", f"{source}: the PDF is damaged; save or download it again") from error


def _check_streams(data: bytes, source: str) -> None:
    """Refuse a compressed stream past the limit, which PDFium would unpack whole."""
    end = 0
    while (start := _DEFLATED.search(data, end)) and (end := data.find(b"endstream", start.end())) > 0:
        if (end - start.end()) * _BEST_RATIO < MAX_UNPACKED_BYTES:
            continue
        inflater, size = zlib.decompressobj(), 0
        with suppress(zlib.error):
            for place in range(start.end(), end, _PIECE):
                size += len(inflater.decompress(data[place : place + _PIECE]))
                if size > MAX_UNPACKED_BYTES:
                    message = f"the file unpacks to more than the limit of {MAX_UNPACKED_BYTES // 10**6} MB"
                    raise InputError("too-large", f"{source}: {message}")
                if inflater.eof:
                    break


def _check_length(document: pypdfium2.PdfDocument, source: str) -> None:
    words = 0
    for index in range(len(document)):
        with closing(document[index]) as page, closing(page.get_textpage()) as text_page:
            words = check_words(text_page.get_text_range(), source, words)


def _read_page(page: pypdfium2.PdfPage, number: int) -> Page:
    with closing(page.get_textpage()) as text_page:
        glyphs = Glyphs(text_page.raw, page.get_bbox())
        characters = len("".join(glyphs.text.split()))
        if len(_UNMAPPED.findall(glyphs.text)) > max(0.12 * characters, 20):
            return Page(number, glyphs.width, glyphs.height, [], "garbled")
        lines = build_lines(glyphs.runs(), number, glyphs.width)
        add_bullets(lines, glyphs.dots(page.raw))
        fault: Fault | None = "vertical" if glyphs.vertical else None
        if characters < _STAMP_CHARACTERS and _is_picture(page, blank=not characters):
            fault = "scan"
        elif glyphs.invisible:
            fault = "recognised"
        elif is_misspelt(" ".join(line.text for line in lines)):
            fault = "misspelt"
    return Page(number, glyphs.width, glyphs.height, lines, fault)


def _is_picture(page: pypdfium2.PdfPage, *, blank: bool) -> bool:
    if blank and pdfium.FPDFPage_CountObjects(page.raw) > _OUTLINE_OBJECTS:
        return True
    covered = 0.0
    for item in page.get_objects(filter=[pdfium.FPDF_PAGEOBJ_IMAGE, pdfium.FPDF_PAGEOBJ_FORM], max_depth=1):
        left, bottom, right, top = item.get_bounds()
        if item.type == pdfium.FPDF_PAGEOBJ_IMAGE or any(
            page.get_objects(filter=[pdfium.FPDF_PAGEOBJ_IMAGE], form=item)
        ):
            covered += (right - left) * (top - bottom)
    width, height = page.get_size()
    return bool(covered > (0.1 if blank else 0.4) * width * height)


def page_warnings(pages: list[Page], source: str) -> list[Notice]:
    """Name the pages that could not be read well. If none could be read at all, that is an error."""
    faulty = {fault: [page.number for page in pages if page.fault == fault] for fault in _WARNINGS}
    if not any(page.lines for page in pages if page.fault != "scan"):
        if faulty["garbled"]:
            message = "the PDF's fonts do not say which letters they show; use the original file, or run OCR"
            raise InputError("no-text", f"{source}: {message}")
        cause = "is a scan or a picture; run OCR on it first" if faulty["scan"] else "has only blank pages"
        raise InputError("no-text", f"{source}: no text was found: the PDF {cause}")
    return [
        Notice(code, message.format(_name_pages(faulty[fault])))
        for fault, (code, message) in _WARNINGS.items()
        if faulty[fault]
    ]


def _name_pages(numbers: list[int]) -> str:
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda at: at[1] - at[0])]
    names = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"pages {names}" if len(numbers) > 1 else f"page {names}"
