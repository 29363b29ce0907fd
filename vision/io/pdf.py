"""PDFs: pages become pixels, and answers go back as vector shapes. All use of PDFium is here."""

import ctypes
import math
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from io import BytesIO
from typing import BinaryIO

import numpy as np
import pypdfium2 as pdfium
from PIL import Image
from pypdfium2 import raw

from vision.arrays import Floats
from vision.draw.paint import paint
from vision.io import save
from vision.io.formats import MAX_PAGES, FileError
from vision.io.page import Page, Shape

DPI = 200  # a 4 mm cell is then 31 pixels wide
LONGER_SIDE = (1600, 4000)  # in pixels, whatever size a page claims: a scan's is often absurd
LONG_PAGE = 1.6  # a page longer than this many widths is rendered as finely as one of that shape
MOST_PIXELS, MOST_ALONG = 25_000_000, 32_000  # the limits even then; OpenCV warps nothing longer
HAIRLINE = 3  # pixels: a fill may cover half of a line and one pixel more

_pdfium_lock = threading.RLock()  # PDFium is not thread-safe, even across documents


class Pdf:
    def __init__(self, data: bytes) -> None:
        self._data = data
        with _using_pdfium():
            self._pdf = _with_forms(data)
            self.page_count = len(self._pdf)
        if self.page_count > MAX_PAGES:
            self.close()
            raise FileError("too-many-pages", limit=MAX_PAGES)

    def page(self, number: int) -> Page:
        return self._render(number, for_reading=True)

    def drawn(self, number: int, shapes: Sequence[Shape]) -> Image.Image:
        page = self._render(number, for_reading=False)
        image = Image.fromarray(page.pixels)
        image.info["dpi"] = (72 / page.unit,) * 2
        for shape in shapes:
            paint(image, replace(shape, outlines=tuple(outline / page.unit for outline in shape.outlines)))
        return image

    def write(self, file: BinaryIO, shapes: Mapping[int, Sequence[Shape]], file_format: str) -> None:
        if file_format == "TIFF":
            save.write_tiff(file, (self.drawn(number, shapes[number]) for number in sorted(shapes)))
        elif file_format != "PDF":
            save.write_picture(file, self.drawn(min(shapes), shapes[min(shapes)]), file_format)
        else:
            file.write(self._with_shapes(shapes))

    def close(self) -> None:
        with _pdfium_lock:
            self._pdf.close()

    def _render(self, number: int, *, for_reading: bool) -> Page:
        with _using_pdfium(), closing(self._pdf[number - 1]) as sheet:
            longer = max(sheet.get_size())
            scale = _scale(*sorted(sheet.get_size()))
            if for_reading:
                _thicken_hairlines(sheet, scale)
            with closing(sheet.render(scale=scale, rev_byteorder=True)) as bitmap:
                pixels = np.array(bitmap.to_numpy()[..., :3])
        return Page(number, pixels, longer / max(pixels.shape[:2]))

    def _with_shapes(self, shapes: Mapping[int, Sequence[Shape]]) -> bytes:
        buffer = BytesIO()  # PDFium writes through a callback, which would swallow a full disk's error
        with _using_pdfium(), closing(_with_forms(self._data)) as pdf:
            for number, on_page in shapes.items():
                if on_page:
                    _draw(pdf, number - 1, on_page)
            pdf.save(buffer)
        return buffer.getvalue()


@contextmanager
def _using_pdfium() -> Iterator[None]:
    with _pdfium_lock:
        try:
            yield
        except (pdfium.PdfiumError, ValueError, ZeroDivisionError) as error:
            locked = getattr(error, "err_code", None) in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
            raise (FileError("password") if locked else FileError("damaged", format="PDF")) from error


def _with_forms(data: bytes) -> pdfium.PdfDocument:
    """PDFium draws form fields only when asked to, and then tints them unless told not to."""
    pdf = pdfium.PdfDocument(data)
    pdf.init_forms()
    if pdf.formenv:
        raw.FPDF_SetFormFieldHighlightAlpha(pdf.formenv, 0)
    return pdf


def _scale(shorter: float, longer: float) -> float:
    """Pixels to a point."""
    usual = min(max(DPI / 72, LONGER_SIDE[0] / longer), LONGER_SIDE[1] / min(longer, LONG_PAGE * shorter))
    return min(usual, math.sqrt(MOST_PIXELS / (shorter * longer)), MOST_ALONG / longer)


def _thicken_hairlines(sheet: pdfium.PdfPage, scale: float) -> None:
    """Only until the page is closed. PDFium rounds a filled cell out to whole pixels, which wipes out its outline."""
    scales, width = [scale], ctypes.c_float()  # pixels to a unit, at each depth of nested forms
    for item in sheet.get_objects(filter=[raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_FORM]):
        a, b, c, d, *_ = item.get_matrix().get()
        scales[item.level + 1 :] = [unit := scales[item.level] * abs(a * d - b * c) ** 0.5]
        if unit and raw.FPDFPageObj_GetStrokeWidth(item, width) and width.value * unit < HAIRLINE / 2:
            raw.FPDFPageObj_SetStrokeWidth(item, HAIRLINE / unit)


def _placement(sheet: pdfium.PdfPage) -> tuple[Floats, Floats]:
    """Where the top left of the page as shown, and its two axes, lie in the PDF: it may be rotated and cropped."""

    def corner(across: int, down: int) -> Floats:
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDF_DeviceToPage(sheet, 0, 0, 1, 1, 0, across, down, x, y)
        return np.array([x.value, y.value])

    width, height = sheet.get_size()
    origin = corner(0, 0)
    return origin, np.array([(corner(1, 0) - origin) / width, (corner(0, 1) - origin) / height])


def _draw(pdf: pdfium.PdfDocument, index: int, shapes: Sequence[Shape]) -> None:
    """Viewers paint a page's content, then its annotations in order, then its form fields. The shapes go last."""
    with closing(pdf[index]) as sheet:
        if raw.FPDF_ANNOT_WIDGET in _annotations_under(sheet, _placed(sheet, shapes)):
            raw.FPDFPage_Flatten(sheet, raw.FLAT_NORMALDISPLAY)  # it shows once the page is loaded again
    with closing(pdf[index]) as sheet:
        placed = _placed(sheet, shapes)
        if _annotations_under(sheet, placed) - {raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP}:
            _stamp(sheet, placed)
            return
        for shape in placed:
            raw.FPDFPage_InsertObject(sheet, _path(shape))
        sheet.gen_content()


def _placed(sheet: pdfium.PdfPage, shapes: Sequence[Shape]) -> list[Shape]:
    origin, axes = _placement(sheet)
    return [replace(shape, outlines=tuple(origin + outline @ axes for outline in shape.outlines)) for shape in shapes]


def _bounds(shapes: Sequence[Shape]) -> tuple[float, float, float, float]:
    """Left, top, right and bottom, where y runs upwards."""
    points = np.concatenate([outline for shape in shapes for outline in shape.outlines])
    (left, bottom), (right, top) = points.min(axis=0).tolist(), points.max(axis=0).tolist()
    return left, top, right, bottom


def _annotations_under(sheet: pdfium.PdfPage, shapes: Sequence[Shape]) -> set[int]:
    """Their kinds."""
    left, top, right, bottom = _bounds(shapes)
    kinds, box = set(), raw.FS_RECTF()
    for index in range(raw.FPDFPage_GetAnnotCount(sheet)):
        annotation = raw.FPDFPage_GetAnnot(sheet, index)
        if raw.FPDFAnnot_GetRect(annotation, box):
            xs, ys = sorted((box.left, box.right)), sorted((box.bottom, box.top))
            if xs[0] < right and left < xs[1] and ys[0] < top and bottom < ys[1]:
                kinds.add(raw.FPDFAnnot_GetSubtype(annotation))
        raw.FPDFPage_CloseAnnot(annotation)
    return kinds


def _stamp(sheet: pdfium.PdfPage, shapes: Sequence[Shape]) -> None:
    stamp = raw.FPDFPage_CreateAnnot(sheet, raw.FPDF_ANNOT_STAMP)
    raw.FPDFAnnot_SetRect(stamp, raw.FS_RECTF(*_bounds(shapes)))
    raw.FPDFAnnot_SetFlags(stamp, raw.FPDF_ANNOT_FLAG_PRINT)
    for shape in shapes:
        raw.FPDFAnnot_AppendObject(stamp, _path(shape))
    raw.FPDFPage_CloseAnnot(stamp)


def _path(shape: Shape) -> object:
    path = None
    for outline in shape.outlines:
        first, *rest = outline.round(2).tolist()
        if path is None:
            path = raw.FPDFPageObj_CreateNewPath(*first)
        else:
            raw.FPDFPath_MoveTo(path, *first)
        for point in rest:
            raw.FPDFPath_LineTo(path, *point)
        raw.FPDFPath_Close(path)
    raw.FPDFPageObj_SetFillColor(path, *shape.colour, round(255 * shape.opacity))
    raw.FPDFPath_SetDrawMode(path, raw.FPDF_FILLMODE_ALTERNATE, False)
    return path
