"""Finds outer rows and columns that are not part of the puzzle: labels (1, 2, 3 or A, B, C), or an app's buttons."""

from itertools import product

import numpy as np

from vision.arrays import Floats, Mask, Pixels
from vision.evidence import Extent
from vision.recognise.network import Kind, Probabilities
from vision.recognise.twins import most_copies

MIN_LABELS = 3
CROWDED = 0.6  # A table with numbers in more than this share of its cells is no puzzle, and keeps its first row.
SURELY_OUTSIDE = 0.95  # A row whose mean probability of being outside reaches this is dropped without doubt.
SURELY_INSIDE = 0.3  # Below this, it is kept without doubt. Between the two bounds, the user is asked.
DISPUTED = 0.4  # A row that the finder left out is at least this likely to be outside, so the user is asked.


def own_cells(outside: Floats, added: Mask | None = None) -> tuple[Extent, list[Extent], bool]:
    """Decides which rows and columns are the puzzle's, from the probability that each cell lies outside it.

    Returns the part that may be the puzzle's, the plausible extents within that part (the likeliest first), and whether
    the first of them is certain. Cells that were `added` against the finder's judgement are never surely inside.
    """
    if added is not None:
        outside = np.maximum(outside, added * DISPUTED)
    lines = outside.mean(axis=1), outside.mean(axis=0)
    rows, cols = widest = _span(lines[0], SURELY_OUTSIDE), _span(lines[1], SURELY_OUTSIDE)
    kept = lines[0][rows], lines[1][cols]
    spans = ([_span(one, bound) for bound in (0.5, SURELY_INSIDE, SURELY_OUTSIDE)] for one in kept)
    by_size: dict[tuple[int, int], Extent] = {}
    for rows, cols in product(*spans):
        by_size.setdefault((rows.stop - rows.start, cols.stop - cols.start), (rows, cols))
    return widest, list(by_size.values()), all((one < SURELY_INSIDE).all() for one in kept)


def _span(lines: Floats, bound: float) -> slice:
    """Leaves out the lines at either end whose probability of being outside reaches the bound."""
    own = np.flatnonzero(lines < bound).tolist()
    return slice(own[0], own[-1] + 1) if len(own) > 1 else slice(0, len(lines))


def header_lines(probabilities: Probabilities, crops: Pixels) -> tuple[int, int]:
    """Returns how many rows at the top, and how many columns at the left, are labels."""
    rows, cols = crops.shape[:2]
    kinds = probabilities.kind.argmax(axis=1).reshape(rows, cols)
    numbers = np.where(kinds == Kind.NUMBER, probabilities.numbers.argmax(axis=1).reshape(rows, cols), -1)
    if min(rows, cols) < MIN_LABELS or np.mean(numbers[1:, 1:] >= 0) > CROWDED:
        return 0, 0

    def are_labels(line: tuple[int | slice, int | slice]) -> bool:
        # An app's unfamiliar marks can pass for letters, but they recur all over the grid.
        letters = np.arange(kinds.size).reshape(rows, cols)[line][kinds[line] == Kind.OTHER]
        return _labels(kinds[line], numbers[line]) and most_copies(crops, letters) <= max(1, len(kinds[line]) / 3)

    if numbers[0, 0] < 0 and are_labels(np.s_[0, 1:]) and are_labels(np.s_[1:, 0]):
        return 1, 1
    return int(are_labels(np.s_[0, :])), int(are_labels(np.s_[:, 0]))


def _labels(kinds: Floats, numbers: Floats) -> bool:
    """Whether the cells count up from 0 or 1, with one misreading in ten at most, or are mostly letters.

    Some letters, such as B, D, G and I, pass for digits.
    """
    counted = max(np.count_nonzero(numbers == np.arange(first, first + len(numbers))) for first in (0, 1))
    lettered = np.isin(kinds, (Kind.OTHER, Kind.NUMBER)).mean() > 0.8 and np.mean(kinds == Kind.OTHER) >= 0.4
    return len(kinds) >= MIN_LABELS and bool(counted >= 0.9 * len(numbers) or lettered)
