"""Prepares a reading to be joined with other views, and stitches joined views into one picture."""

from collections.abc import Iterable
from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Floats, Pixels
from vision.detect.borders import CLOSED
from vision.evidence import Ending, Evidence, Place
from vision.lattice import Lattice
from vision.reading import Reading
from vision.recognise.crops import MARGIN, crops_of
from vision.recognise.network import CELL

MAX_OUTSIDE = 0.15  # In cells. If more of a cell than this is outside the picture, a 12 may be read as a 2.
# in pixels: the smallest and largest side of a cell, and the preferred side of the grid
CELLS, LONGEST_SIDE = (24, 96), 1600
FEATHER = 0.06  # the width of the blend between two views, in cells
UNSEEN_GREY = 128

Part = tuple[Pixels, Lattice, Place, Floats]  # a picture, its grid, that grid's first cell, and each cell's weight


def partial_evidence(reading: Reading, height: int, width: int) -> Evidence:
    """Returns the evidence of a view that other views will complete.

    On its own, a photo counts as cut off as soon as one end of a border leaves the picture. Here that border counts as
    seen, and the cells that the picture's edge cuts are hidden instead.
    """
    lattice, evidence = reading.lattice, reading.evidence
    inset = np.minimum(lattice.points + 0.5, (width - 0.5, height - 0.5) - lattice.points).min(axis=2) / lattice.pitch
    cut = np.min([inset[:-1, :-1], inset[:-1, 1:], inset[1:, :-1], inset[1:, 1:]], axis=0) < -MAX_OUTSIDE
    sides = tuple(
        replace(side, ending=Ending.BORDER) if line.min() < 0 < np.median(line) and seen > CLOSED else side
        for side, line in zip(evidence.sides, (inset[0], inset[:, -1], inset[-1], inset[:, 0]), strict=False)
        for seen in [min(side.stops, side.border)]
    )
    evidence = evidence.mapped(lambda at, cell: replace(cell, hidden=max(cell.hidden, 0.5)) if cut[at] else cell)
    return replace(evidence, sides=sides)


def mosaic(parts: Iterable[Part], evidence: Evidence) -> tuple[Pixels, Reading]:
    """Stitches a top-down picture, each cell from its best view. Returns the picture and the grid's reading in it."""
    rows, cols = evidence.rows, evidence.cols
    cell = int(np.clip(LONGEST_SIDE // max(rows, cols), *CELLS))
    margin = cell // 4
    canvas: Pixels = np.full((rows * cell + 2 * margin, cols * cell + 2 * margin, 3), UNSEEN_GREY, np.uint8)
    best = np.zeros((rows, cols))
    for pixels, lattice, (top, left), weights in parts:
        spread = lattice.resized(top, cols - left - lattice.cols, rows - top - lattice.rows, left)
        part, on_part = spread.region(pixels, 1.2 * cell)
        wins = np.pad((weights > best).astype(np.float32).repeat(cell, 0).repeat(cell, 1), margin, mode="edge")
        share = cv2.GaussianBlur(wins, (0, 0), FEATHER * cell) if best.all() else wins
        canvas = cv2.blendLinear(on_part.straighten(part, cell, margin), canvas, share, 1 - share)
        best = np.maximum(best, weights)
    crossings = np.dstack(np.meshgrid(np.arange(cols + 1.0), np.arange(rows + 1.0))) * cell + margin - 0.5
    lattice = Lattice(crossings, evidence.cut_off)
    small, on_small = lattice.region(canvas, 1.2 * CELL)
    straight = on_small.straighten(small, CELL, MARGIN)
    return canvas, Reading(lattice, evidence, straight, crops_of(straight))
