"""Isolates a cell's number from the grid lines and from its circle, as dark ink on white, for Tesseract."""

from functools import cache

import cv2
import numpy as np

from vision.arrays import Floats, Mask, Pixels

SIDE = 64  # The close-up of a cell has so many pixels each way.
# Each pixel's position is counted in cells from the middle.
_STEPS = (np.arange(SIDE) + 0.5) / SIDE - 0.5
_PLACES = np.dstack(np.meshgrid(_STEPS, _STEPS))
_FROM_MIDDLE = np.linalg.norm(_PLACES, axis=2)
_INNER = _FROM_MIDDLE < 0.42  # This area is mostly background.
CORE = 0.3  # Ink within so many cells of a number's middle belongs to the number.
RAYS = 48
LINES = 0.045  # Ink within so many cells of a side belongs to the grid.
_INSIDE = (np.abs(_PLACES) < 0.5 - 2 * LINES).all(axis=2)
RADII = (0.3, 0.5)  # A circle around a number has a radius in this range.
STROKE = 0.35  # This threshold is a share of the full ink. It is low enough to keep the hairlines of a serif face.
SHORTEST = 0.45  # A stroke shorter than this share of the tallest is dirt, since even old-style figures are taller.


def lift(cell: Pixels, circled: bool, middle: Floats | tuple[int, int] = (0, 0)) -> Pixels | None:
    """Returns the number in a grey close-up of a cell. `middle` is its position, in cells from the cell's middle."""
    core = (np.hypot(_STEPS - middle[0], _STEPS[:, None] - middle[1]) < CORE) & _INSIDE
    ink, edge = _ink(cell, core), round(LINES * SIDE)
    ink = np.pad(ink[edge:-edge, edge:-edge], edge)
    if circled:
        ink[~_within_circle(ink)] = 0
    count, labels, boxes, centres = cv2.connectedComponentsWithStats((ink > STROKE).astype(np.uint8))
    reaches_core = np.bincount(labels[core], minlength=count) > 0
    central = reaches_core & (np.abs(centres / SIDE - 0.5 - middle) < (0.36, 0.25)).all(axis=1) & (np.arange(count) > 0)
    if not central.any():
        return None
    heights = boxes[:, cv2.CC_STAT_HEIGHT]
    kept = (central & (heights >= SHORTEST * heights[central].max()))[labels]
    left, top, width, height = cv2.boundingRect(near := cv2.dilate(kept.astype(np.uint8), np.ones((5, 5), np.uint8)))
    return np.asarray(255 - 255 * (ink * near)[top : top + height, left : left + width], np.uint8)


def _ranked(values: Floats, share: float) -> float:
    """Returns a quantile. `np.quantile` takes ten times as long on so few values."""
    place = round(share * (len(values) - 1))
    return float(np.partition(values, place)[place])


def _ink(cell: Pixels, core: Mask) -> Floats:
    """Returns 0 on the background and 1 in a stroke, for dark or light ink and under uneven light."""
    low, ground, high = _ranked(cell[core], 0.02), _ranked(cell[_INNER], 0.5), _ranked(cell[core], 0.98)
    dark = cell if ground - low >= high - ground else 255 - cell
    paper = cv2.morphologyEx(cv2.blur(dark, (3, 3)), cv2.MORPH_CLOSE, np.ones((SIDE // 4 + 1,) * 2, np.uint8))
    depth = 1 - dark / (paper + np.float32(1))
    full = max(_ranked(depth[core], 0.97), 0.02)
    return np.asarray(np.clip((depth / full - 0.15) / 0.75, 0, 1))


@cache
def _circles() -> tuple[Floats, Floats, Floats]:
    """Returns the candidate centres and radii of a circle, and the indices of each candidate in the polar image."""
    angles = np.arange(RAYS) * 2 * np.pi / RAYS
    shifts = np.array([(x, y) for x in range(-4, 5) for y in range(-4, 5)])
    radii = np.arange(int(RADII[0] * SIDE), int(RADII[1] * SIDE))
    along = np.rint(radii[:, None, None] + shifts @ [np.cos(angles), np.sin(angles)]).astype(int).clip(0, SIDE // 2 - 1)
    return shifts, radii, along + np.arange(RAYS) * (SIDE // 2)


def _within_circle(ink: Floats) -> Floats:
    """Returns a mask of the inside of the circle, which need not be centred on the cell."""
    rays = cv2.warpPolar(
        ink, (SIDE // 2, RAYS), (SIDE / 2 - 0.5,) * 2, SIDE / 2, cv2.INTER_LINEAR | cv2.WARP_FILL_OUTLIERS
    )
    shifts, radii, places = _circles()
    logits = np.sqrt(rays).take(places).mean(axis=2)
    radius, shift = np.unravel_index(logits.argmax(), logits.shape)
    inner = radius
    while inner > 0 and logits[inner, shift] > 0.6 * logits[radius, shift]:
        inner -= 1
    return np.asarray(np.roll(_FROM_MIDDLE, shifts[shift][::-1], axis=(0, 1)) * SIDE < radii[inner] - 0.5)
