"""Sizes a grid whose inner lines are missing, from its frame and from where its numbers sit."""

import cv2
import numpy as np

from vision.arrays import Floats, Points
from vision.evidence import Pyramid
from vision.lattice import Lattice

SIDE = 600  # pixels to the longer side of the straightened frame
RIM = 0.02  # of that side: the frame's own ink
FEWEST_NUMBERS = 3
HEIGHTS = (0.28, 0.8)  # of a number, in cells; under a factor of three, so a third of the pitch cannot also fit
OFF_CENTRE = 0.11  # in cells; well under the quarter that numbers placed at random would have
OBLONG = 1.12  # a print without lines has square cells


def size_from_numbers(pyramid: Pyramid, corners: Points, polarity: int) -> tuple[int, int] | None:
    """The rows and columns that put every number in the middle of a cell, if only one size does."""
    width, height = np.linalg.norm(corners[[1, 3]] - corners[0], axis=1)
    extent = np.rint(np.array([width, height]) * SIDE / max(width, height)).astype(int)
    if extent.min() < SIDE / 6:
        return None
    grey, scale = pyramid.for_pitch(max(width, height), SIDE * 0.7)
    flat = Lattice.from_corners(corners, 1, 1).scaled(scale).corners
    matrix = cv2.getPerspectiveTransform(
        flat.astype(np.float32), (extent * [[0, 0], [1, 0], [1, 1], [0, 1]]).astype(np.float32)
    )
    straight = cv2.warpPerspective(grey, matrix, extent.tolist())
    boxes = _numbers(straight if polarity > 0 else 255 - straight)
    if len(boxes) < FEWEST_NUMBERS:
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
    """Left, top, width and height of each group of glyphs."""
    ink = cv2.threshold(straight, 0, 255, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)[1]
    for stroke in ((1, SIDE // 4), (SIDE // 4, 1)):  # such lines as did print
        ink &= ~cv2.dilate(cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones(stroke, np.uint8)), np.ones((3, 3), np.uint8))
    rim = round(RIM * SIDE / 2)
    ink = np.pad(ink[rim:-rim, rim:-rim], rim)
    glyphs = cv2.connectedComponentsWithStats(ink)[2][1:]
    glyphs = glyphs[glyphs[:, 2:4].min(axis=1) > 2]
    if not len(glyphs):
        return glyphs[:, :4]
    tall = np.median(glyphs[:, 3])
    joined = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, np.ones((1, int(tall * 0.4) | 1), np.uint8))
    boxes = cv2.connectedComponentsWithStats(joined)[2][1:, :4]
    return np.asarray(boxes[(boxes[:, 3] > tall * 0.6) & (boxes[:, 2] > 2)], float)
