"""Crops of a user's picture, laid against its label. The reader may be no help here: it is what is to be taught."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.arrays import Floats, Pixels, Points
from vision.detect import manual
from vision.detect.centres import find_centres
from vision.detect.locate import locate
from vision.detect.view import Pyramid
from vision.lattice import Lattice
from vision.recognise.network import CELL, CROP, Kind, classify
from vision.training.examples.cells import SLACK

SIDE = CROP + 2 * SLACK
NO_NUMBER, UNKNOWN = -1, -2
LEAST_AGREEMENT = (
    0.5  # the correlation between the label's numbers and the picture's ink, below which they are strangers
)
AS_HELD = 0.15  # of that: many puzzles have their clues in the same places when upside down


@dataclass(frozen=True, eq=False)
class LabelledGrid:
    crops: Pixels  # cells × SIDE × SIDE × 3
    numbers: Floats  # of each cell: 0 to 99, NO_NUMBER or UNKNOWN


def labelled_grid(pixels: Pixels, clues: Sequence[Sequence[str]], corners: Points | None) -> LabelledGrid | None:
    """None where no grid fits the label. A clue that is neither a number nor "." teaches nothing."""
    pixels = pixels if pixels.ndim == 3 else cv2.cvtColor(pixels, cv2.COLOR_GRAY2RGB)
    pyramid, size = Pyramid(pixels, None), (len(clues), len(clues[0]))
    fits, _ = locate(pyramid, find_centres(pyramid))
    numbers = np.array([_number(clue) for row in clues for clue in row])
    if corners is None:
        ways = [way for fit in fits for way in _ways(fit.lattice, *size)]
    else:
        turned = [way for fit in manual.with_corners(pyramid, fits, corners, size) for way in _ways(fit.lattice, *size)]
        ways = sorted(turned, key=lambda way: float(np.linalg.norm(way[0].corners - corners)))[:1]
    grids = [(LabelledGrid(_crops(pixels, lattice), numbers), turn) for lattice, turn in ways]
    if corners is not None:
        return next((grid for grid, _ in grids), None)
    scored = [(*_agreement(grid), turn, grid) for grid, turn in grids]
    fitting = [(ink + named + AS_HELD * (not turn), grid) for ink, named, turn, grid in scored if ink > LEAST_AGREEMENT]
    return max(fitting, key=lambda pair: pair[0], default=(0, None))[1]


def centred(crops: Pixels) -> Pixels:
    """As the reader takes them."""
    return crops[:, SLACK:-SLACK, SLACK:-SLACK]


def _number(clue: str) -> int:
    return NO_NUMBER if clue == "." else int(clue) if clue.isdigit() and len(clue) < 3 else UNKNOWN


def _ways(lattice: Lattice, rows: int, cols: int) -> Iterator[tuple[Lattice, int]]:
    """Each turn that gives it that size, less any header row and column."""
    for turn in range(4):
        turned = lattice.turned(turn)
        if {turned.rows - rows, turned.cols - cols} <= {0, 1}:
            yield Lattice(turned.points[-rows - 1 :, -cols - 1 :]), turn


def _crops(pixels: Pixels, lattice: Lattice) -> Pixels:
    part, on_part = lattice.region(pixels, 1.2 * CELL)
    straight = on_part.straighten(part, CELL, (SIDE - CELL) // 2)
    return sliding_window_view(straight, (SIDE, SIDE, 3))[::CELL, ::CELL, 0].reshape(-1, SIDE, SIDE, 3)


def _agreement(grid: LabelledGrid) -> tuple[float, float]:
    """How well the label's numbers lie on ink, and the share of them that the shipped reader names."""
    known = grid.numbers != UNKNOWN
    numbers, seen = grid.numbers[known], classify(centred(grid.crops[known]))
    numbered = numbers >= 0
    if not numbered.any():
        return 0.0, 0.0
    named = float(np.mean(seen.numbers.argmax(axis=1)[numbered] == numbers[numbered]))
    # A strange digit may pass for a mark, and a mark is ink too: either measure will do.
    inks = seen.kind[:, [Kind.NUMBER, Kind.OTHER]].sum(axis=1), 1 - seen.kind[:, Kind.EMPTY]
    with np.errstate(invalid="ignore", divide="ignore"):
        return max(named, *(float(np.nan_to_num(np.corrcoef(ink, numbered)[0, 1])) for ink in inks)), named
