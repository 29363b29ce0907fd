"""Checks a fit against the grid's own ruling, for outer rows that the networks overlooked and lines that they imagined.

The networks see only grey, and are sure and wrong about some layouts that they were never trained on. This comparison
is in colour, and needs no training.
"""

from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Floats, Mask, Pixels
from vision.detect.fit import Fit, snap
from vision.detect.locate import CONFIDENT_SCORE
from vision.detect.surface import extended
from vision.detect.view import Pyramid
from vision.lattice import Lattice

CELL = 24  # A cell is compared at so many pixels each way.
RIM = 4  # So many of them along each side show its line or the outline of its tile, and none of its number.
MIN_CONTRAST = 4  # A profile with a smaller range of levels shows no line.
MAX_DIFFERENCE = 1 / 3  # Two profiles are alike if they differ nowhere by more than this share of their contrast.
NEAREST = 5  # The row past a side is compared with so many rows of the grid, which bounds the cost.


def amended(pyramid: Pyramid, fit: Fit) -> Fit:
    """Returns the fit with its imagined lines removed, or else with any overlooked rows added."""
    around = extended(fit.lattice, 1)
    profiles = _profiles(pyramid.pixels, around)
    coarser = _without_imagined_lines(pyramid, fit.lattice, profiles[1:-1, 1:-1])
    return coarser or _with_overlooked_rows(pyramid, fit, around, profiles)


def _without_imagined_lines(pyramid: Pyramid, lattice: Lattice, profiles: Floats) -> Fit | None:
    """Joins cells between which no line runs, because an oblong cell can pass for several square ones."""
    contrasts = _contrasts(profiles)
    down, across = (
        _period(np.median(lines, axis=1) >= MIN_CONTRAST) for lines in (contrasts[..., 0], contrasts[..., 3].T)
    )
    if min(down, across) != 1 or down == across:
        return None
    coarser = snap(pyramid, Lattice(lattice.points[::down, ::across]))
    return coarser if coarser.score >= CONFIDENT_SCORE else None


def _period(is_drawn: Mask) -> int:
    """Returns n if just every nth of the inner lines is drawn, and otherwise 0. The first entry is the border's."""
    drawn = np.flatnonzero(is_drawn[1:]) + 1
    step = int(drawn[0]) if len(drawn) else 0
    return step if step and [*drawn, len(is_drawn)] == [*range(step, len(is_drawn) + 1, step)] else 0


def _with_overlooked_rows(pyramid: Pyramid, fit: Fit, around: Lattice, profiles: Floats) -> Fit:
    """Adds the row past any side where at least half of the cells are ruled and coloured like the grid's own."""
    turned = (np.roll(np.rot90(profiles, side), -side, axis=2) for side in range(4))
    top, right, bottom, left = goes_on = [_share_alike(one) >= 0.5 for one in turned]
    if not any(goes_on):
        return fit
    lattice = around.part(slice(1 - top, around.rows - 1 + bottom), slice(1 - left, around.cols - 1 + right))
    added = np.ones((lattice.rows, lattice.cols), bool)
    added[top : lattice.rows - bottom, left : lattice.cols - right] = False
    lattice = replace(lattice, cut_off=fit.lattice.cut_off)
    return replace(fit, lattice=lattice, added=added, out_of_view=pyramid.missing_cells(lattice))


def _profiles(pixels: Pixels, lattice: Lattice) -> Floats:
    """Returns the colours from each side of each cell inwards, as rows × cols × 4 sides × RIM × channels."""
    small, on_small = lattice.region(pixels, 1.2 * CELL)
    straight = cv2.GaussianBlur(on_small.straighten(small, CELL), (0, 0), 1.0)
    cells = straight.reshape(lattice.rows, CELL, lattice.cols, CELL, -1).swapaxes(1, 2)
    rims = (np.rot90(cells, side, (2, 3))[:, :, :RIM, RIM:-RIM] for side in range(4))
    return np.stack([rim.mean(axis=3, dtype=np.float32) for rim in rims], axis=2)


def _contrasts(profiles: Floats) -> Floats:
    """Returns the range of each profile, in the channel where that is largest."""
    return np.asarray(np.ptp(profiles, axis=-2).max(axis=-1))


def _share_alike(profiles: Floats) -> float:
    """Returns the share of the top row's cells whose sides match sides along the inner lines of the grid below it.

    Their top sides may have a frame, so any line will do there. A row with none is cut short, and cannot be read.
    """
    outside, own = profiles[0, 1:-1, 1:], profiles[1:-1, 1:-1][:NEAREST]
    tops, rights, bottoms, lefts = np.moveaxis(own, 2, 0)
    inner = np.array(
        [side for part in (tops[1:], rights[:, :-1], bottoms[:-1], lefts[:, 1:]) for row in part for side in row]
    )
    contrasts, differences = _contrasts(inner), np.abs(outside[:, :, None] - inner).max(axis=(3, 4))
    alike = (differences < MAX_DIFFERENCE * contrasts) & (contrasts >= MIN_CONTRAST)
    is_closed = _contrasts(profiles[0, 1:-1, 0]) >= MIN_CONTRAST
    return float(np.mean(alike.any(axis=2).all(axis=1) & is_closed))
