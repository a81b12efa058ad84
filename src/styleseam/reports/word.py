"""The report as Word comments: on a copy of the user's own file, or on a new document."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from datetime import UTC, datetime

import docx
from docx.oxml import OxmlElement
from docx.shared import RGBColor
from docx.text.paragraph import Paragraph
from lxml import etree

from styleseam.analysis import AnalysedUnit, Analysis
from styleseam.errors import InputError
from styleseam.readers.docx import paragraphs_of
from styleseam.readers.package import Element
from styleseam.reports import wording
from styleseam.reports.markup import direction, rows, writable
from styleseam.reports.word_comments import AUTHOR, WordCopy

_DIMMED = RGBColor(0x5B, 0x65, 0x70)
_QUOTED = 40


def render_docx(analysis: Analysis, original: bytes | None) -> bytes:
    """Comment on each flagged passage. With none, one comment gives the verdict instead.

    `original` is the Word file that was analysed, or None for any other input.
    """
    if original is None:
        return _commented(analysis, *_compose(analysis))
    source = analysis.source or "the file"
    try:
        copy = WordCopy(original)
        found = paragraphs_of(original, source, copy.body, [unit.text for unit in analysis.units])
        return _commented(analysis, copy, found)
    except (zipfile.BadZipFile, zlib.error, etree.XMLSyntaxError, KeyError, NotImplementedError) as error:
        # Reading needs only the text. Copying touches every part.
        raise InputError("damaged", f"{source}: a part is damaged; save the file again in Word") from error


def _commented(analysis: Analysis, copy: WordCopy, paragraphs: list[list[Element]]) -> bytes:
    """`paragraphs` holds each unit's. A footnote has none, and takes the paragraph that refers to it."""
    spans, latest = [], list(copy.body.iter("{*}p"))[:1]
    for own in paragraphs:
        spans.append(latest := own or latest[-1:])
    for first, last, lines in _comments(analysis):
        copy.comment(spans[first][0], spans[last][-1], [writable(line) for line in lines])
    return copy.to_bytes()


def _comments(analysis: Analysis) -> Iterator[tuple[int, int, list[str]]]:
    """The first and last unit of each comment, and its lines."""
    flagged = wording.flagged(analysis)
    if not flagged and analysis.units:
        yield 0, 0, [f"{wording.headline(analysis)}.", wording.explanation(analysis), *_context(analysis)]
    for number, index in enumerate(flagged, 1):
        segment = analysis.segments[index]
        opening, closing = analysis.units[segment.first].text, analysis.units[segment.last].text
        lines = [
            f"Passage {number} of {len(flagged)} reads differently from the rest "
            f"({wording.count(segment.words, 'word')}, style {segment.author})."
        ]
        if analysis.unit != "paragraph":
            lines.append(f"It runs from “{opening[:_QUOTED]}…” to “…{closing[-_QUOTED:]}”.")
        lines += [f"• {wording.evidence_line(item)}" for item in analysis.evidence if item.segment == index]
        if segment.subject_changes:
            lines.append(wording.SUBJECT_CHANGES)
        yield segment.first, segment.last, [*lines, *_context(analysis)]


def _context(analysis: Analysis) -> list[str]:
    """What no verdict should be read without."""
    rates = [wording.false_alarm_line(analysis), wording.stitched_line(analysis)]
    return [*filter(None, rates), *(note.message for note in analysis.warnings), " ".join(wording.CAVEATS)]


def _compose(analysis: Analysis) -> tuple[WordCopy, list[list[Element]]]:
    """A new document with the verdict and the text, and the paragraph of each unit."""
    document = docx.Document()
    properties = document.core_properties
    properties.author, properties.title, properties.comments = AUTHOR, "Style report", ""
    properties.created = properties.modified = datetime.now(UTC)
    document.add_heading(writable(analysis.source or "Style report"), 0)
    document.add_heading(wording.headline(analysis), 1)
    for line in wording.explanation(analysis), *_context(analysis):
        document.add_paragraph(writable(line))
    document.add_heading("The text", 1)
    summary_length, text = len(document.paragraphs), rows(analysis.units)
    # Appending searches the whole body each time; inserting before a last paragraph does not.
    end = document.add_paragraph()
    for row in text:
        _write(end.insert_paragraph_before(), [analysis.units[index] for index in row])
    document.save(output := io.BytesIO())
    copy = WordCopy(output.getvalue())
    written = copy.body.findall("{*}p")[summary_length:-1]
    return copy, [[paragraph] for paragraph, row in zip(written, text, strict=True) for _ in row]


def _write(paragraph: Paragraph, units: list[AnalysedUnit]) -> None:
    text = writable(" ".join(unit.text for unit in units))
    run = paragraph.add_run(text)
    if direction(text) == "rtl":
        run.font.rtl = True
        paragraph._p.get_or_add_pPr().append(OxmlElement("w:bidi"))
    if excluded := units[0].excluded:
        reason = paragraph.add_run(f" [left out: {wording.exclusion_name(excluded)}]")
        reason.italic = True
        run.font.color.rgb = reason.font.color.rgb = _DIMMED
