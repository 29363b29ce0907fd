"""Finds a grid by its outline, where the centres of its cells do not show it. It may have no inner lines."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from vision.arrays import Floats, Pixels, Points
from vision.detect import quads
from vision.detect.centres import Level
from vision.detect.network import PITCHES, STRIDE
from vision.detect.view import Pyramid
from vision.lattice import Lattice

BORDER = 0.12  # This threshold on the border map is low, because a single gap would open the frame.
SMALLEST = (2 * PITCHES[0] / STRIDE) ** 2  # This is the area of four cells on the maps.
SQUARENESS = 0.9  # Four corners must span this share of an outline's area.
SIDE = 600  # A frame is rectified to so many pixels along its longer side.
RIM = 0.03  # This share of that side is taken up by the frame's own ink.
MIN_NUMBERS = 3
MIN_CENTRES = 12
LINE_CONTRAST = 12  # A line differs from its surroundings by at least so many grey levels.
# A number's height, in cells, lies in this range. It spans less than a factor of three, so that a third of the true
# pitch cannot also fit.
HEIGHTS = (0.28, 0.8)
# This gap, in heights, is wider than one between two digits and narrower than one between two numbers.
DIGIT_GAP = 0.55
OFF_CENTRE = 0.11  # A number lies this near its cell's middle, in cells. Numbers placed at random would average 0.25.
OBLONG = 1.12  # A print without lines has square cells, up to this aspect ratio.


def frames(level: Level) -> Iterator[Points]:
    """Yields the corners of each four-sided area that the border map encloses."""
    for corners in _quadrilaterals((level.maps.border > BORDER).astype(np.uint8), SMALLEST):
        yield level.in_picture(_on_the_ridge(level.maps.border, corners))


def ruled_outline(pyramid: Pyramid, levels: Sequence[Level]) -> Points | None:
    """Returns the largest four-sided patch of connected lines in which the centre network saw some cells."""
    grey, scale = pyramid.for_pitch(max(pyramid.levels[0].shape), SIDE * 1.5)
    ground = cv2.blur(grey, (15, 15))
    lines = cv2.subtract(ground, grey) if np.median(grey[::4, ::4]) > grey.mean() else cv2.subtract(grey, ground)
    found = _quadrilaterals((lines > LINE_CONTRAST).astype(np.uint8), (SIDE / 6) ** 2)
    centres = np.vstack([level.in_picture(level.peaks) for level in levels])
    outlines = ((corners + 0.5) / scale - 0.5 for corners in found)
    return max(
        (one for one in outlines if quads.within(centres, one).sum() >= MIN_CENTRES), key=quads.area, default=None
    )


def _quadrilaterals(mask: Pixels, smallest: float) -> Iterator[Points]:
    """Yields the corners of the mask's four-sided patches."""
    for outline in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
        area = -cv2.contourArea(outline, oriented=True)  # This is negative around a hole.
        if area > smallest:
            corners = cv2.approxPolyDP(cv2.convexHull(outline), 0.1 * area**0.5, closed=True)[:, 0]
            if len(corners) == 4 and SQUARENESS < quads.area(corners) / area < 1 / SQUARENESS:
                yield quads.upright(corners.astype(float))


def _on_the_ridge(border: Floats, corners: Points) -> Points:
    """Refines the corners, by fitting a line to the ridge of the border map along each side."""
    lines = []
    for start, end in zip(corners, np.roll(corners, -1, axis=0), strict=True):
        outward = (end - start)[::-1] * (1, -1) / np.linalg.norm(end - start)
        band = (np.linspace(start, end, 24)[2:-2, None] + np.linspace(-2.5, 3.5, 13)[:, None] * outward).astype(
            np.float32
        )
        weights = cv2.remap(border, band[..., 0], band[..., 1], cv2.INTER_LINEAR)[..., None] ** 2 + 1e-6
        ridge = (band * weights).sum(axis=1) / weights.sum(axis=1)
        dx, dy, x, y = cv2.fitLine(ridge, cv2.DIST_HUBER, 0.5, 0.01, 0.01).ravel()
        lines.append((dy, -dx, dx * y - dy * x))
    crossings = np.cross(np.roll(lines, 1, axis=0), lines)
    return np.asarray(crossings[:, :2] / crossings[:, 2:], float)


def size_frame(pyramid: Pyramid, corners: Points) -> Lattice | None:
    width, height = np.linalg.norm(corners[[1, 3]] - corners[0], axis=1)
    rows, cols = (max(1, round(side / max(width, height) * SIDE / 10)) for side in (height, width))
    grey, scale = pyramid.for_pitch(max(width, height), SIDE * 0.7)
    straight = Lattice.from_corners(corners, rows, cols).scaled(scale).straighten(grey, 10)
    size = size_from_numbers(straight if np.median(straight) >= straight.mean() else 255 - straight)
    return Lattice.from_corners(corners, *size) if size else None


def size_from_numbers(straight: Pixels) -> tuple[int, int] | None:
    """Returns the size that puts every number in the middle of a cell, if exactly one size does."""
    extent, boxes = straight.shape[::-1], _numbers(straight)
    if len(boxes) < MIN_NUMBERS:
        return None
    centres, tall = (boxes[:, :2] + boxes[:, 2:] / 2) / extent, np.median(boxes[:, 3])

    def counts(axis: int) -> list[int]:
        possible = range(max(3, int(extent[axis] * HEIGHTS[0] / tall)), int(extent[axis] * HEIGHTS[1] / tall) + 1)
        return [n for n in possible if np.abs(centres[:, axis] * n % 1 - 0.5).max() < OFF_CENTRE + 0.01 * n**0.5]

    sizes = [
        (r, c) for r in counts(1) for c in counts(0) if abs(np.log(extent[0] / c * r / extent[1])) < np.log(OBLONG)
    ]
    return sizes[0] if len(sizes) == 1 else None


def _numbers(straight: Floats) -> Floats:
    """Returns the left, top, width and height of each group of glyphs."""
    ink: Pixels = cv2.threshold(straight, 0, 255, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)[1]
    for stroke in ((1, SIDE // 4), (SIDE // 4, 1)):  # This removes any inner lines that did print.
        lines = cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones(stroke, np.uint8))
        ink = cv2.subtract(ink, cv2.dilate(lines, np.ones((3, 3), np.uint8)))
    rim = round(RIM * SIDE / 2)
    ink = np.pad(ink[rim:-rim, rim:-rim], rim)
    glyphs = cv2.connectedComponentsWithStats(ink)[2][1:]
    glyphs = glyphs[glyphs[:, 2:4].min(axis=1) > 2]
    if not len(glyphs):
        return np.empty((0, 4))
    tall = np.median(glyphs[:, 3])
    joined = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, np.ones((1, int(tall * DIGIT_GAP) | 1), np.uint8))
    boxes = cv2.connectedComponentsWithStats(joined)[2][1:, :4]
    return np.asarray(boxes[(boxes[:, 3] > tall * 0.6) & (boxes[:, 2] > 2)], float)
