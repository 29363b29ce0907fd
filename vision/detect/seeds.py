"""Joins cell-shaped patches into pieces of a grid. A few cells are enough: `vision.detect.fit` grows the rest."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Points
from vision.detect.evidence import Shapes
from vision.detect.surface import STIFF, surface
from vision.lattice import Lattice

FEWEST_CELLS = 4
PROBE = 1.3  # in patch widths: inside the next patch, whether the line between them is thin or thick
ASIDE = 0.2  # how far off the row's direction the next patch may lie, in patch widths
UNEVEN = 0.22  # a step that differs more from the one across the same patches is a gap between two grids
LIKE_AREA = 1.6


@dataclass(frozen=True, eq=False)
class Seed:
    places: Points  # n × 2: each cell's (col, row), from 0
    centres: Points  # n × 2, in the picture

    def lattice(self) -> Lattice | None:
        """The box around the cells."""
        cols, rows = (self.places.max(axis=0) + 1).tolist()
        box = surface(self.places + 0.5, self.centres, rows, cols, 3, STIFF)
        return box if np.isfinite(box.points).all() else None


def find_seeds(shapes: Shapes) -> Iterator[Seed]:
    if len(shapes.cells) < FEWEST_CELLS:
        return
    centres = shapes.cells.mean(axis=1)
    neighbours, taken = _neighbours(shapes, centres), set[int]()
    for start in np.argsort(-(np.array(neighbours) >= 0).sum(axis=1), kind="stable").tolist():
        if start not in taken:
            cells = _walk(start, neighbours, taken)
            if len(cells) >= FEWEST_CELLS and np.ptp(list(cells), axis=0).min() >= 1:
                places = np.array(list(cells))
                yield Seed(places - places.min(axis=0), shapes.in_picture(centres[list(cells.values())]))


def _neighbours(shapes: Shapes, centres: Points) -> list[list[int]]:
    """For each patch, the like patch beyond each of its sides, clockwise, or -1."""
    sides = (shapes.cells + np.roll(shapes.cells, -1, axis=1)) / 2
    steps = sides - np.roll(sides, 2, axis=1)  # from each side's opposite to it
    turning = _cross(steps[:, 0], steps[:, 1])
    steps[turning < 0] = steps[turning < 0, ::-1]
    areas = np.abs(turning)

    owner = np.full(shapes.paper.shape, -1, np.int32)
    for patch in np.argsort(-areas).tolist():  # a patch within a patch, such as a tile's face, lies on top
        cv2.fillConvexPoly(owner, np.rint(shapes.cells[patch]).astype(np.int32), patch)
    x, y = np.moveaxis(np.rint(centres[:, None] + PROBE * steps).astype(int), -1, 0)
    found = owner[y.clip(0, len(owner) - 1), x.clip(0, len(owner.T) - 1)]

    apart, squared = centres[found] - centres[:, None], (steps**2).sum(axis=2)
    along, aside = (apart * steps).sum(axis=2) / squared, _cross(steps, apart) / squared
    like = np.abs(np.log(areas[found] / areas[:, None])) < np.log(LIKE_AREA)
    linked = (found >= 0) & like & (along > 0.9) & (np.abs(aside) < ASIDE)
    shortest = np.where(linked, along, np.inf).min(axis=1, keepdims=True)
    linked &= along < shortest * (1 + UNEVEN)
    return list(np.where(linked, found, -1).tolist())


def _walk(start: int, neighbours: list[list[int]], taken: set[int]) -> dict[tuple[int, int], int]:
    """The patches that can be reached from one, by their (col, row)."""
    headings = ((1, 0), (0, 1), (-1, 0), (0, -1))
    cells, queue = {(0, 0): start}, deque([(start, 0, 0, 0)])
    taken.add(start)
    while queue:
        patch, col, row, turn = queue.popleft()
        for side, other in enumerate(neighbours[patch]):
            heading = (side + turn) % 4
            place = col + headings[heading][0], row + headings[heading][1]
            if other >= 0 and other not in taken and place not in cells and patch in neighbours[other]:
                taken.add(other)
                cells[place] = other
                queue.append((other, *place, heading + 2 - neighbours[other].index(patch)))
    return cells


def _cross(a: Points, b: Points) -> Points:
    return np.asarray(a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0])
