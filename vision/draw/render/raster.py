"""Renders a sheet as pixels."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np
from PIL import Image

from vision.draw import typeface
from vision.draw.sheets.sheet import Background, Box, Sheet, SlideLayer, TextLine, moved
from vision.io.formats import MAX_PIXELS, FileError
from vision.io.images.paint import coverage, paint
from vision.io.page import Shape

MOST_PIXELS = 2 * MAX_PIXELS  # the largest input, with its margins
PHASES = 4  # the number of subpixel positions at which a glyph may start


def pixels(sheet: Sheet) -> Image.Image:
    if sheet.box.area > MOST_PIXELS:
        raise FileError("too-large-to-draw", limit=MOST_PIXELS // 10**6)
    image = Image.new("RGB", sheet.box.size, sheet.paper)
    image.info = dict(sheet.info)
    for background in sheet.backgrounds:
        image.paste(background.image, (background.box.left - sheet.box.left, background.box.top - sheet.box.top))
    return _painted(image, sheet.box, sheet.shapes, sheet.labels)


def flattened(sheet: Sheet) -> Sheet:
    """Renders a sheet into its background, for when it is needed as pixels more than once."""
    return replace(sheet, backgrounds=(Background(pixels(sheet), sheet.box),), labels=(), shapes=())


def series(sheet: Sheet, slides: Iterable[SlideLayer]) -> Iterator[tuple[SlideLayer, Image.Image]]:
    """Renders slides one at a time. A persistent shape is painted once, and not again for each later slide."""
    start = pixels(sheet)
    so_far = start.copy()
    for slide in slides:
        yield slide, _painted((start if slide.clears else so_far).copy(), sheet.box, slide.shapes, slide.labels)
        _painted(so_far, sheet.box, slide.persistent, ())


def _painted(image: Image.Image, box: Box, shapes: Iterable[Shape], labels: Iterable[TextLine]) -> Image.Image:
    for label in labels:
        start, baseline = label.start - box.left, label.y - box.top
        for glyph in typeface.glyphs(label.text, label.bold):
            x, phase = divmod(round((start + glyph.x * label.size) * PHASES), PHASES)
            if rendered := _glyph_mask(glyph.face, glyph.id, label.size, phase):
                mask, left, top = rendered
                image.paste(label.colour, (x + left, round(baseline + glyph.y * label.size) + top), mask)
    for shape in shapes:
        paint(image, moved(shape, -box.left, -box.top))
    return image


@lru_cache(maxsize=1024)
def _glyph_mask(face: str, glyph: int, size: float, phase: int) -> tuple[Image.Image, int, int] | None:
    """A glyph's mask and the position of its corner, or None for a space."""
    outlines = tuple(np.array(outline) * size + (phase / PHASES, 0) for outline in typeface.outlines(face, glyph))
    if not outlines:
        return None
    box = Box.around(np.concatenate(outlines))
    return coverage(Shape(outlines, (0, 0, 0), by_winding=True), box.left, box.top, *box.size), box.left, box.top
