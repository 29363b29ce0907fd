"""Matches a user's picture to its label, and crops its cells. This cannot rely on the reader, which is to be tuned."""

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
from vision.training.tuning.legibility import Misreadings, misreadings

SIDE = CROP + 2 * SLACK
NO_NUMBER, UNKNOWN = -1, -2
MIN_AGREEMENT = (
    0.5  # Below this correlation between the label's numbers and the picture's ink, the label is of another grid.
)
UPRIGHT_BONUS = 0.15  # This is added for the upright orientation, because many puzzles have symmetrical clue positions.


@dataclass(frozen=True, eq=False)
class LabelledGrid:
    crops: Pixels  # The array is cells × SIDE × SIDE × 3.
    numbers: Floats  # Each cell has 0 to 99, NO_NUMBER or UNKNOWN.
    misreadings: Misreadings  # These are Tesseract's.
    one_medium: bool = True  # Its numbers are all printed or all written, as a puzzle's clues are.


def labelled_grid(pixels: Pixels, clues: Sequence[Sequence[str]], corners: Points | None) -> LabelledGrid | None:
    """Returns None if no grid fits the label. A clue that is neither a number nor "." is not learnt from."""
    pixels = pixels if pixels.ndim == 3 else cv2.cvtColor(pixels, cv2.COLOR_GRAY2RGB)
    pyramid, size = Pyramid(pixels, None), (len(clues), len(clues[0]))
    fits, _ = locate(pyramid, find_centres(pyramid))
    numbers = np.array([_number(clue) for row in clues for clue in row])
    if corners is None:
        ways = [way for fit in fits for way in _orientations(fit.lattice, *size)]
        scored = [(*_agreement(_crops(pixels, lattice), numbers), turn, lattice) for lattice, turn in ways]
        fitting = [
            (ink + named + UPRIGHT_BONUS * (not turn), way) for ink, named, turn, way in scored if ink > MIN_AGREEMENT
        ]
    else:
        ways = list(_orientations(manual.with_corners(pyramid, fits, corners, size).lattice, *size))
        fitting = [(-float(np.linalg.norm(lattice.corners - corners)), lattice) for lattice, _ in ways]
    if not fitting:
        return None
    lattice = max(fitting, key=lambda pair: pair[0])[1]
    crops = _crops(pixels, lattice)
    return LabelledGrid(crops, numbers, _misreadings(pixels, lattice, crops, numbers))


def centred(crops: Pixels) -> Pixels:
    """Trims the crops to the size that the cell network takes."""
    return crops[:, SLACK:-SLACK, SLACK:-SLACK]


def _number(clue: str) -> int:
    return NO_NUMBER if clue == "." else int(clue) if clue.isdigit() and len(clue) < 3 else UNKNOWN


def _orientations(lattice: Lattice, rows: int, cols: int) -> Iterator[tuple[Lattice, int]]:
    """Yields each orientation that gives the lattice that size, without a header row or column."""
    for turn in range(4):
        turned = lattice.turned(turn)
        if {turned.rows - rows, turned.cols - cols} <= {0, 1}:
            yield Lattice(turned.points[-rows - 1 :, -cols - 1 :]), turn


def _crops(pixels: Pixels, lattice: Lattice) -> Pixels:
    part, on_part = lattice.region(pixels, 1.2 * CELL)
    straight = on_part.straighten(part, CELL, (SIDE - CELL) // 2)
    return sliding_window_view(straight, (SIDE, SIDE, 3))[::CELL, ::CELL, 0].reshape(-1, SIDE, SIDE, 3)


def _misreadings(pixels: Pixels, lattice: Lattice, crops: Pixels, numbers: Floats) -> Misreadings:
    indices = np.flatnonzero(numbers >= 0).tolist()
    part, on_part = lattice.region(pixels, 1.2 * glyphs.SIDE)
    cells = [close_up(part, on_part, *divmod(index, lattice.cols), glyphs.SIDE) for index in indices]
    return misreadings(
        cells, numbers[indices].tolist(), bool(classify(centred(crops[indices])).circled[:, 1].mean() > 0.5)
    )


def _agreement(crops: Pixels, numbers: Floats) -> tuple[float, float]:
    """Returns how well the label's numbers lie on ink, and the share of them that the shipped network names."""
    known = numbers != UNKNOWN
    numbers, seen = numbers[known], classify(centred(crops[known]))
    numbered = numbers >= 0
    if not numbered.any():
        return 0.0, 0.0
    named = float(np.mean(seen.numbers.argmax(axis=1)[numbered] == numbers[numbered]))
    # An unusual digit may pass for a mark, and a mark is ink too, so the better of two measures counts.
    inks = seen.kind[:, [Kind.NUMBER, Kind.OTHER]].sum(axis=1), 1 - seen.kind[:, Kind.EMPTY]
    with np.errstate(invalid="ignore", divide="ignore"):
        return max(named, *(float(np.nan_to_num(np.corrcoef(ink, numbered)[0, 1])) for ink in inks)), named
