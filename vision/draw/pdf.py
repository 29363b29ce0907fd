"""Sheets as the pages of a new PDF, or as layers on the user's: vector shapes and real text."""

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
from vision.draw.sheet import Addition, Box, Frame, Ground, Sheet, TextLine
from vision.io.page import Shape
from vision.io.pdf_layers import Layer, Rectangle, undated, with_layers
from vision.io.pdfium import using_pdfium
from vision.io.save import suits_jpeg, write_picture

# Every page gets the same subset of the font, so sheets can be written as they come.
LETTERS = "".join(map(chr, (*range(0x20, 0x7F), *range(0xA0, 0x100)))) + "‘’“”–—…"
FOLD = 60  # shapes: this many that frames have left become one object, which later pages share


def pages(sheets: Iterable[Sheet]) -> bytes:
    with _writing() as writer:
        for sheet in sheets:
            writer.add(sheet)
        return writer.finished()


def added(data: bytes, additions: Iterable[Addition]) -> bytes:
    """The user's PDF, with each sheet's margins, text and shapes on its page."""
    layers: list[Layer] = []
    with _writing() as writer:
        for addition in additions:
            for layer, sheet in _layers(addition):
                layers.append(layer)
                writer.add(sheet)
        return with_layers(data, layers, writer.finished()) if layers else data


def _layers(addition: Addition) -> Iterator[tuple[Layer, Sheet]]:
    """Margins are painted, since a page that grows would show what its crop box has hidden."""

    def in_points(box: Box) -> Rectangle:
        left, top, right, bottom = (side / addition.scale for side in box)
        return left, top, right, bottom

    sheet = addition.sheet
    bare = replace(sheet, paper=PURE_WHITE, grounds=(), labels=(), shapes=())
    margins = [
        Shape((sheet.box.corners, one.box.corners), sheet.paper) for one in sheet.grounds if one.box != sheet.box
    ]
    if margins or sheet.labels:
        yield Layer(addition.page, in_points(sheet.box), grows=bool(margins)), bare.adding(margins, sheet.labels)
    if sheet.shapes:
        covers = [Box.around(np.concatenate(shape.outlines)) for shape in sheet.shapes]
        box = Box.around(np.array(covers))
        yield (
            Layer(addition.page, in_points(box), [*map(in_points, covers)]),
            replace(bare, box=box, shapes=sheet.shapes),
        )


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
def _writing() -> Iterator["_Writer"]:
    with using_pdfium(), ExitStack() as stack:
        yield _Writer(stack)


class _Writer:
    def __init__(self, stack: ExitStack) -> None:
        self._stack = stack
        self.pdf = stack.enter_context(closing(pdfium.PdfDocument.new()))
        self._fonts: dict[bool, Any] = {}

    def add(self, sheet: Sheet, *, under: Sequence[Any] = ()) -> None:
        box, scale = sheet.box, sheet.points_per_pixel
        with closing(self.pdf.new_page(*(side * scale for side in box.size))) as page:
            for form in under:
                page.insert_obj(form.as_pageobject())
            if sheet.paper != PURE_WHITE:
                raw.FPDFPage_InsertObject(page, _path(Shape((box.corners,), sheet.paper), box, scale))
            for ground in sheet.grounds:
                item = self._image(ground)
                x, y = ground.box.left - box.left, box.bottom - ground.box.bottom
                item.transform(pdfium.PdfMatrix().translate(x, y).scale(scale, scale))
                page.insert_obj(item)
            for label in sheet.labels:
                if label.text:
                    raw.FPDFPage_InsertObject(page, self._text(label, box, scale))
            for shape in sheet.shapes:
                raw.FPDFPage_InsertObject(page, _path(shape, box, scale))
            page.gen_content()

    def form(self, sheet: Sheet) -> Any:
        """The sheet as an object that is stored once, however many pages show it."""
        scratch = _Writer(self._stack)
        scratch.add(sheet)
        return self._stack.enter_context(closing(scratch.pdf.page_as_xobject(0, self.pdf)))

    def finished(self) -> bytes:
        buffer = BytesIO()
        self.pdf.save(buffer)
        return undated(buffer.getvalue())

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


def _path(shape: Shape, box: Box, scale: float) -> object:
    """In points, with y upwards."""
    path = None
    for outline in shape.outlines:
        first, *rest = ((outline - (box.left, box.bottom)) * (scale, -scale)).round(2).tolist()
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
