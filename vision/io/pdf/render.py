"""Renders a PDF's pages with PDFium. It does not import numpy, so that the rendering process starts quickly."""

import ctypes
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from vision.io.formats import FileError
from vision.io.pdf.scale import render_scale

MOST_CHARACTERS = 50_000  # No page of puzzles has more text, and each character takes a call to read.
INVISIBLE = (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP)
HAIRLINE = 3  # pixels: a fill may cover half of a line and one pixel more

_lock = threading.RLock()  # PDFium is not thread-safe, even across documents


@contextmanager
def using_pdfium() -> Iterator[None]:
    with _lock:
        try:
            yield
        except (pdfium.PdfiumError, ValueError, ZeroDivisionError) as error:
            locked = getattr(error, "err_code", None) in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
            raise (FileError("password") if locked else FileError("damaged", format="PDF")) from error


def with_forms(data: bytes) -> pdfium.PdfDocument:
    """PDFium draws form fields only when asked to, and then tints them unless told not to."""
    pdf = pdfium.PdfDocument(data)
    pdf.init_forms()
    if pdf.formenv:
        raw.FPDF_SetFormFieldHighlightAlpha(pdf.formenv, 0)
    return pdf


class Bitmap(NamedTuple):
    pixels: bytes  # RGB
    width: int
    height: int
    stride: int  # bytes to a row
    longer_side: float  # of the page, in points
    digits: list[tuple[str, float, float]]  # Each digit of the page's text, with its middle in pixels.


class Renderer:
    """A render cannot be interrupted, so a caller with a time limit runs this in a process of its own."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self._pdf: pdfium.PdfDocument | None = None

    def render(self, number: int, *, for_reading: bool) -> Bitmap:
        with using_pdfium():
            self._pdf = self._pdf or with_forms(self.data)
            with closing(self._pdf[number - 1]) as page:
                scale, longer = render_scale(*sorted(page.get_size())), max(page.get_size())
                if for_reading:
                    _thicken_hairlines(page, scale)
                with closing(
                    page.render(scale=scale, rev_byteorder=True, force_bitmap_format=raw.FPDFBitmap_BGR)
                ) as made:
                    digits = _digits(page, made) if for_reading else []
                    return Bitmap(bytes(made.buffer), made.width, made.height, made.stride, longer, digits)

    def close(self) -> None:
        if self._pdf:
            with using_pdfium():
                self._pdf.close()
        self._pdf = None


def _digits(page: pdfium.PdfPage, bitmap: pdfium.PdfBitmap) -> list[tuple[str, float, float]]:
    """Invisible text is left out. It is mostly a scanner's OCR, which errs just where Tesseract does."""
    found, converter = [], bitmap.get_posconv(page)
    with closing(page.get_textpage()) as text:
        for index in range(min(text.count_chars(), MOST_CHARACTERS)):
            code = raw.FPDFText_GetUnicode(text, index)
            if not ord("0") <= code <= ord("9"):
                continue
            if raw.FPDFTextObj_GetTextRenderMode(raw.FPDFText_GetTextObject(text, index)) not in INVISIBLE:
                left, bottom, right, top = text.get_charbox(index)
                x, y = converter.to_bitmap((left + right) / 2, (bottom + top) / 2)
                found.append((chr(code), x, y))
    return found


def _thicken_hairlines(page: pdfium.PdfPage, scale: float) -> None:
    """PDFium rounds a filled cell out to whole pixels, which hides a hairline.

    The change lasts until the page closes.
    """
    scales, width = [scale], ctypes.c_float()  # pixels to a unit, at each depth of nested forms
    for item in page.get_objects(filter=[raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_FORM]):
        a, b, c, d, *_ = item.get_matrix().get()
        scales[item.level + 1 :] = [unit := scales[item.level] * abs(a * d - b * c) ** 0.5]
        if unit and raw.FPDFPageObj_GetStrokeWidth(item, width) and width.value * unit < HAIRLINE / 2:
            raw.FPDFPageObj_SetStrokeWidth(item, HAIRLINE / unit)
