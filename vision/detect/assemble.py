"""Joins cell centres into pieces of grid, by walking from each centre to its neighbours."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from vision.arrays import Points
from vision.detect.network import PITCHES, STRIDE
from vision.detect.surface import STIFF, surface
from vision.lattice import Lattice

MIN_CELLS = 4
CORE_CELLS = 12  # So many cells around the middle of a piece are its core.
REACH = 0.33  # A centre may lie this share of the shorter step from where it is expected.
# This is in points of the maps. It allows for perspective, which stretches some cells.
LONGEST_STEP = 1.7 * PITCHES[1] / STRIDE
SQUARENESS = 0.55  # This is the sine of the sharpest angle that rows and columns may make.
# In a steep view, a diagonal can be the shortest step. A walk along diagonals fills its bounding box badly, so the
# shear that gives a clearly smaller box is applied afterwards.
SHEARS = np.array([[[1, 0], [0, 1]], [[1, 1], [0, 1]], [[1, -1], [0, 1]], [[1, 0], [1, 1]], [[1, 0], [-1, 1]]])
SHEAR_GAIN = 0.85


@dataclass(frozen=True, eq=False)
class Piece:
    places: Points  # These are the (col, row) of each cell, counted from 0.
    centres: Points

    def lattice(self) -> Lattice:
        cols, rows = self.places.max(axis=0) + 1
        return surface(self.places + 0.5, self.centres, int(rows), int(cols), 3, STIFF).upright()

    def core(self) -> "Piece":
        """Returns the cells around the middle. Growing from these is slower, but repairs a walk that skipped a line."""
        near = np.argsort(np.abs(self.places - np.median(self.places, axis=0)).max(axis=1), kind="stable")[:CORE_CELLS]
        return Piece(self.places[near] - self.places[near].min(axis=0), self.centres[near])


def pieces(centres: Points) -> Iterator[Piece]:
    """Yields each connected piece. The centres come strongest first, and each joins one piece at most."""
    points = (centres @ [1, 1j]).tolist()
    buckets: dict[tuple[int, int], list[int]] = {}
    for index, point in enumerate(points):
        buckets.setdefault(_bucket(point), []).append(index)

    def nearest(to: complex, within: float) -> list[int]:
        (left, top), (right, bottom) = _bucket(to - within * (1 + 1j)), _bucket(to + within * (1 + 1j))
        near = [i for x in range(left, right + 1) for y in range(top, bottom + 1) for i in buckets.get((x, y), ())]
        apart = sorted((distance, i) for i in near if i not in taken and (distance := abs(points[i] - to)) < within)
        return [index for _, index in apart]

    taken: set[int] = set()
    for start, origin in enumerate(points):
        if start in taken or not (
            steps := _basis([points[index] - origin for index in nearest(origin, LONGEST_STEP)[1:]])
        ):
            continue
        walked, queue = {(0, 0): start}, deque([(0, 0, *steps)])
        taken.add(start)
        while queue:
            col, row, across, down = queue.popleft()
            here, reach = points[walked[col, row]], REACH * min(abs(across), abs(down))
            for right, below in ((1, 0), (0, 1), (-1, 0), (0, -1)):
                expected, place = here + right * across + below * down, (col + right, row + below)
                if place not in walked and (near := nearest(expected, reach)):
                    found = near[0]
                    walked[place] = found
                    taken.add(found)
                    # The steps follow the page's bend, but slowly enough to forgive one stray centre.
                    slip = (points[found] - expected) * 0.4
                    queue.append((*place, across + right * slip, down + below * slip))
        places = _unsheared(np.array(list(walked)))
        if len(walked) >= MIN_CELLS and places.max(axis=0).all():
            yield Piece(places.astype(float), centres[list(walked.values())])
        else:
            taken -= set(walked.values())


def _bucket(point: complex) -> tuple[int, int]:
    return int(point.real // LONGEST_STEP), int(point.imag // LONGEST_STEP)


def _basis(steps: list[complex]) -> tuple[complex, complex] | None:
    """Returns the shortest step to a neighbour, and the shortest step in another direction."""
    steps = [step for step in steps if abs(step) > PITCHES[0] / STRIDE / 2]
    turned = (step for step in steps[1:] if abs((step / steps[0]).imag) > SQUARENESS * abs(step / steps[0]))
    return (steps[0], second) if (second := next(turned, None)) else None


def _unsheared(places: Points) -> Points:
    choices = places @ SHEARS
    areas = (np.ptp(choices, axis=1) + 1).prod(axis=1) * np.where(np.arange(len(SHEARS)), 1, SHEAR_GAIN)
    best = choices[areas.argmin()]
    return np.asarray(best - best.min(axis=0))
