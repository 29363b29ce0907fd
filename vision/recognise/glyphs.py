"""Lifts a number out of its cell, clear of the lines and its circle, as dark ink on white."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Floats, Pixels
from vision.recognise.show_through import BLACK_LEVEL

SIDE = 64  # of the close-up of a cell
_FROM_MIDDLE = np.hypot(*np.meshgrid(*[(np.arange(SIDE) + 0.5) / SIDE - 0.5] * 2))  # in cells
CORE = 0.3  # in cells from the middle: ink here is the number's
LINES = 0.045  # in cells from each side: ink here is the grid's
CORNERS = [SIDE // 8, -SIDE // 8]  # clear of the lines, and of a disc
RADII = (0.3, 0.5)  # of a circle around a number
STROKE = 0.35  # of the full ink: low enough to keep a serif face's hairlines
SHORTEST = 0.45  # of the tallest stroke: anything shorter is dirt, as even old-style figures are taller


@dataclass(frozen=True, eq=False)
class Glyph:
    pixels: Pixels
    middle: float  # across, in cells from the cell's middle
    height: float  # in cells
    ink: Floats  # how far its red, green and blue lie from the ground's, as shares of the brighter
    backing: Floats  # the logarithm of the colour behind it, against that of the cell's corner that is most like it


def lift(close_up: Pixels, circled: bool) -> Glyph | None:
    """From an RGB close-up of one cell."""
    ink = _ink(cv2.cvtColor(close_up, cv2.COLOR_RGB2GRAY))
    edge = round(LINES * SIDE)
    ink = np.pad(ink[edge:-edge, edge:-edge], edge)
    if circled:
        ink[~_within_circle(ink)] = 0
    count, labels, boxes, centres = cv2.connectedComponentsWithStats((ink > STROKE).astype(np.uint8))
    central = [
        part
        for part in range(1, count)
        if (np.abs(centres[part] / SIDE - 0.5) < (0.36, 0.25)).all() and (_FROM_MIDDLE[labels == part] < CORE).any()
    ]
    if not central:
        return None
    tallest = boxes[central, cv2.CC_STAT_HEIGHT].max()
    kept = np.isin(labels, [part for part in central if boxes[part, cv2.CC_STAT_HEIGHT] >= SHORTEST * tallest])
    left, top, width, height = cv2.boundingRect(near := cv2.dilate(kept.astype(np.uint8), np.ones((5, 5), np.uint8)))
    pixels = np.asarray(255 - 255 * (ink * near)[top : top + height, left : left + width], np.uint8)
    stroke = close_up[kept & (ink >= min(0.9, ink[kept].max()))].mean(axis=0)
    ground = np.median(close_up[(_FROM_MIDDLE < 0.42) & (ink <= np.median(ink[_FROM_MIDDLE < 0.42]))], axis=0)
    depth = (ground - stroke) / (max(ground.max(), stroke.max()) + 1)
    behind = np.median(close_up[(_FROM_MIDDLE < CORE) & (ink <= np.median(ink[_FROM_MIDDLE < CORE]))], axis=0)
    backings = np.log((behind + BLACK_LEVEL) / (close_up[CORNERS][:, CORNERS].reshape(4, 3) + float(BLACK_LEVEL)))
    backing = backings[np.abs(backings).sum(axis=1).argmin()]
    return Glyph(pixels, (left + width / 2) / SIDE - 0.5, (height - 4) / SIDE, depth, backing)


def _ink(cell: Pixels) -> Floats:
    """From 0 on the ground to 1 in a stroke, whichever is the lighter, and however the light falls."""
    inner = cell[_FROM_MIDDLE < 0.42]
    low, ground, high = (
        np.percentile(cell[_FROM_MIDDLE < CORE], 2),
        np.median(inner),
        np.percentile(cell[_FROM_MIDDLE < CORE], 98),
    )
    dark = cell if ground - low >= high - ground else 255 - cell
    paper = cv2.morphologyEx(cv2.blur(dark, (3, 3)), cv2.MORPH_CLOSE, np.ones((SIDE // 4 + 1,) * 2, np.uint8))
    depth = 1 - dark / (paper + np.float32(1))
    full = max(float(np.percentile(depth[_FROM_MIDDLE < CORE], 97)), 0.02)
    return np.asarray(np.clip((depth / full - 0.15) / 0.75, 0, 1))


def _within_circle(ink: Floats) -> Floats:
    """The inside of the circle, which need not be centred on the cell."""
    rays = cv2.warpPolar(
        ink, (SIDE // 2, 48), (SIDE / 2 - 0.5,) * 2, SIDE / 2, cv2.INTER_LINEAR | cv2.WARP_FILL_OUTLIERS
    )
    angles = np.arange(48) * 2 * np.pi / 48
    shifts = np.array([(x, y) for x in range(-4, 5) for y in range(-4, 5)])
    radii = np.arange(int(RADII[0] * SIDE), int(RADII[1] * SIDE))
    along = np.rint(radii[:, None, None] + shifts @ [np.cos(angles), np.sin(angles)]).astype(int).clip(0, SIDE // 2 - 1)
    scores = np.sqrt(rays[np.arange(48), along]).mean(axis=2)
    radius, shift = np.unravel_index(scores.argmax(), scores.shape)
    inner = radius
    while inner > 0 and scores[inner, shift] > 0.6 * scores[radius, shift]:
        inner -= 1
    return np.asarray(np.roll(_FROM_MIDDLE, shifts[shift][::-1], axis=(0, 1)) * SIDE < radii[inner] - 0.5)
