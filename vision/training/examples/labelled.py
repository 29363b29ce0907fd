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
from vision.recognise import glyphs
from vision.recognise.crops import close_up
from vision.recognise.network import CELL, CROP, Kind, classify
from vision.training.examples.cells import SLACK
from vision.training.examples.witness import Slips, slips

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
    slips: Slips  # of Tesseract
    one_medium: bool = True  # its numbers are all printed or all written, as a puzzle's clues are


def labelled_grid(pixels: Pixels, clues: Sequence[Sequence[str]], corners: Points | None) -> LabelledGrid | None:
    """None where no grid fits the label. A clue that is neither a number nor "." teaches nothing."""
    pixels = pixels if pixels.ndim == 3 else cv2.cvtColor(pixels, cv2.COLOR_GRAY2RGB)
    pyramid, size = Pyramid(pixels, None), (len(clues), len(clues[0]))
    fits, _ = locate(pyramid, find_centres(pyramid))
    numbers = np.array([_number(clue) for row in clues for clue in row])
    if corners is None:
        ways = [way for fit in fits for way in _ways(fit.lattice, *size)]
        scored = [(*_agreement(_crops(pixels, lattice), numbers), turn, lattice) for lattice, turn in ways]
        fitting = [
            (ink + named + AS_HELD * (not turn), way) for ink, named, turn, way in scored if ink > LEAST_AGREEMENT
        ]
    else:
        ways = list(_ways(manual.with_corners(pyramid, fits, corners, size).lattice, *size))
        fitting = [(-float(np.linalg.norm(lattice.corners - corners)), lattice) for lattice, _ in ways]
    if not fitting:
        return None
    lattice = max(fitting, key=lambda pair: pair[0])[1]
    crops = _crops(pixels, lattice)
    return LabelledGrid(crops, numbers, _slips(pixels, lattice, crops, numbers))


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


def _slips(pixels: Pixels, lattice: Lattice, crops: Pixels, numbers: Floats) -> Slips:
    indices = np.flatnonzero(numbers >= 0).tolist()
    part, on_part = lattice.region(pixels, 1.2 * glyphs.SIDE)
    cells = [close_up(part, on_part, *divmod(index, lattice.cols), glyphs.SIDE) for index in indices]
    return slips(cells, numbers[indices].tolist(), bool(classify(centred(crops[indices])).circled[:, 1].mean() > 0.5))


def _agreement(crops: Pixels, numbers: Floats) -> tuple[float, float]:
    """How well the label's numbers lie on ink, and the share of them that the shipped reader names."""
    known = numbers != UNKNOWN
    numbers, seen = numbers[known], classify(centred(crops[known]))
    numbered = numbers >= 0
    if not numbered.any():
        return 0.0, 0.0
    named = float(np.mean(seen.numbers.argmax(axis=1)[numbered] == numbers[numbered]))
    # A strange digit may pass for a mark, and a mark is ink too: either measure will do.
    inks = seen.kind[:, [Kind.NUMBER, Kind.OTHER]].sum(axis=1), 1 - seen.kind[:, Kind.EMPTY]
    with np.errstate(invalid="ignore", divide="ignore"):
        return max(named, *(float(np.nan_to_num(np.corrcoef(ink, numbered)[0, 1])) for ink in inks)), named
