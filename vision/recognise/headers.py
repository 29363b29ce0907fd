"""A row or a column of labels (1, 2, 3 or A, B, C) that is boxed like the puzzle's cells is no part of the puzzle."""

import numpy as np

from vision.arrays import Floats
from vision.recognise.network import Kind, Probabilities

FEWEST = 3  # labels
CROWDED = 0.6  # of the other cells: a table that full is no puzzle, and its first row is its own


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
