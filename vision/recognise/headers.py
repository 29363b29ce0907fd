"""Outer rows and columns that the finder took for the puzzle's: labels (1, 2, 3 or A, B, C), or an app's buttons."""

import numpy as np

from vision.arrays import Floats
from vision.recognise.network import Kind, Probabilities

FEWEST = 3  # labels
CROWDED = 0.6  # of the other cells: a table that full is no puzzle, and its first row is its own
PLAINLY_OUTSIDE = 0.95  # the mean over a row, from which the size is sure without it
PLAINLY_INSIDE = 0.3  # and below which it is sure with it. Between them, the user is asked


def own_cells(outside: Floats) -> tuple[slice, slice, bool]:
    """The rows and columns that the grid's network takes for the puzzle's, and whether it is sure of the rest."""
    kept, sure = [], True
    for lines in (outside.mean(axis=1), outside.mean(axis=0)):
        own = np.flatnonzero(lines < 0.5).tolist()
        kept.append(slice(own[0], own[-1] + 1) if len(own) > 1 else slice(None))
        inside, dropped = lines[kept[-1]], np.delete(lines, kept[-1])
        sure &= bool((inside < PLAINLY_INSIDE).all() and (dropped >= PLAINLY_OUTSIDE).all())
    return kept[0], kept[1], sure


def header_lines(probabilities: Probabilities, rows: int, cols: int) -> tuple[int, int]:
    """How many rows at the top, and how many columns at the left, are labels."""
    kinds = probabilities.kind.argmax(axis=1).reshape(rows, cols)
    numbers = np.where(kinds == Kind.NUMBER, probabilities.numbers.argmax(axis=1).reshape(rows, cols), -1)
    if min(rows, cols) < FEWEST or np.mean(numbers[1:, 1:] >= 0) > CROWDED:
        return 0, 0
    if numbers[0, 0] < 0 and _labels(kinds[0, 1:], numbers[0, 1:]) and _labels(kinds[1:, 0], numbers[1:, 0]):
        return 1, 1
    return int(_labels(kinds[0], numbers[0])), int(_labels(kinds[:, 0], numbers[:, 0]))


def _labels(kinds: Floats, numbers: Floats) -> bool:
    """Counting up from 0 or 1, bar one misreading in ten; or letters, some of which pass for digits (B, D, G, I)."""
    counted = max(np.count_nonzero(numbers == np.arange(first, first + len(numbers))) for first in (0, 1))
    lettered = np.isin(kinds, (Kind.OTHER, Kind.NUMBER)).mean() > 0.8 and np.mean(kinds == Kind.OTHER) >= 0.4
    return len(kinds) >= FEWEST and bool(counted >= 0.9 * len(numbers) or lettered)
