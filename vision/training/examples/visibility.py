"""Measures how much of a simulated grid is in view."""

from dataclasses import replace

import numpy as np

from vision.arrays import Floats, Mask, Points
from vision.training.pages.covers import OF_NUMBER
from vision.training.pages.draft import CellTruth, Place
from vision.training.pages.scene import Scene


def in_view(scene: Scene, points: Points) -> Mask:
    height, width = scene.hidden.shape
    x, y = np.moveaxis(np.rint(points).astype(int), -1, 0)
    within = (x >= 0) & (x < width) & (y >= 0) & (y < height)
    return np.asarray(within & (scene.hidden[y.clip(0, height - 1), x.clip(0, width - 1)] < 128))


def visible_shares(scene: Scene) -> Floats:
    """Returns the share of each cell that is in view."""
    lattice, parts = scene.lattice, 10
    if not scene.hidden.any() and in_view(scene, lattice.points).all():
        return np.ones((lattice.rows, lattice.cols))
    rows, cols = ((np.arange(count * parts) + 0.5) / parts for count in (lattice.rows, lattice.cols))
    seen = in_view(scene, lattice.at(rows[:, None], cols))
    return np.asarray(seen.reshape(lattice.rows, parts, lattice.cols, parts).mean(axis=(1, 3)))


def as_seen(scene: Scene) -> dict[Place, CellTruth]:
    """Returns the truth about each cell, in which whatever a bar or the picture's edge hides counts as covered."""
    cells, steps = dict(scene.cells), np.linspace(-0.5, 0.5, 9)
    for row, col in np.argwhere(visible_shares(scene) < 1).tolist():
        truth, extent, (harmless, hides) = cells[row, col], cells[row, col].extent, (0.35, 0.6)
        if truth.ink is not None:
            harmless, hides = OF_NUMBER[0], 2 * OF_NUMBER[1]
        across, down = (0.5 + truth.middle[axis] + extent[axis] * steps for axis in (0, 1))
        lost = 1 - float(in_view(scene, scene.lattice.at(row + down[:, None], col + across)).mean())
        if lost > harmless:
            cells[row, col] = replace(truth, covered=truth.covered or lost > hides or None, lost=max(truth.lost, lost))
    return cells
