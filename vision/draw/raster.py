"""A sheet as pixels."""

from collections.abc import Iterable, Iterator

from PIL import Image, ImageDraw

from vision.draw import typeface
from vision.draw.sheet import Box, Frame, Sheet, TextLine, moved
from vision.io.page import Shape
from vision.io.paint import paint


def pixels(sheet: Sheet) -> Image.Image:
    image = Image.new("RGB", sheet.box.size, sheet.paper)
    image.info = dict(sheet.info)
    for ground in sheet.grounds:
        image.paste(ground.image, (ground.box.left - sheet.box.left, ground.box.top - sheet.box.top))
    return _painted(image, sheet.box, sheet.shapes, sheet.labels)


def series(sheet: Sheet, frames: Iterable[Frame]) -> Iterator[Image.Image]:
    """One at a time. What a frame leaves is painted once, not again for each later frame."""
    start = pixels(sheet)
    so_far = start.copy()
    for frame in frames:
        yield _painted((start if frame.afresh else so_far).copy(), sheet.box, frame.shapes, frame.labels)
        _painted(so_far, sheet.box, frame.leaves, ())


def _painted(image: Image.Image, box: Box, shapes: Iterable[Shape], labels: Iterable[TextLine]) -> Image.Image:
    pen = ImageDraw.Draw(image)
    for label in labels:
        font = typeface.font(label.size, label.bold)
        pen.text(
            (label.x - box.left, label.y - box.top), label.text, label.colour, font, "ms" if label.centred else "ls"
        )
    for shape in shapes:
        paint(image, moved(shape, -box.left, -box.top))
    return image
