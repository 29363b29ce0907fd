"""Counts the rows and columns between four corners, from the lines that cross that area."""

import cv2
import numpy as np

from vision.arrays import Floats, Points
from vision.detect.view import Pyramid
from vision.lattice import Lattice

SIDE = 1000  # The area is rectified to a square of so many pixels.
MIN_CELL_PIXELS = 8  # No cell is taken to be narrower than this in the picture.
SLACK = 0.1  # A line may lie this far, in cells, from where even spacing would put it.
# A third of the true count fits as well as the true count. So the largest count that scores this share of the best
# wins.
NEARLY_AS_CLEAR = 0.7


def count_cells(pyramid: Pyramid, corners: Points) -> tuple[int, int]:
    """Returns the likeliest numbers of rows and columns, even if no line shows."""
    width, height = np.linalg.norm(corners[[1, 3]] - corners[0], axis=1)
    grey, scale = pyramid.for_pitch(max(width, height), SIDE / 2)
    straight = Lattice.from_corners(corners, 1, 1).scaled(scale).straighten(grey, SIDE).astype(np.float32)
    rows, cols = (
        _cells(np.abs(np.diff(lines, axis=0)), length) for lines, length in ((straight, height), (straight.T, width))
    )
    return rows, cols


def _cells(steps: Floats, length: float) -> int:
    # A low quantile keeps the lines, which cross the whole grid, and drops the digits.
    profile = np.sqrt(np.quantile(steps[:, ::4], 0.4, axis=1)).astype(np.float32)

    def clarity(count: int) -> float:
        near = cv2.dilate(profile, np.ones((int(2 * SLACK * SIDE / count) | 1, 1), np.uint8)).ravel()
        places = near[(np.arange(1, 2 * count) * len(near) / (2 * count)).astype(int)]
        return float(places[1::2].mean() - places[::2].mean())

    scores = {count: clarity(count) for count in range(2, int(np.clip(length / MIN_CELL_PIXELS, 2, 100)) + 1)}
    clearest = max(scores.values())
    return max(count for count, score in scores.items() if score >= NEARLY_AS_CLEAR * clearest) if clearest > 0 else 2
