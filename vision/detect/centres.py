"""Runs the first network over the picture, from its coarsest size to its finest, and picks the cell centres."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Floats, Pixels, Points
from vision.detect.network import STRIDE, CentreMaps, centre_maps
from vision.detect.view import Pyramid

SEARCHED_WHOLE = 2.5e5  # pixels; a larger level is searched only where the one before saw a grid too fine for it
LARGEST_SEARCHED = 9e6  # keeps 16-pixel cells whole on a 4K desktop
FINER = 0.15  # low, since a miss loses a grid and a false alarm only time
AROUND = 12  # points of a map that are searched around such a place: two of its cells
TILE = 1024  # pixels; bounds the network's memory
OVERLAP = 64  # of tiles: as far as the network sees
CENTRE = 0.3  # the least probability of a peak


@dataclass(frozen=True, eq=False)
class Level:
    scale: float  # of the maps, against the picture
    maps: CentreMaps
    peaks: Points  # the centres, on the maps, strongest first

    def in_picture(self, points: Points) -> Points:
        return (points + 0.5) / self.scale - 0.5


def find_centres(pyramid: Pyramid) -> list[Level]:
    """From the coarsest level to the finest."""
    levels: list[Level] = []
    for halvings, grey in reversed(list(enumerate(pyramid.levels))):
        if levels and grey.size > LARGEST_SEARCHED:
            break
        whole = grey.size <= SEARCHED_WHOLE or not levels
        if not (windows := [(0, 0, *grey.shape[::-1])] if whole else _finer_windows(levels[-1].maps.finer)):
            break
        maps = _maps(grey, windows)
        levels.append(Level(0.5**halvings / STRIDE, maps, peaks(maps.centres)))
    return levels


def _finer_windows(finer: Floats) -> list[tuple[int, ...]]:
    """Left, top, right and bottom, in the pixels of the next level."""
    likely = cv2.dilate((cv2.blur(finer, (3, 3)) > FINER).astype(np.uint8), np.ones((2 * AROUND + 1,) * 2, np.uint8))
    boxes = cv2.connectedComponentsWithStats(likely)[2][1:, :4] * 2 * STRIDE
    if boxes[:, 2] @ boxes[:, 3] > likely.size * (2 * STRIDE) ** 2:  # they overlap, and one around them all is cheaper
        boxes = np.array([cv2.boundingRect(likely)]) * 2 * STRIDE
    return [(left, top, left + width, top + height) for left, top, width, height in boxes.tolist()]


def _maps(grey: Pixels, windows: list[tuple[int, ...]]) -> CentreMaps:
    maps = np.zeros((3, *(-(-side // STRIDE) for side in grey.shape)), np.float32)
    for left, top, right, bottom in windows:
        for y in range(top, max(bottom - 2 * OVERLAP, top + 1), TILE):
            for x in range(left, max(right - 2 * OVERLAP, left + 1), TILE):
                tile = centre_maps(
                    grey[y : min(y + TILE + 2 * OVERLAP, bottom), x : min(x + TILE + 2 * OVERLAP, right)]
                )
                skip_y, skip_x = (OVERLAP // STRIDE * later for later in (y > top, x > left))
                found = np.array([tile.centres, tile.border, tile.finer])[:, skip_y:, skip_x:]
                maps[:, y // STRIDE + skip_y :, x // STRIDE + skip_x :][:, : found.shape[1], : found.shape[2]] = found
    return CentreMaps(*maps)


def peaks(centres: Floats) -> Points:
    """Each to a fraction of a point."""
    smooth = cv2.GaussianBlur(centres, (3, 3), 0.6)
    y, x = np.nonzero((smooth >= cv2.dilate(smooth, np.ones((3, 3), np.uint8))) & (centres > CENTRE))
    steps = np.dstack(np.meshgrid([-1, 0, 1], [-1, 0, 1])).reshape(-1, 2)
    around = np.pad(centres, 1)[y[:, None] + steps[:, 1] + 1, x[:, None] + steps[:, 0] + 1] ** 2
    points = np.column_stack([x, y]) + around @ steps / around.sum(axis=1, keepdims=True)
    return np.asarray(points[np.argsort(-smooth[y, x], kind="stable")])
