"""Lifts a number out of its cell, clear of the lines and its circle, as dark ink on white."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from vision.arrays import Floats, Mask, Pixels
from vision.recognise.show_through import BLACK_LEVEL

SIDE = 64  # of the close-up of a cell
_FROM_MIDDLE = np.hypot(*np.meshgrid(*[(np.arange(SIDE) + 0.5) / SIDE - 0.5] * 2))  # in cells
_CORE, _INNER = _FROM_MIDDLE < 0.3, _FROM_MIDDLE < 0.42  # ink in the first is the number's; the second is mostly ground
RAYS = 48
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
    shine: float  # how much lighter than the paper its lightest spot is, as a share; 0 where the ink is the lighter


def lift(close_up: Pixels, circled: bool) -> Glyph | None:
    """From an RGB close-up of one cell."""
    ink = _ink(cv2.cvtColor(close_up, cv2.COLOR_RGB2GRAY))
    edge = round(LINES * SIDE)
    ink = np.pad(ink[edge:-edge, edge:-edge], edge)
    if circled:
        ink[~_within_circle(ink)] = 0
    count, labels, boxes, centres = cv2.connectedComponentsWithStats((ink > STROKE).astype(np.uint8))
    reaches_core = np.bincount(labels[_CORE], minlength=count) > 0
    central = reaches_core & (np.abs(centres / SIDE - 0.5) < (0.36, 0.25)).all(axis=1) & (np.arange(count) > 0)
    if not central.any():
        return None
    heights = boxes[:, cv2.CC_STAT_HEIGHT]
    kept = (central & (heights >= SHORTEST * heights[central].max()))[labels]
    left, top, width, height = cv2.boundingRect(near := cv2.dilate(kept.astype(np.uint8), np.ones((5, 5), np.uint8)))
    pixels = np.asarray(255 - 255 * (ink * near)[top : top + height, left : left + width], np.uint8)
    stroke = _mean(close_up, kept & (ink >= min(0.9, ink[kept].max())))
    ground = _mean(close_up, _CORE & (ink <= _ranked(ink[_CORE], 0.4)))
    depth = (ground - stroke) / (max(ground.max(), stroke.max()) + 1)
    backings = np.log((ground + BLACK_LEVEL) / (close_up[CORNERS][:, CORNERS].reshape(4, 3) + float(BLACK_LEVEL)))
    backing = backings[np.abs(backings).sum(axis=1).argmin()]
    soft = cv2.blur(cv2.cvtColor(close_up, cv2.COLOR_RGB2GRAY), (7, 7))
    paper = max(float(soft[CORNERS][:, CORNERS].max()), _ranked(soft[_INNER], 0.6))
    shine = (float(soft[_CORE].max()) - paper) / (paper + BLACK_LEVEL) * (depth.mean() > 0)
    return Glyph(pixels, (left + width / 2) / SIDE - 0.5, (height - 4) / SIDE, depth, backing, max(shine, 0))


def _mean(pixels: Pixels, where: Mask) -> Floats:
    return np.array(cv2.mean(pixels, where.view(np.uint8))[:3])


def _ranked(values: Floats, share: float) -> float:
    """A quantile. `np.quantile` takes ten times as long on so few values."""
    place = round(share * (len(values) - 1))
    return float(np.partition(values, place)[place])


def _ink(cell: Pixels) -> Floats:
    """From 0 on the ground to 1 in a stroke, whichever is the lighter, and however the light falls."""
    low, ground, high = _ranked(cell[_CORE], 0.02), _ranked(cell[_INNER], 0.5), _ranked(cell[_CORE], 0.98)
    dark = cell if ground - low >= high - ground else 255 - cell
    paper = cv2.morphologyEx(cv2.blur(dark, (3, 3)), cv2.MORPH_CLOSE, np.ones((SIDE // 4 + 1,) * 2, np.uint8))
    depth = 1 - dark / (paper + np.float32(1))
    full = max(_ranked(depth[_CORE], 0.97), 0.02)
    return np.asarray(np.clip((depth / full - 0.15) / 0.75, 0, 1))


@cache
def _circles() -> tuple[Floats, Floats, Floats]:
    """Shifts of a circle's middle, its radii, and for each pair where it lies in the flattened rays."""
    angles = np.arange(RAYS) * 2 * np.pi / RAYS
    shifts = np.array([(x, y) for x in range(-4, 5) for y in range(-4, 5)])
    radii = np.arange(int(RADII[0] * SIDE), int(RADII[1] * SIDE))
    along = np.rint(radii[:, None, None] + shifts @ [np.cos(angles), np.sin(angles)]).astype(int).clip(0, SIDE // 2 - 1)
    return shifts, radii, along + np.arange(RAYS) * (SIDE // 2)


def _within_circle(ink: Floats) -> Floats:
    """The inside of the circle, which need not be centred on the cell."""
    rays = cv2.warpPolar(
        ink, (SIDE // 2, RAYS), (SIDE / 2 - 0.5,) * 2, SIDE / 2, cv2.INTER_LINEAR | cv2.WARP_FILL_OUTLIERS
    )
    shifts, radii, places = _circles()
    scores = np.sqrt(rays).take(places).mean(axis=2)
    radius, shift = np.unravel_index(scores.argmax(), scores.shape)
    inner = radius
    while inner > 0 and scores[inner, shift] > 0.6 * scores[radius, shift]:
        inner -= 1
    return np.asarray(np.roll(_FROM_MIDDLE, shifts[shift][::-1], axis=(0, 1)) * SIDE < radii[inner] - 0.5)
