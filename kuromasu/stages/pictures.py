"""Draws each stage. The images are small and have few colours, so that a report on a hundred photos stays small."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from vision.arrays import Pixels, Points
from vision.draw.layers import GREEN, ORANGE, PURE_WHITE, RED
from vision.evidence import SIDES
from vision.io.images.paint import paint
from vision.io.images.save import file_bytes
from vision.io.page import Colour, Page, Shape
from vision.lattice import Lattice, halved
from vision.reading import Proposal, Reading

SIDE = 840  # pixels, of the longer side
THUMBNAIL = 360
PHOTO_COLOURS, GREYS, STRENGTHS = 32, 16, 6
MARGIN = 1.2  # cells of the page that are shown around a grid
MAGENTA: Colour = (230, 0, 170)  # No paper, ink or theme has this colour.
SUBPIXEL_BITS = 4  # for OpenCV's drawing functions


class Reduced(NamedTuple):
    """A page at the size at which it is shown."""

    pixels: Pixels
    scale: float


def reduced(page: Page) -> Reduced:
    return Reduced(*_fitted(page.pixels))


def thumbnail(image: Image.Image) -> bytes:
    small = image.convert("RGB")
    small.thumbnail((THUMBNAIL, THUMBNAIL))
    return file_bytes(small, "JPEG", quality=80)


def whole(small: Reduced) -> Image.Image:
    return _quantised(small.pixels)


def evidence(small: Reduced, found: Pixels) -> Image.Image:
    """Shows one of the detector's maps, which are dark on white, in colour over a pale copy of the page."""
    grey = _grey_levels(small.pixels)
    strength = (255 - cv2.resize(found, grey.shape[::-1], interpolation=cv2.INTER_LINEAR)) // (255 // (STRENGTHS - 1))
    # The palette has an entry for each grey under each strength of the colour.
    greys, shares = _pale_levels(np.arange(GREYS))[:, None], np.linspace(0, 1, STRENGTHS)[:, None, None]
    image = Image.fromarray(strength * GREYS + grey)
    image.putpalette((greys + shares * (np.array(MAGENTA) - greys)).astype(np.uint8).tobytes())
    return image


def candidates(small: Reduced, found: Sequence[Proposal]) -> Image.Image:
    """Outlines the candidates, numbered as in the table. Those that were read are green, and the rest red."""
    pixels, scale = small
    canvas = _pale(pixels)
    numbered = list(enumerate(found, 1))[::-1]  # The best come first, and are drawn on top.
    for _, candidate in numbered:
        _lines(canvas, [candidate.outline * scale], *((RED, 1) if candidate.lost else (GREEN, 4)), closed=True)
    for number, candidate in numbered:
        _tag(canvas, str(number), candidate.outline[0] * scale, RED if candidate.lost else GREEN)
    return _quantised(canvas, (RED, GREEN))


def lattice(page: Page, reading: Reading) -> Image.Image:
    """Draws the fitted lines, and tags the first cell. A side that may be cut off is thick and orange."""
    pixels, origin, scale = _close_up(page.pixels, reading.lattice)
    points = (reading.lattice.points + 0.5 - origin) * scale - 0.5
    canvas = np.array(pixels)
    _lines(canvas, [*points, *points.transpose(1, 0, 2)], MAGENTA, 1)
    edges = dict(zip(SIDES, (points[0], points[:, -1], points[-1], points[:, 0]), strict=True))
    _lines(canvas, [edges[side] for side in reading.lattice.cut_off], ORANGE, 8)
    _tag(canvas, "r1c1", points[0, 0] + (points[0, 0] - points[1, 1]) * 0.4, MAGENTA)
    return _quantised(canvas, (MAGENTA, ORANGE))


def result(page: Page, grid: Lattice, shapes: Sequence[Shape]) -> Image.Image:
    """Draws the result's shapes on the grid's part of the page."""
    pixels, origin, scale = _close_up(page.pixels, grid)
    image = Image.fromarray(pixels)
    for shape in shapes:
        paint(image, replace(shape, outlines=tuple((line / page.unit - origin) * scale for line in shape.outlines)))
    return _quantised(np.asarray(image), {shape.colour for shape in shapes})


def board(image: Image.Image) -> Image.Image:
    return Image.fromarray(_fitted(np.asarray(image.convert("RGB")))[0])


def crops(reading: Reading) -> Pixels:
    """Tiles the cells as the network saw them."""
    rows, cols, side = reading.crops.shape[:3]
    return reading.crops.swapaxes(1, 2).reshape(rows * side, cols * side, 3)


def _pale(pixels: Pixels) -> Pixels:
    return cv2.cvtColor(_pale_levels(_grey_levels(pixels)), cv2.COLOR_GRAY2RGB)


def _grey_levels(pixels: Pixels) -> Pixels:
    return np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY) // (256 // GREYS), np.uint8)


def _pale_levels(levels: ArrayLike) -> Pixels:
    return np.asarray(np.multiply(levels, 10) + 100, np.uint8)


def _fitted(pixels: Pixels, most: float = 1.0) -> tuple[Pixels, float]:
    scale = min(SIDE / max(pixels.shape[:2]), most)
    size = tuple(max(1, round(side * scale)) for side in pixels.shape[1::-1])
    while pixels.shape[1] >= 2 * size[0] and len(pixels) >= 2 * size[1]:  # Halving is by far the quickest way down.
        pixels = halved(pixels)
    return cv2.resize(pixels, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC), scale


def _close_up(pixels: Pixels, grid: Lattice) -> tuple[Pixels, Points, float]:
    """Returns the grid with a margin, where that part begins on the page, and its scale."""
    points, size = grid.points.reshape(-1, 2), np.array(pixels.shape[1::-1])
    low = np.clip(points.min(axis=0) - MARGIN * grid.pitch, 0, size - 1).astype(int)
    high = np.clip(points.max(axis=0) + MARGIN * grid.pitch, low + 1, size).astype(int)
    part, scale = _fitted(pixels[low[1] : high[1], low[0] : high[0]], most=max(1.0, 48 / grid.pitch))
    return part, low, scale


def _quantised(pixels: Pixels, kept: Iterable[Colour] = ()) -> Image.Image:
    """Reduces the palette. The colours in `kept` are reserved, because a median cut would drop our thin lines."""
    image = Image.fromarray(pixels)
    common = Image.fromarray(pixels[::4, ::4]).quantize(PHOTO_COLOURS).getpalette() or []
    palette = Image.new("P", (1, 1))
    palette.putpalette([*common[: 3 * PHOTO_COLOURS], *(value for colour in (*kept, PURE_WHITE) for value in colour)])
    return image.quantize(palette=palette, dither=Image.Dither.NONE)


def _lines(canvas: Pixels, lines: Sequence[Points], colour: Colour, width: int, *, closed: bool = False) -> None:
    fixed = [np.rint(line * 2**SUBPIXEL_BITS).astype(np.int32) for line in lines]
    cv2.polylines(canvas, fixed, closed, colour, width, cv2.LINE_AA, SUBPIXEL_BITS)


def _tag(canvas: Pixels, text: str, at: Points, colour: Colour) -> None:
    (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, 0.7, 2)
    box = np.array([width + 12, height + 12])
    left, top = np.clip(at - box / 2, 0, np.maximum(canvas.shape[1::-1] - box, 0)).astype(int).tolist()
    cv2.rectangle(canvas, (left, top), (left + width + 12, top + height + 12), colour, cv2.FILLED)
    cv2.putText(canvas, text, (left + 6, top + height + 5), cv2.FONT_HERSHEY_SIMPLEX, 0.7, PURE_WHITE, 2, cv2.LINE_AA)
