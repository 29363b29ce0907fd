"""Shapes on pixels, with smooth edges. Only the pixels under a shape are touched."""

import numpy as np
from PIL import Image, ImageChops, ImageDraw

from vision.io.page import Shape

FINE_SIDE = 600  # a shape is drawn about this large and then reduced, which is what smooths its edges
FINEST = 8


def paint(image: Image.Image, shape: Shape) -> None:
    """Paint on an RGB or RGBA picture, in place."""
    points = np.concatenate(shape.outlines)
    left, top = map(int, np.maximum(np.floor(points.min(axis=0)), 0))
    right, bottom = map(int, np.minimum(np.ceil(points.max(axis=0)), image.size))
    width, height = right - left, bottom - top
    if width <= 0 or height <= 0:
        return
    fine = min(max(FINE_SIDE // max(width, height), 2), FINEST)
    cover = None
    for outline in shape.outlines:
        area = Image.new("L", (width * fine, height * fine))
        corners = (outline - (left, top)) * fine
        ImageDraw.Draw(area).polygon(corners.ravel().tolist(), fill=round(255 * shape.opacity))
        cover = area if cover is None else ImageChops.difference(cover, area)
    assert cover is not None
    mask = cover.reduce(fine)
    if image.mode == "RGBA":
        patch = Image.new("RGBA", mask.size, shape.colour)
        patch.putalpha(mask)
        image.alpha_composite(patch, (left, top))
    else:
        image.paste(shape.colour, (left, top, right, bottom), mask)
