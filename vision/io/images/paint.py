"""Paints shapes on an image, with anti-aliasing. Only the pixels under a shape are touched."""

from collections.abc import Iterable
from functools import reduce

import numpy as np
from PIL import Image, ImageChops, ImageDraw

from vision import deadline
from vision.arrays import Points
from vision.io.page import Shape

SUPERSAMPLED_SIDE = 600  # Supersampling: a shape is drawn about this many pixels wide, and then reduced.
MOST_SUPERSAMPLING = 8


def paint(image: Image.Image, shape: Shape) -> None:
    """Paint on an RGB or RGBA picture, in place."""
    deadline.check()
    points = np.concatenate(shape.outlines)
    left, top = map(int, np.maximum(np.floor(points.min(axis=0)), 0))
    right, bottom = map(int, np.minimum(np.ceil(points.max(axis=0)), image.size))
    if right <= left or bottom <= top:
        return
    mask = coverage(shape, left, top, right - left, bottom - top)
    if image.mode == "RGBA":
        patch = Image.new("RGBA", mask.size, shape.colour)
        patch.putalpha(mask)
        image.alpha_composite(patch, (left, top))
    else:
        image.paste(shape.colour, (left, top, right, bottom), mask)


def coverage(shape: Shape, left: float, top: float, width: int, height: int) -> Image.Image:
    """How much of each pixel in this box the shape hides, from 0 to 255."""
    factor = min(max(SUPERSAMPLED_SIDE // max(width, height), 2), MOST_SUPERSAMPLING)
    size, full = (width * factor, height * factor), round(255 * shape.opacity)
    outlines = ((outline - (left, top)) * factor for outline in shape.outlines)
    return (_by_winding if shape.by_winding else _even_odd)(outlines, size, full).reduce(factor)


def _even_odd(outlines: Iterable[Points], size: tuple[int, int], full: int) -> Image.Image:
    return reduce(ImageChops.difference, (_filled(outline, size, full) for outline in outlines))


def _by_winding(outlines: Iterable[Points], size: tuple[int, int], full: int) -> Image.Image:
    turns = np.zeros(size[::-1], np.int8)
    for outline in outlines:
        x, y = outline.T
        turns += np.asarray(_filled(outline, size, 1), np.int8) * (1 if x @ np.roll(y, 1) > y @ np.roll(x, 1) else -1)
    return Image.fromarray((turns != 0) * np.uint8(full))


def _filled(outline: Points, size: tuple[int, int], value: int) -> Image.Image:
    area = Image.new("L", size)
    ImageDraw.Draw(area).polygon(outline.ravel().tolist(), fill=value)
    return area
