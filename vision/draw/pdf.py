"""Sheets as the pages of a PDF: vector shapes and real text, over the user's picture or the page of their PDF."""

import ctypes
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from io import BytesIO
from typing import Any

import numpy as np
import pypdfium2 as pdfium
from pypdfium2 import raw

from vision.draw import typeface
from vision.draw.layers import PURE_WHITE
from vision.draw.sheet import Box, Frame, Ground, Sheet, TextLine
from vision.io.page import Shape
from vision.io.pdfium import path_of, using_pdfium, with_forms
from vision.io.save import suits_jpeg, write_picture

# Every page gets the same subset of the font, so sheets can be written as they come.
LETTERS = "".join(map(chr, (*range(0x20, 0x7F), *range(0xA0, 0x100)))) + "‘’“”–—…"
FOLD = 60  # shapes: this many that frames have left become one object, which later pages share


def pages(sheets: Iterable[Sheet]) -> bytes:
    with _writing() as writer:
        for sheet in sheets:
            writer.add(sheet)
        return writer.finished()


def replacing(data: bytes, sheets: Iterable[tuple[int, Sheet]]) -> bytes:
    """The user's PDF, with a sheet in place of each page that is named by its number."""
    with _writing(data) as writer:
        for number, sheet in sheets:
            writer.add(sheet, index=number - 1)
            writer.pdf.del_page(number)
        return writer.finished()


def series(sheet: Sheet, frames: Iterable[Frame]) -> bytes:
    blank = replace(sheet, paper=PURE_WHITE, grounds=(), labels=(), shapes=())
    with _writing() as writer:
        shared: list[Any] = [writer.form(sheet)]
        left: list[Shape] = []
        for frame in frames:
            shapes = frame.shapes if frame.afresh else (*left, *frame.shapes)
            writer.add(blank.adding(shapes, frame.labels), under=shared[:1] if frame.afresh else shared)
            left += frame.leaves
            if len(left) >= FOLD:
                shared.append(writer.form(blank.adding(left)))
                left = []
        return writer.finished()


@contextmanager
def _writing(data: bytes | None = None) -> Iterator["_Writer"]:
    with using_pdfium(), ExitStack() as stack:
        yield _Writer(stack, data)


class _Writer:
    def __init__(self, stack: ExitStack, data: bytes | None = None) -> None:
        self._stack = stack
        self.pdf = stack.enter_context(closing(pdfium.PdfDocument(data) if data else pdfium.PdfDocument.new()))
        self._fonts: dict[bool, Any] = {}
        self._sources: dict[int, pdfium.PdfDocument] = {}

    def add(self, sheet: Sheet, *, under: Sequence[Any] = (), index: int | None = None) -> None:
        box, scale = sheet.box, sheet.points_per_pixel
        with closing(self.pdf.new_page(*(side * scale for side in box.size), index=index)) as page:
            for form in under:
                page.insert_obj(form.as_pageobject())
            if sheet.paper != PURE_WHITE:
                corners = np.array(box)[[[0, 1], [2, 1], [2, 3], [0, 3]]]
                raw.FPDFPage_InsertObject(page, path_of(_placed(Shape((corners,), sheet.paper), box, scale)))
            for ground in sheet.grounds:
                item = self._vectors(ground) if ground.vectors else self._image(ground)
                x, y = ground.box.left - box.left, box.bottom - ground.box.bottom
                item.transform(pdfium.PdfMatrix().translate(x, y).scale(scale, scale))
                page.insert_obj(item)
            for label in sheet.labels:
                if label.text:
                    raw.FPDFPage_InsertObject(page, self._text(label, box, scale))
            for shape in sheet.shapes:
                raw.FPDFPage_InsertObject(page, path_of(_placed(shape, box, scale)))
            page.gen_content()

    def form(self, sheet: Sheet) -> Any:
        """The sheet as an object that is stored once, however many pages show it."""
        scratch = _Writer(self._stack)
        scratch.add(sheet)
        return self._copied(scratch.pdf, 0, self.pdf)

    def finished(self) -> bytes:
        buffer = BytesIO()
        self.pdf.save(buffer)
        return buffer.getvalue()

    def _copied(self, source: pdfium.PdfDocument, index: int, into: pdfium.PdfDocument) -> Any:
        """A page as a form. It must be closed before either document."""
        return self._stack.enter_context(closing(source.page_as_xobject(index, into)))

    def _image(self, ground: Ground) -> Any:
        item = pdfium.PdfImage.new(self.pdf)
        if suits_jpeg(ground.image):
            file = BytesIO()
            write_picture(file, ground.image.copy(), "JPEG")
            item.load_jpeg(BytesIO(file.getvalue()), inline=True)
        else:
            item.set_bitmap(pdfium.PdfBitmap.from_pil(ground.image))
        item.set_matrix(pdfium.PdfMatrix().scale(*ground.box.size))
        return item

    def _vectors(self, ground: Ground) -> Any:
        """The ground's part of the page, a point to a pixel. It goes by way of a page of that size, which clips it."""
        whole = ground.vectors
        assert whole
        if (key := id(whole.data)) not in self._sources:
            self._sources[key] = self._stack.enter_context(closing(with_forms(whole.data)))
        source = self._sources[key]
        with closing(source[whole.number - 1]) as page:
            width, height = page.get_size()
            raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)  # a copy of a page has no annotations or form fields
        scratch = _Writer(self._stack).pdf
        with closing(scratch.new_page(*ground.box.size)) as page:
            item = self._copied(source, whole.number - 1, scratch).as_pageobject()
            matrix = pdfium.PdfMatrix().scale(whole.box.size[0] / width, whole.box.size[1] / height)
            item.transform(matrix.translate(whole.box.left - ground.box.left, ground.box.bottom - whole.box.bottom))
            page.insert_obj(item)
            page.gen_content()
        return self._copied(scratch, 0, self.pdf).as_pageobject()

    def _text(self, label: TextLine, box: Box, scale: float) -> Any:
        if label.bold not in self._fonts:
            data = typeface.subset(LETTERS, label.bold)
            buffer = (ctypes.c_uint8 * len(data)).from_buffer_copy(data)
            self._fonts[label.bold] = raw.FPDFText_LoadFont(self.pdf, buffer, len(data), raw.FPDF_FONT_TRUETYPE, True)
            self._stack.callback(raw.FPDFFont_Close, self._fonts[label.bold])
        item = raw.FPDFPageObj_CreateTextObj(self.pdf, self._fonts[label.bold], label.size * scale)
        text = ctypes.create_string_buffer(f"{label.text}\0".encode("utf-16-le"))
        raw.FPDFText_SetText(item, ctypes.cast(text, raw.FPDF_WIDESTRING))
        raw.FPDFPageObj_SetFillColor(item, *label.colour, 255)
        raw.FPDFPageObj_Transform(item, 1, 0, 0, 1, (label.start - box.left) * scale, (box.bottom - label.y) * scale)
        return item


def _placed(shape: Shape, box: Box, scale: float) -> Shape:
    """In points, with y upwards."""
    origin = np.array([box.left, box.bottom])
    return replace(shape, outlines=tuple((outline - origin) * (scale, -scale) for outline in shape.outlines))
