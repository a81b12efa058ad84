"""The report as Word comments: on a copy of the user's own file, or on a new document."""

import io
from collections.abc import Iterator

import docx
from docx.document import Document
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.oxml.xmlchemy import BaseOxmlElement
from docx.shared import RGBColor
from docx.text.paragraph import Paragraph

from styleseam.analysis import Analysis
from styleseam.reports import wording
from styleseam.reports.markup import direction, writable

AUTHOR = "styleseam"
_DIMMED = RGBColor(0x5B, 0x65, 0x70)
_QUOTED = 40


def render_docx(analysis: Analysis, original: bytes | None) -> bytes:
    """Comment on each flagged passage. With none, one comment gives the verdict instead."""
    document, paragraphs = _compose(analysis)
    for first, last, lines in _comments(analysis):
        comment = document.comments.add_comment(writable("\n".join(lines)), author=AUTHOR, initials="S")
        _anchor(comment.comment_id, paragraphs[first], paragraphs[last])
    output = io.BytesIO()
    document.save(output)
    return output.getvalue()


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


def _anchor(comment_id: int, first: BaseOxmlElement, last: BaseOxmlElement) -> None:
    """Span whole paragraphs, so that no run, field or tracked change is split or entered."""
    identity = {qn("w:id"): str(comment_id)}
    start, reference = OxmlElement("w:commentRangeStart", identity), OxmlElement("w:r")
    reference.append(OxmlElement("w:commentReference", identity))
    properties = first.find(qn("w:pPr"))
    first.insert(0 if properties is None else first.index(properties) + 1, start)
    last.extend([OxmlElement("w:commentRangeEnd", identity), reference])


def _compose(analysis: Analysis) -> tuple[Document, list[BaseOxmlElement]]:
    """A new document with the verdict and the text, and the paragraph of each unit."""
    document = docx.Document()
    properties = document.core_properties
    properties.author, properties.title, properties.comments = AUTHOR, "Style report", ""
    document.add_heading(writable(analysis.source or "Style report"), 0)
    document.add_heading(wording.headline(analysis), 1)
    for line in wording.explanation(analysis), *_context(analysis):
        document.add_paragraph(writable(line))
    document.add_heading("The text", 1)
    # Appending searches the whole body each time; inserting before a last paragraph does not.
    end = document.add_paragraph()
    paragraphs: list[BaseOxmlElement] = []
    for unit in analysis.units:
        paragraph = end.insert_paragraph_before()
        _write(paragraph, unit.text, unit.excluded)
        paragraphs.append(paragraph._p)
    return document, paragraphs


def _write(paragraph: Paragraph, text: str, excluded: str | None) -> None:
    run = paragraph.add_run(writable(text))
    if direction(text) == "rtl":
        run.font.rtl = True
        if not paragraph._p.get_or_add_pPr().xpath("w:bidi"):
            paragraph._p.get_or_add_pPr().append(OxmlElement("w:bidi"))
    if excluded:
        reason = paragraph.add_run(f" [left out: {wording.exclusion_name(excluded)}]")
        reason.italic = True
        run.font.color.rgb = reason.font.color.rgb = _DIMMED
