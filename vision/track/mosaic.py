"""A reading as one view among several, and the picture of views that are joined."""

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

CUT = 0.15  # in cells: with more than this outside the picture, a 12 may pass for a 2
CELLS, LONGEST_SIDE = (24, 96), 1600  # pixels: the least and the most to a cell, and what is aimed at for the grid
FEATHER = 0.06  # in cells: how softly one view gives way to the next
UNSEEN_GREY = 128

Part = tuple[Pixels, Lattice, Place, Floats]  # a picture, its grid, that grid's first cell, and each cell's weight


def as_a_part(reading: Reading, height: int, width: int) -> Evidence:
    """What a view may vouch for, where others fill in the rest.

    A lone photo is cut off at a border as soon as one end of that leaves the picture. Here the border counts, and
    the cells that the picture's edge cuts are hidden instead.
    """
    lattice, evidence = reading.lattice, reading.evidence
    room = np.minimum(lattice.points + 0.5, (width - 0.5, height - 0.5) - lattice.points).min(axis=2) / lattice.pitch
    cut = np.min([room[:-1, :-1], room[:-1, 1:], room[1:, :-1], room[1:, 1:]], axis=0) < -CUT
    sides = tuple(
        replace(side, ending=Ending.BORDER) if line.min() < 0 < np.median(line) and seen > CLOSED else side
        for side, line in zip(evidence.sides, (room[0], room[:, -1], room[-1], room[:, 0]), strict=False)
        for seen in [min(side.stops, side.border)]
    )
    evidence = evidence.mapped(lambda at, cell: replace(cell, hidden=max(cell.hidden, 0.5)) if cut[at] else cell)
    return replace(evidence, sides=sides)


def mosaic(parts: Iterable[Part], evidence: Evidence) -> tuple[Pixels, Reading]:
    """The grid from straight above, each cell from the view that weighs most there, and its reading in that picture."""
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
