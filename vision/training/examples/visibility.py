"""How much of a simulated grid is in view."""

import numpy as np

from vision.arrays import Floats, Mask, Points
from vision.training.pages.scene import Scene


def in_view(scene: Scene, points: Points) -> Mask:
    height, width = scene.hidden.shape
    x, y = np.moveaxis(np.rint(points).astype(int), -1, 0)
    within = (x >= 0) & (x < width) & (y >= 0) & (y < height)
    return np.asarray(within & (scene.hidden[y.clip(0, height - 1), x.clip(0, width - 1)] < 128))


def visible_shares(scene: Scene) -> Floats:
    """Of each cell."""
    lattice, parts = scene.lattice, 10
    if not scene.hidden.any() and in_view(scene, lattice.points).all():
        return np.ones((lattice.rows, lattice.cols))
    rows, cols = ((np.arange(count * parts) + 0.5) / parts for count in (lattice.rows, lattice.cols))
    seen = in_view(scene, lattice.at(rows[:, None], cols))
    return np.asarray(seen.reshape(lattice.rows, parts, lattice.cols, parts).mean(axis=(1, 3)))
