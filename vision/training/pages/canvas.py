"""The drawing primitives and colours from which every page is made. Lengths are in pixels."""

import math
from collections.abc import Sequence
from functools import cache
from random import Random

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision.arrays import Floats, Pixels, Points

Colour = tuple[int, int, int]

SHIFT = 4  # OpenCV's drawing functions take so many fractional bits, for sub-pixel positions.
NOISE = 1024  # Noise is cut from one square of so many pixels.


def fixed(points: ArrayLike) -> Points:
    return np.asarray(np.rint(np.asarray(points) * 2**SHIFT), np.int32)


def stroke(image: Pixels, path: ArrayLike, width: float, colour: Colour | int = 255, closed: bool = False) -> None:
    # OpenCV's anti-aliased lines come out about a pixel wider than asked.
    cv2.polylines(image, [fixed(path)], closed, colour, max(1, round(width - 0.7)), cv2.LINE_AA, SHIFT)


def fill(image: Pixels, outline: ArrayLike, colour: Colour | int = 255) -> None:
    cv2.fillPoly(image, [fixed(outline)], colour, cv2.LINE_AA, SHIFT)


def block(image: Pixels, left: float, top: float, right: float, bottom: float, colour: Colour | int = 255) -> None:
    """Fills a rectangle of whole pixels, as a screen draws it."""
    cv2.rectangle(image, (round(left), round(top)), (round(right) - 1, round(bottom) - 1), colour, -1)


def oval(centre: ArrayLike, across: float, down: float | None = None, squareness: float = 2) -> Points:
    """Returns the outline of an ellipse, which becomes a rounded square as `squareness` grows."""
    return np.asarray(_unit_oval(round(squareness)) * (across, across if down is None else down) + np.asarray(centre))


@cache
def _unit_oval(squareness: int) -> Points:
    angles = np.linspace(0, 2 * math.pi, 32, endpoint=False)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    return np.asarray(circle / np.linalg.norm(circle, squareness, axis=1, keepdims=True))


def rotated(points: ArrayLike, angle: float) -> Points:
    cos, sin = math.cos(angle), math.sin(angle)
    return np.asarray(np.asarray(points) @ np.array([[cos, sin], [-sin, cos]]))


def curve(points: ArrayLike) -> Points:
    """Returns a smooth path through the points. A point that is given twice is a corner."""
    points = np.asarray(points, float)
    return np.asarray(_spline(len(points)) @ points)


@cache
def _spline(count: int) -> Floats:
    t = np.linspace(0, 1, 5, endpoint=False)[:, None]
    catmull_rom = t ** np.arange(4) @ [[0, 2, 0, 0], [-1, 0, 1, 0], [2, -5, 4, -1], [-1, 3, -3, 1]] / 2
    unit = np.eye(count)
    spans = [catmull_rom @ unit[np.clip(np.arange(start - 1, start + 3), 0, count - 1)] for start in range(count - 1)]
    return np.vstack([*spans, unit[-1:]])


def paint(image: Pixels, mask: Pixels, colour: Colour | Pixels, opacity: float | Floats = 1.0) -> None:
    left, top, width, height = cv2.boundingRect(mask)
    if width:
        part = np.s_[top : top + height, left : left + width]
        alpha = mask[part] * np.asarray((opacity[part] if isinstance(opacity, np.ndarray) else opacity) / 255, "f")
        over = colour[part] if isinstance(colour, np.ndarray) else flat((height, width), colour)
        image[part] = cv2.blendLinear(over, image[part], alpha, 1 - alpha)


def stamp(image: Pixels, glyph: Pixels, centre: ArrayLike, colour: Colour | None = None) -> None:
    """Centres a small mask at `centre`, and paints it in `colour` or, with no colour, merges it into a larger mask."""
    left, top = (round(at - (side - 1) / 2) for at, side in zip(np.asarray(centre), glyph.shape[::-1], strict=True))
    place = image[max(top, 0) : max(top + glyph.shape[0], 0), max(left, 0) : max(left + glyph.shape[1], 0)]
    glyph = glyph[max(-top, 0) :, max(-left, 0) :][: place.shape[0], : place.shape[1]]
    if place.size and colour is None:
        np.maximum(place, glyph, out=place)
    elif place.size and colour is not None:
        paint(place, glyph, colour)


def flat(shape: Sequence[int], colour: Colour) -> Pixels:
    image = np.empty((shape[0], shape[1], 3), np.uint8)
    return cv2.rectangle(image, (0, 0), (shape[1], shape[0]), colour, -1)


def noise(random: Random, shape: Sequence[int], across: float = 1, down: float | None = None) -> Floats:
    """Returns noise with a deviation of about 1, in blobs of so many pixels."""
    rows, cols = min(int(shape[0] / (down or across)) + 2, NOISE), min(int(shape[1] / across) + 2, NOISE)
    top, left = random.randint(0, NOISE - rows), random.randint(0, NOISE - cols)
    return cv2.resize(_stock()[top : top + rows, left : left + cols], (shape[1], shape[0]))


@cache
def _stock() -> Floats:
    return np.random.default_rng(0).standard_normal((NOISE, NOISE), np.float32)


def shade(random: Random, low: float, high: float, vivid: float = 0) -> Colour:
    """Returns a random colour with a lightness in that range, whose channels differ from it by up to `vivid`."""
    grey = random.uniform(low, high)
    red, green, blue = (round(min(max(grey + random.uniform(-vivid, vivid), 0), 255)) for _ in "rgb")
    return red, green, blue


def unlike(random: Random, other: Colour, least: float, vivid: float = 0) -> Colour:
    """Returns a random colour whose lightness differs from the other's by at least so much."""
    while abs(lightness(colour := shade(random, 0, 255, vivid)) - lightness(other)) < least:
        pass
    return colour


def mix(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


def lightness(colour: Colour) -> float:
    return 0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2]
