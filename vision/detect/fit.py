"""Moves every crossing of a piece of grid onto its lines, and grows the piece up to the puzzle's border."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from vision.arrays import Floats, Mask
from vision.detect import borders
from vision.detect.network import EdgeMaps, edge_maps
from vision.detect.surface import extended, flattened, smoothed
from vision.detect.view import Pyramid
from vision.evidence import SIDES, Ending, Side
from vision.lattice import Lattice

MAX_CELLS = 101  # This is one more than the limit on a grid's side, so that a grid over the limit can be recognised.
MARGIN = 2  # So many cells around a lattice are examined, so it grows by at most that many in one round.
MAX_ROUNDS = 12
CONVERGED = 0.12  # The network corrects an error of less than this many cells in a single round.
MAX_DEVIATION = 0.25  # A freehand line may lie this far, in cells, from the smooth surface of the page.
DOUBLE = 1.75  # A row of so many times the usual height may be two rows, with no line between them.
NOISE = 0.03  # This is the network's own scatter, in cells.


@dataclass(frozen=True, eq=False)
class Fit:
    lattice: Lattice
    score: float = 1.0  # This is the mean probability that its cells belong to a puzzle.
    sides: tuple[Side, ...] = ()  # They are the top, right, bottom and left sides.
    sure: bool = True  # Its size is certain.
    out_of_view: Mask | None = None  # These cells lie mostly outside the picture.
    fits_size: bool = True  # This is False if the lines contradict a size that the user gave.
    given: bool = False  # The user gave its corners.
    added: Mask | None = None  # These cells lie past where the networks stopped, but look like the grid's own.

    def turned(self, quarters: int) -> Self:
        """Returns the same fit, with its cells numbered as `np.rot90` would turn them."""
        lost, added = (None if mask is None else np.rot90(mask, quarters) for mask in (self.out_of_view, self.added))
        sides = self.sides[quarters:] + self.sides[:quarters]
        return replace(self, lattice=self.lattice.turned(quarters), sides=sides, out_of_view=lost, added=added)

    def part(self, rows: slice, cols: slice) -> Self:
        """Returns the fit of only those cells."""
        lost, added = (None if mask is None else mask[rows, cols] for mask in (self.out_of_view, self.added))
        return replace(self, lattice=self.lattice.part(rows, cols), out_of_view=lost, added=added)


def grow(pyramid: Pyramid, lattice: Lattice, turns: int = 1) -> Fit:
    """Returns the whole grid of which `lattice` is a piece. More `turns` of each view are slower, and steadier."""
    changes = set()
    for _ in range(MAX_ROUNDS):
        seen = extended(lattice, MARGIN)
        maps = edge_maps(*pyramid.view(seen), turns)
        before = MARGIN, MARGIN + lattice.cols, MARGIN + lattice.rows, MARGIN
        top, right, bottom, left = lines = borders.rectangle(maps, before)
        inside = maps.inside[top:bottom, left:right]
        if inside.mean() < 0.5 or min(inside.shape) < 2:
            return Fit(lattice, 0.0)
        lattice, slip = _refined(seen, maps, lines)
        oscillating = (before, lines) in changes and lines != before
        if (lines == before and slip < CONVERGED) or oscillating or max(inside.shape) >= MAX_CELLS:
            break
        changes.add((before, lines))
    sides = borders.sides(pyramid, maps, lines, lattice)
    cut_off = tuple(name for name, side in zip(SIDES, sides, strict=True) if side.ending is not Ending.BORDER)
    is_filled = min(inside.mean(axis=0).min(), inside.mean(axis=1).min()) > 0.5
    sure = lines == before and is_filled and all(sizes.max() < DOUBLE * np.median(sizes) for sizes in lattice.spacings)
    return Fit(
        replace(_regularised(lattice), cut_off=cut_off),
        float(inside.mean()),
        sides,
        bool(sure),
        pyramid.missing_cells(lattice),
    )


def snap(pyramid: Pyramid, lattice: Lattice) -> Fit:
    """Moves the crossings onto the lines, and keeps the numbers of rows and columns."""
    lines = MARGIN, MARGIN + lattice.cols, MARGIN + lattice.rows, MARGIN
    for _ in range(MAX_ROUNDS):
        seen = extended(lattice, MARGIN)
        maps = edge_maps(*pyramid.view(seen))
        lattice, slip = _refined(seen, maps, lines)
        if slip < CONVERGED / 2:
            break
    score = float(maps.inside[MARGIN:-MARGIN, MARGIN:-MARGIN].mean())
    return Fit(
        _regularised(lattice), score, borders.sides(pyramid, maps, lines, lattice), True, pyramid.missing_cells(lattice)
    )


def _refined(seen: Lattice, maps: EdgeMaps, lines: borders.Rectangle) -> tuple[Lattice, float]:
    """Returns the rectangle's crossings as the network corrects them, and the size of that correction in cells."""
    top, right, bottom, left = lines
    rows, cols = np.mgrid[top : bottom + 1, left : right + 1]
    offsets = maps.offsets[rows, cols]
    moved = Lattice(seen.at(rows + offsets[..., 1], cols + offsets[..., 0]))
    page, reach = smoothed(moved), MAX_DEVIATION * moved.pitch
    return Lattice(page.points + (moved.points - page.points).clip(-reach, reach)), float(
        np.quantile(abs(offsets), 0.99)
    )


def _regularised(lattice: Lattice) -> Lattice:
    """Returns the simplest surface that explains the crossings, so that a screenshot's answer is drawn straight."""
    for plain in (flattened(lattice), smoothed(lattice)):
        misses: Floats = np.linalg.norm(plain.points - lattice.points, axis=2) / lattice.pitch
        if np.quantile(misses, 0.9) < 1.5 * NOISE:
            return plain
    return lattice
