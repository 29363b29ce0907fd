"""Moves every crossing of a piece of grid onto its lines, and grows the piece to the puzzle's border."""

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

MOST_CELLS = 101  # one past the limit on a grid's side, so that a larger grid is known to be larger
MARGIN = 2  # cells that are looked at around a lattice, and so the most that it grows in one round
MOST_ROUNDS = 12
SETTLED = 0.12  # in cells: the network corrects a slip this small in one round
STRAY = 0.25  # in cells: how far a freehand line may lie from the smooth page
NOISE = 0.03  # in cells: the network's own scatter


@dataclass(frozen=True, eq=False)
class Fit:
    lattice: Lattice
    score: float = 1.0  # the mean probability that its cells are a puzzle's
    sides: tuple[Side, ...] = ()  # top, right, bottom and left
    sure: bool = True  # of its size
    out_of_view: Mask | None = None  # cells that the picture mostly lacks
    fits_size: bool = True  # False where the lines gainsay a size that the user gave
    given: bool = False  # the user said where it is

    def turned(self, quarters: int) -> Self:
        """Numbered as `np.rot90` would turn its cells."""
        lost = None if self.out_of_view is None else np.rot90(self.out_of_view, quarters)
        sides = self.sides[quarters:] + self.sides[:quarters]
        return replace(self, lattice=self.lattice.turned(quarters), sides=sides, out_of_view=lost)

    def part(self, rows: slice, cols: slice) -> Self:
        """With only those cells."""
        lost = None if self.out_of_view is None else self.out_of_view[rows, cols]
        return replace(self, lattice=self.lattice.part(rows, cols), out_of_view=lost)


def grow(pyramid: Pyramid, lattice: Lattice) -> Fit:
    """The whole grid of which `lattice` is a piece."""
    changes = set()
    for _ in range(MOST_ROUNDS):
        seen = extended(lattice, MARGIN)
        maps = edge_maps(*pyramid.view(seen))
        before = MARGIN, MARGIN + lattice.cols, MARGIN + lattice.rows, MARGIN
        top, right, bottom, left = lines = borders.rectangle(maps, before)
        inside = maps.inside[top:bottom, left:right]
        if inside.mean() < 0.5 or min(inside.shape) < 2:
            return Fit(lattice, 0.0)
        lattice, slip = _moved(seen, maps, lines)
        going_in_circles = (before, lines) in changes and lines != before
        if (lines == before and slip < SETTLED) or going_in_circles or max(inside.shape) >= MOST_CELLS:
            break
        changes.add((before, lines))
    sides = borders.sides(pyramid, maps, lines, lattice)
    cut_off = tuple(name for name, side in zip(SIDES, sides, strict=True) if side.ending is not Ending.BORDER)
    sure = lines == before and min(inside.mean(axis=0).min(), inside.mean(axis=1).min()) > 0.5
    return Fit(
        replace(_steadied(lattice), cut_off=cut_off), float(inside.mean()), sides, bool(sure), pyramid.lacks(lattice)
    )


def snap(pyramid: Pyramid, lattice: Lattice) -> Fit:
    """The same rows and columns, on their lines."""
    lines = MARGIN, MARGIN + lattice.cols, MARGIN + lattice.rows, MARGIN
    for _ in range(MOST_ROUNDS):
        seen = extended(lattice, MARGIN)
        maps = edge_maps(*pyramid.view(seen))
        lattice, slip = _moved(seen, maps, lines)
        if slip < SETTLED / 2:
            break
    score = float(maps.inside[MARGIN:-MARGIN, MARGIN:-MARGIN].mean())
    return Fit(_steadied(lattice), score, borders.sides(pyramid, maps, lines, lattice), True, pyramid.lacks(lattice))


def _moved(seen: Lattice, maps: EdgeMaps, lines: borders.Rectangle) -> tuple[Lattice, float]:
    """The rectangle's crossings where the network puts them, and how far that is, in cells."""
    top, right, bottom, left = lines
    rows, cols = np.mgrid[top : bottom + 1, left : right + 1]
    offsets = maps.offsets[rows, cols]
    moved = Lattice(seen.at(rows + offsets[..., 1], cols + offsets[..., 0]))
    page, reach = smoothed(moved), STRAY * moved.pitch
    return Lattice(page.points + (moved.points - page.points).clip(-reach, reach)), float(
        np.quantile(abs(offsets), 0.99)
    )


def _steadied(lattice: Lattice) -> Lattice:
    """The plainest surface that explains the crossings, so that a screenshot's answer is drawn straight."""
    for plain in (flattened(lattice), smoothed(lattice)):
        misses: Floats = np.linalg.norm(plain.points - lattice.points, axis=2) / lattice.pitch
        if np.quantile(misses, 0.9) < 1.5 * NOISE:
            return plain
    return lattice
