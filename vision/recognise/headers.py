"""Finds outer rows and columns that are not part of the puzzle: labels (1, 2, 3 or A, B, C), or an app's buttons."""

import numpy as np

from vision.arrays import Floats
from vision.recognise.network import Kind, Probabilities

MIN_LABELS = 3
CROWDED = 0.6  # A table with numbers in more than this share of its cells is no puzzle, and keeps its first row.
SURELY_OUTSIDE = 0.95  # A row whose mean probability of being outside reaches this is dropped without doubt.
SURELY_INSIDE = 0.3  # Below this, it is kept without doubt. Between the two bounds, the user is asked.


def own_cells(outside: Floats) -> tuple[slice, slice, bool]:
    """Returns the rows and columns that the context network takes for the puzzle's, and whether that is certain."""
    kept, sure = [], True
    for lines in (outside.mean(axis=1), outside.mean(axis=0)):
        own = np.flatnonzero(lines < 0.5).tolist()
        kept.append(slice(own[0], own[-1] + 1) if len(own) > 1 else slice(None))
        inside, dropped = lines[kept[-1]], np.delete(lines, kept[-1])
        sure &= bool((inside < SURELY_INSIDE).all() and (dropped >= SURELY_OUTSIDE).all())
    return kept[0], kept[1], sure


def header_lines(probabilities: Probabilities, rows: int, cols: int) -> tuple[int, int]:
    """Returns how many rows at the top, and how many columns at the left, are labels."""
    kinds = probabilities.kind.argmax(axis=1).reshape(rows, cols)
    numbers = np.where(kinds == Kind.NUMBER, probabilities.numbers.argmax(axis=1).reshape(rows, cols), -1)
    if min(rows, cols) < MIN_LABELS or np.mean(numbers[1:, 1:] >= 0) > CROWDED:
        return 0, 0
    if numbers[0, 0] < 0 and _labels(kinds[0, 1:], numbers[0, 1:]) and _labels(kinds[1:, 0], numbers[1:, 0]):
        return 1, 1
    return int(_labels(kinds[0], numbers[0])), int(_labels(kinds[:, 0], numbers[:, 0]))


def _labels(kinds: Floats, numbers: Floats) -> bool:
    """Whether the cells count up from 0 or 1, with one misreading in ten at most, or are mostly letters.

    Some letters, such as B, D, G and I, pass for digits.
    """
    counted = max(np.count_nonzero(numbers == np.arange(first, first + len(numbers))) for first in (0, 1))
    lettered = np.isin(kinds, (Kind.OTHER, Kind.NUMBER)).mean() > 0.8 and np.mean(kinds == Kind.OTHER) >= 0.4
    return len(kinds) >= MIN_LABELS and bool(counted >= 0.9 * len(numbers) or lettered)
