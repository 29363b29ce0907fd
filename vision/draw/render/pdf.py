"""Renders sheets as the pages of a new PDF, or as layers on the user's PDF, with vector shapes and selectable text."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from io import BytesIO

import numpy as np
import pikepdf
from pikepdf import Dictionary, Name

from vision import deadline
from vision.draw.figures import TextShape
from vision.draw.layers import PURE_WHITE
from vision.draw.render.pdf_fonts import Fonts
from vision.draw.sheets.sheet import Background, Box, PdfAddition, Sheet, SlideLayer, TextLine
from vision.io.images.save import encoded, suits_jpeg
from vision.io.page import Colour, Shape
from vision.io.pdf.layers import with_layers
from vision.io.pdf.page_layer import PageLayer, Rectangle

SHARED_SHAPES = 60  # Once this many shapes persist from earlier slides, they become one object that later pages share.


def pages(sheets: Iterable[Sheet]) -> bytes:
    writer = _Writer()
    for sheet in sheets:
        writer.add(sheet)
    return writer.finished()


def added(data: bytes, additions: Iterable[PdfAddition]) -> bytes:
    """The user's PDF, with each sheet's margins, text and shapes on its page."""
    layers, writer = list[PageLayer](), _Writer()
    for addition in additions:
        for layer, sheet in _layers(addition):
            layers.append(layer)
            writer.add(sheet)
    return with_layers(data, layers, writer.finished()) if layers else data


def _layers(addition: PdfAddition) -> Iterator[tuple[PageLayer, Sheet]]:
    """Margins are painted, since a page that grows would show what its crop box has hidden."""

    def in_points(box: Box) -> Rectangle:
        left, top, right, bottom = (side / addition.scale for side in box)
        return left, top, right, bottom

    sheet = addition.sheet
    bare = replace(sheet, paper=PURE_WHITE, backgrounds=(), labels=(), shapes=())
    margins = [
        Shape((sheet.box.corners, one.box.corners), sheet.paper) for one in sheet.backgrounds if one.box != sheet.box
    ]
    if margins or sheet.labels:
        yield PageLayer(addition.page, in_points(sheet.box), grows=bool(margins)), bare.adding(margins, sheet.labels)
    if sheet.shapes:
        covers = [Box.around(np.concatenate(shape.outlines)) for shape in sheet.shapes]
        box = Box.around(np.array(covers))
        yield (
            PageLayer(addition.page, in_points(box), [*map(in_points, covers)]),
            replace(bare, box=box, shapes=sheet.shapes),
        )


def series(sheet: Sheet, slides: Iterable[SlideLayer]) -> bytes:
    blank, writer = replace(sheet, paper=PURE_WHITE, backgrounds=(), labels=(), shapes=()), _Writer()
    shared, left = [writer.form(sheet)], list[Shape]()
    for slide in slides:
        shapes = slide.shapes if slide.clears else (*left, *slide.shapes)
        writer.add(blank.adding(shapes, slide.labels), under=shared[:1] if slide.clears else shared)
        left += slide.persistent
        if len(left) >= SHARED_SHAPES:
            shared.append(writer.form(blank.adding(left)))
            left = []
    return writer.finished()


class _Writer:
    """Builds a PDF. Its content streams use a sheet's coordinates: pixels, with y running downwards."""

    def __init__(self) -> None:
        self._pdf, self._fonts = pikepdf.new(), Fonts()
        self._faces, self._opacities = (self._pdf.make_indirect(Dictionary()) for _ in range(2))

    def add(self, sheet: Sheet, *, under: Sequence[pikepdf.Object] = ()) -> None:
        box, scale = sheet.box, sheet.points_per_pixel
        content, resources = self._content(sheet, under)
        upright = f"{scale:f} 0 0 {-scale:f} {-box.left * scale:f} {box.bottom * scale:f} cm\n"
        page = Dictionary(Type=Name.Page, MediaBox=[0, 0, *(round(side * scale, 3) for side in box.size)])
        page.Contents, page.Resources = self._stream((upright + content).encode()), resources
        self._pdf.pages.append(pikepdf.Page(self._pdf.make_indirect(page)))

    def form(self, sheet: Sheet) -> pikepdf.Object:
        """The sheet as an object that is stored once, however many pages show it."""
        content, resources = self._content(sheet, ())
        form = self._stream(content.encode())
        form.Subtype, form.BBox, form.Resources = Name.Form, [*sheet.box], resources
        return form

    def finished(self) -> bytes:
        for name, font in self._fonts.embedded(self._pdf).items():
            self._faces[name] = font
        self._pdf.save(file := BytesIO(), deterministic_id=True, min_version="1.6")
        return file.getvalue()

    def _content(self, sheet: Sheet, under: Sequence[pikepdf.Object]) -> tuple[str, Dictionary]:
        objects = {f"/F{number}": form for number, form in enumerate(under)}
        parts = [f"{name} Do" for name in objects]
        if sheet.paper != PURE_WHITE:
            parts.append(self._shape(Shape((sheet.box.corners,), sheet.paper)))
        for number, background in enumerate(sheet.backgrounds):
            objects[f"/I{number}"], (width, height) = self._image(background), background.box.size
            parts.append(f"q {width} 0 0 {-height} {background.box.left} {background.box.bottom} cm /I{number} Do Q")
        parts += [*map(self._text, sheet.labels), *map(self._shape, sheet.shapes)]
        return "\n".join(parts), Dictionary(Font=self._faces, ExtGState=self._opacities, XObject=Dictionary(objects))

    def _image(self, background: Background) -> pikepdf.Object:
        deadline.check()
        if suits_jpeg(background.image):
            image = self._pdf.make_stream(encoded(background.image.copy(), "JPEG"), Filter=Name.DCTDecode)
        else:
            image = self._stream(background.image.tobytes())
        image.Subtype, image.ColorSpace, image.BitsPerComponent = Name.Image, Name.DeviceRGB, 8
        image.Width, image.Height = background.image.size
        return image

    def _text(self, label: TextLine) -> str:
        matrix = f"{label.size:.2f} 0 0 {label.size:.2f} {label.start:.2f} {label.y:.2f}"
        return f"q {_fill(label.colour)} {matrix} cm {self._fonts.line(label.text, label.bold)} Q"

    def _shape(self, shape: Shape) -> str:
        deadline.check()
        if isinstance(shape, TextShape):
            return f"q {_fill(shape.colour)} {shape.matrix} cm {self._fonts.line(shape.text, bold=True)} Q"
        path = "".join(
            ("%.2f %.2f m " + "%.2f %.2f l " * (len(outline) - 1) + "h ") % tuple(outline.ravel().tolist())
            for outline in shape.outlines
        )
        if (level := round(255 * shape.opacity)) == 255:
            return f"{_fill(shape.colour)} {path}f*"
        self._opacities[f"/A{level}"] = Dictionary(ca=round(level / 255, 3))
        return f"q /A{level} gs {_fill(shape.colour)} {path}f* Q"

    def _stream(self, data: bytes) -> pikepdf.Stream:
        """A stream is compressed at once, so that many pages need little memory."""
        return self._pdf.make_stream(zlib.compress(data, 4), Filter=Name.FlateDecode)


def _fill(colour: Colour) -> str:
    """A grey prints with the black ink alone."""
    return (
        f"{colour[0] / 255:.3g} g"
        if len(set(colour)) == 1
        else "{:.3g} {:.3g} {:.3g} rg".format(*np.divide(colour, 255))
    )
