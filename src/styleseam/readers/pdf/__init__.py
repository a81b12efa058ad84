"""PDF: rebuild paragraphs from where the letters stand.

glyphs → lines → (without furniture) columns → (without notes and tables) paragraphs → blocks
"""

from styleseam.readers.blocks import Reading
from styleseam.readers.misuse import undo_misused_markup
from styleseam.readers.pdf.arabic import pair_brackets
from styleseam.readers.pdf.asides import mark_contents, mark_footnotes, mark_tables
from styleseam.readers.pdf.columns import split_columns
from styleseam.readers.pdf.furniture import drop_furniture
from styleseam.readers.pdf.joining import Joiner
from styleseam.readers.pdf.margins import measure
from styleseam.readers.pdf.pages import page_warnings, read_pages
from styleseam.readers.pdf.paragraphs import build_paragraphs
from styleseam.readers.pdf.roles import to_blocks
from styleseam.readers.pdf.setting import Setting


def read_pdf(data: bytes, source: str) -> Reading:
    pages = read_pages(data, source)
    drop_furniture(pages)
    warnings = page_warnings(pages, source)
    columns = [column for page in pages for column in split_columns(page)]
    lines = [line for column in columns for line in column]
    measure(columns)
    setting = Setting.of(lines)
    mark_footnotes(columns, setting)
    mark_contents(columns)
    mark_tables(lines, setting)
    paragraphs = build_paragraphs(lines, setting)
    joiner = Joiner(lines)
    texts = [pair_brackets(joiner.join(paragraph)) for paragraph in paragraphs]
    return Reading(undo_misused_markup(to_blocks(paragraphs, texts, setting)), warnings)
