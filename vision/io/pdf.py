"""PDFs: pages become pixels, and answers go back as vector shapes."""

import ctypes
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from io import BytesIO
from typing import BinaryIO

import numpy as np
import pypdfium2 as pdfium
from PIL import Image
from pypdfium2 import raw

from vision.arrays import Floats
from vision.io import save
from vision.io.formats import MAX_PAGES, FileError
from vision.io.page import Page, Shape, Shown
from vision.io.paint import paint
from vision.io.pdf_render import Renderer
from vision.io.pdfium import path_of, using_pdfium, with_forms


class Pdf:
    def __init__(self, data: bytes) -> None:
        self._data, self._renderer = data, Renderer(data)
        with using_pdfium(), closing(pdfium.PdfDocument(data)) as pdf:
            self.page_count = len(pdf)
        if self.page_count > MAX_PAGES:
            raise FileError("too-many-pages", limit=MAX_PAGES)

    def page(self, number: int) -> Page:
        return self._render(number, for_reading=True)

    def shown(self, number: int) -> Shown:
        image = self.drawn(number, ())
        return Shown(image, (image.info["dpi"][0] / 72,) * 2, self._data)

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
        self._renderer.close()

    def _render(self, number: int, *, for_reading: bool) -> Page:
        bitmap = self._renderer.render(number, for_reading=for_reading)
        rows = np.frombuffer(bitmap.pixels, np.uint8).reshape(bitmap.height, bitmap.stride)
        pixels = rows[:, : 3 * bitmap.width].reshape(bitmap.height, bitmap.width, 3).copy()
        return Page(number, pixels, bitmap.longer_side / max(pixels.shape[:2]))

    def _with_shapes(self, shapes: Mapping[int, Sequence[Shape]]) -> bytes:
        buffer = BytesIO()  # PDFium writes through a callback, which would swallow a full disk's error
        with using_pdfium(), closing(with_forms(self._data)) as pdf:
            for number, on_page in shapes.items():
                if on_page:
                    _draw(pdf, number - 1, on_page)
            pdf.save(buffer)
        return buffer.getvalue()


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
            raw.FPDFPage_InsertObject(sheet, path_of(shape))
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
        raw.FPDFAnnot_AppendObject(stamp, path_of(shape))
    raw.FPDFPage_CloseAnnot(stamp)
