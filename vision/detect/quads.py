"""The geometry of quadrilaterals, each given by its four corners."""

import cv2
import numpy as np

from vision.arrays import Mask, Points
from vision.lattice import Lattice


def clockwise(corners: Points) -> Points:
    return corners if cv2.contourArea(corners.astype(np.float32), oriented=True) > 0 else corners[[0, 3, 2, 1]]


def upright(corners: Points) -> Points:
    """Orders the corners clockwise, so that the first side is the one that runs most nearly to the right."""
    return Lattice(corners[[[0, 1], [3, 2]], :]).upright().corners


def area(corners: Points) -> float:
    return cv2.contourArea(corners.astype(np.float32))


def overlap(one: Points, other: Points) -> float:
    """Returns the share of the smaller quadrilateral that lies inside the larger."""
    first, second = (cv2.convexHull(corners.astype(np.float32)) for corners in (one, other))
    return cv2.intersectConvexConvex(first, second)[0] / (min(area(first), area(second)) + 1)


def within(points: Points, corners: Points) -> Mask:
    sides, to_points = np.roll(corners, -1, axis=0) - corners, points[:, None] - corners
    turning = sides[:, 0] * to_points[..., 1] - sides[:, 1] * to_points[..., 0]
    return np.asarray((turning > 0).all(axis=1) | (turning < 0).all(axis=1))
