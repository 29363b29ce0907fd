"""Counts the rows and columns within four corners, by the lines that cross them."""

import cv2
import numpy as np

from vision.arrays import Floats, Points
from vision.detect.view import Pyramid
from vision.lattice import Lattice

SIDE = 1000  # pixels, to which each side is straightened
NARROWEST = 8  # pixels of the picture to a cell
SLACK = 0.1  # in cells: how far a line may lie from its even place
AS_CLEAR = 0.7  # a third of the true count fits as well as the whole, so the largest count that fits so well wins


def counted(pyramid: Pyramid, corners: Points) -> tuple[int, int]:
    """The likeliest size, even where no line shows."""
    width, height = np.linalg.norm(corners[[1, 3]] - corners[0], axis=1)
    grey, scale = pyramid.for_pitch(max(width, height), SIDE / 2)
    straight = Lattice.from_corners(corners, 1, 1).scaled(scale).straighten(grey, SIDE).astype(np.float32)
    rows, cols = (
        _cells(np.abs(np.diff(lines, axis=0)), length) for lines, length in ((straight, height), (straight.T, width))
    )
    return rows, cols


def _cells(steps: Floats, length: float) -> int:
    profile = np.sqrt(np.quantile(steps[:, ::4], 0.4, axis=1)).astype(np.float32)  # a line, unlike a digit, runs on

    def clarity(count: int) -> float:
        near = cv2.dilate(profile, np.ones((int(2 * SLACK * SIDE / count) | 1, 1), np.uint8)).ravel()
        places = near[(np.arange(1, 2 * count) * len(near) / (2 * count)).astype(int)]
        return float(places[1::2].mean() - places[::2].mean())

    scores = {count: clarity(count) for count in range(2, int(np.clip(length / NARROWEST, 2, 100)) + 1)}
    clearest = max(scores.values())
    return max(count for count, score in scores.items() if score >= AS_CLEAR * clearest) if clearest > 0 else 2
