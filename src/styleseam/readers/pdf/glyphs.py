"""Ask PDFium where the characters of a page stand.

A call through ctypes costs about a microsecond, so positions and fonts are asked for once a word, not once a
character. Right-to-left letters are the exception, since their order has to be rebuilt.
"""

import ctypes
import math
import re
from collections.abc import Iterator
from typing import Any

import pypdfium2.raw as pdfium

from styleseam.readers.pdf.arabic import name_strokes
from styleseam.readers.pdf.layout import RIGHT_TO_LEFT, WIDE, Run, Style, commonest

_RUN = re.compile(r"[^\W\d]+|\d+|\S")
_CHARACTER = re.compile(r"[^\r\n]")
_RIGHT_TO_LEFT = re.compile(f"[{RIGHT_TO_LEFT}]")
_WIDE = re.compile(f"[{WIDE}]")
_BOLD = re.compile(rb"bold|black|heavy|demi|medi\b|medi(?:ital)|cmbx|sfbx", re.IGNORECASE)
_MONO = re.compile(rb"mono(?!type)|monl|courier|consol|menlo|monaco|typewriter|cms?l?tt|sftt", re.IGNORECASE)
_LINE_END_HYPHEN = "\x02"
"""What PDFium puts in the place of a hyphen and the line break after it."""
_SAMPLES = 15


def _keeping_gil(function: Any) -> Any:
    """The same function, without letting other threads in: each could hold up a tiny call for 5 ms."""
    address = ctypes.cast(function, ctypes.c_void_p).value or 0
    return ctypes.PYFUNCTYPE(function.restype, *function.argtypes)(address)


_unicode = _keeping_gil(pdfium.FPDFText_GetUnicode)
_origin = _keeping_gil(pdfium.FPDFText_GetCharOrigin)
_loose_box = _keeping_gil(pdfium.FPDFText_GetLooseCharBox)
_matrix = _keeping_gil(pdfium.FPDFText_GetMatrix)
_font_size = _keeping_gil(pdfium.FPDFText_GetFontSize)
_font_name = _keeping_gil(pdfium.FPDFText_GetFontInfo)
_is_generated = _keeping_gil(pdfium.FPDFText_IsGenerated)
_text_object = _keeping_gil(pdfium.FPDFText_GetTextObject)
_render_mode = _keeping_gil(pdfium.FPDFTextObj_GetTextRenderMode)
_page_object = _keeping_gil(pdfium.FPDFPage_GetObject)
_object_type = _keeping_gil(pdfium.FPDFPageObj_GetType)
_bounds = _keeping_gil(pdfium.FPDFPageObj_GetBounds)


class Glyphs:
    """The characters of one page, turned so that most of them read across from the left."""

    def __init__(self, text_page: Any, box: tuple[float, float, float, float]) -> None:
        self._page = text_page
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._box, self._matrix = pdfium.FS_RECTF(), pdfium.FS_MATRIX()
        self._name = ctypes.create_string_buffer(128)
        self._styles: dict[tuple[bytes, float], Style] = {}
        self.text = name_strokes(self._read_text())

        letters = [match.start() for match in re.finditer(r"\w\w", self.text)]
        samples = letters[:: len(letters) // _SAMPLES + 1]
        self._turn = commonest(((self._direction(index), 1) for index in samples), None) or 0
        self.invisible = 2 * sum(map(self._is_invisible, samples)) > len(samples)
        self.vertical = not self._turn and 2 * sum(map(self._runs_down, samples)) > len(samples)
        self._across, self._up = [(1, 0), (0, 1), (-1, 0), (0, -1)][3 if self.vertical else self._turn]
        xs, ys = zip(self._turned(box[0], box[1]), self._turned(box[2], box[3]), strict=True)
        self._left, self._top = min(xs), min(ys)
        self.width, self.height = max(xs) - self._left, max(ys) - self._top

    def runs(self) -> Iterator[Run]:
        """The runs in PDFium's order, without slanted or sideways ones (watermarks and margin stamps)."""
        text, page, box = self.text, self._page, self._box
        by_character = _RIGHT_TO_LEFT.search(text) is not None
        wide = _WIDE.search(text) is not None
        end = baseline = 0.0
        for match in (_CHARACTER if by_character else _RUN).finditer(text):
            first, last = match.start(), match.end() - 1
            if self._direction(first) != self._turn and not self.vertical and not match[0].isspace():
                continue
            x0, y = self._origin(first)
            _loose_box(page, last, box)
            edges = self._turned(box.left, box.top)[0], self._turned(box.right, box.bottom)[0]
            x0, x1, y = x0 - self._left, max(edges) - self._left, y - self._top
            if x1 < 0 or x0 > self.width or not 0 <= y <= self.height:
                continue
            run = Run(match[0], x0, x1, y, self._style(first), text[first - 1].isspace())
            if wide and run.spaced and _WIDE.search(text, max(first - 2, 0), first + 1):
                # PDFium takes the gaps of justified Japanese for spaces.
                run.spaced = not _is_generated(page, first - 1)
            if run.text in ("-", "\u2010", _LINE_END_HYPHEN):
                run.text, run.apart = "-", self._command(first) != self._command(first - 1)
            if run.spaced and (run.text == "-" or y != baseline):
                # PDFium takes the slight gap beside an added hyphen or a raised mark for a space.
                run.spaced = abs(x0 - end) > 0.16 * run.style.size
            end, baseline = x1, y
            yield run

    def dots(self, page: Any) -> Iterator[tuple[float, float]]:
        """The centres of small round or square shapes. Browsers draw bullets so, not as characters."""
        edges = left, bottom, right, top = [ctypes.c_float() for _ in range(4)]
        for index in range(pdfium.FPDFPage_CountObjects(page)):
            item = _page_object(page, index)
            if _object_type(item) == pdfium.FPDF_PAGEOBJ_PATH:
                _bounds(item, *edges)
                width, height = right.value - left.value, top.value - bottom.value
                if 2 < width < 8 and abs(width - height) < 0.5:
                    x, y = self._turned(left.value + width / 2, bottom.value + height / 2)
                    yield x - self._left, y - self._top

    def _read_text(self) -> str:
        """One character for each of PDFium's indices. Its own text leaves control characters out."""
        page = self._page
        codes = [_unicode(page, index) for index in range(pdfium.FPDFText_CountChars(page))]
        return "".join([chr(code) if code < 0x110000 else "\ufffd" for code in codes])

    def _turned(self, x: float, y: float) -> tuple[float, float]:
        return x * self._across + y * self._up, x * self._up - y * self._across

    def _origin(self, index: int) -> tuple[float, float]:
        _origin(self._page, index, self._x, self._y)
        return self._turned(self._x.value, self._y.value)

    def _direction(self, index: int) -> int | None:
        """Quarter turns from upright, or None for a slant. Leaves the character's matrix in `_matrix`."""
        _matrix(self._page, index, self._matrix)
        turns = math.atan2(self._matrix.b, self._matrix.a) / (math.pi / 2)
        return round(turns) % 4 if math.isfinite(turns) and abs(turns - round(turns)) < 0.1 else None

    def _style(self, index: int) -> Style:
        matrix, page = self._matrix, self._page
        scale = abs(matrix.a * matrix.d - matrix.b * matrix.c) / (math.hypot(matrix.a, matrix.b) or 1)
        size = abs(_font_size(page, index)) * scale
        if not 2 < size < 1000:  # Bitmap fonts keep their size in a matrix that PDFium does not show.
            size = 10.0
        self._name.value = b""
        _font_name(page, index, self._name, len(self._name), None)
        key = name, _ = self._name.value, size
        if key not in self._styles:
            self._styles[key] = Style(round(size, 1), bool(_BOLD.search(name)), bool(_MONO.search(name)))
        return self._styles[key]

    def _command(self, index: int) -> int | None:
        return ctypes.cast(_text_object(self._page, index), ctypes.c_void_p).value

    def _is_invisible(self, index: int) -> bool:
        mode = _render_mode(_text_object(self._page, index))
        return bool(mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE)

    def _runs_down(self, index: int) -> bool:
        places = []
        for at in (index, index + 1):
            _origin(self._page, at, self._x, self._y)
            places.append((self._x.value, self._y.value))
        (x0, y0), (x1, y1) = places
        return _WIDE.match(self.text, index) is not None and y0 - y1 > 2 * abs(x1 - x0) + 1
