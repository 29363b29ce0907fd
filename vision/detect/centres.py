"""Runs the centre network over the image pyramid, from coarse to fine, and picks out the cell centres."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Floats, Pixels, Points
from vision.detect.network import STRIDE, CentreMaps, centre_maps
from vision.detect.view import Pyramid

MAX_FULL_SEARCH = 2.5e5  # A level with more pixels is searched only where the coarser level saw a grid too fine for it.
MAX_SEARCHED = 9e6  # No level with more pixels is searched. This still finds 16-pixel cells on a 4K desktop.
FINER_THRESHOLD = 0.15  # It is low, because a miss loses a grid and a false alarm costs only time.
AROUND = 12  # So many points of the map, which is about two cells, are searched around such a place.
TILE = 1024  # The network runs on tiles of so many pixels, which bounds its memory.
OVERLAP = 64  # Tiles overlap by the radius of the network's receptive field.
CENTRE_THRESHOLD = 0.3  # A peak needs at least this probability.


@dataclass(frozen=True, eq=False)
class Level:
    scale: float  # This is the size of the maps, relative to the picture.
    maps: CentreMaps
    peaks: Points  # These are the cell centres on the maps, with the strongest first.

    def in_picture(self, points: Points) -> Points:
        return (points + 0.5) / self.scale - 0.5


def find_centres(pyramid: Pyramid) -> list[Level]:
    """Returns the levels that were searched, from the coarsest to the finest."""
    levels: list[Level] = []
    for halvings, grey in reversed(list(enumerate(pyramid.levels))):
        if levels and grey.size > MAX_SEARCHED:
            break
        whole = grey.size <= MAX_FULL_SEARCH or not levels
        if not (windows := [(0, 0, *grey.shape[::-1])] if whole else _finer_windows(levels[-1].maps.finer)):
            break
        maps = _maps(grey, windows)
        levels.append(Level(0.5**halvings / STRIDE, maps, peaks(maps.centres)))
    return levels


def _finer_windows(finer: Floats) -> list[tuple[int, ...]]:
    """Returns the areas worth searching on the next level, as left, top, right and bottom in its pixels."""
    likely = cv2.dilate(
        (cv2.blur(finer, (3, 3)) > FINER_THRESHOLD).astype(np.uint8), np.ones((2 * AROUND + 1,) * 2, np.uint8)
    )
    boxes = cv2.connectedComponentsWithStats(likely)[2][1:, :4] * 2 * STRIDE
    # The boxes overlap so much that one box around them all is cheaper.
    if boxes[:, 2] @ boxes[:, 3] > likely.size * (2 * STRIDE) ** 2:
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
    """Returns the local maxima of the map, with sub-pixel precision."""
    smooth = cv2.GaussianBlur(centres, (3, 3), 0.6)
    y, x = np.nonzero((smooth >= cv2.dilate(smooth, np.ones((3, 3), np.uint8))) & (centres > CENTRE_THRESHOLD))
    steps = np.dstack(np.meshgrid([-1, 0, 1], [-1, 0, 1])).reshape(-1, 2)
    around = np.pad(centres, 1)[y[:, None] + steps[:, 1] + 1, x[:, None] + steps[:, 0] + 1] ** 2
    points = np.column_stack([x, y]) + around @ steps / around.sum(axis=1, keepdims=True)
    return np.asarray(points[np.argsort(-smooth[y, x], kind="stable")])
