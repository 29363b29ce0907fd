"""Finds clues and outer rows that look unlike the rest of their own grid, such as an app's badge or its buttons.

The networks are sure, and wrong, about what they were never trained on. These comparisons need no training.
"""

import math
from collections.abc import Collection
from statistics import fmean, median

from vision.evidence import NO_CLUE, UNNAMED, Evidence, Extent, Place, Style

SAME_GROUND = 0.05  # In even light, two backgrounds that are nearer than this are the same.
# Uneven light and noise widen that bound by so many times the usual difference between neighbouring cells.
NOISE_FACTOR = 5
THIRD_COLOUR = 3.0  # A third colour stands out if it is this much above twice that of any other clue.
MOSTLY = 0.75  # A row is odd if this share of its cells is.
SPARSE = 0.5  # A full row stands out only if less than this share of the other cells is written in.
MIN_LINES = 4  # A grid needs so many rows or columns before one of them can be compared with the rest.


def odd_clues(evidence: Evidence) -> list[Place]:
    """Returns the numbers that may be a badge which hides the real clue.

    A large badge gives its number a background that no other cell has. A small one lies between the number and the
    cell's background, as a third colour that no other clue has.
    """
    cells, tolerance = evidence.cells, _tolerance(evidence)
    clues = [place for place, cell in cells.items() if cell.best != NO_CLUE]
    *_, runner_up, _ = sorted([0.0, 0.0, *(cells[at].third_colour for at in clues if cells[at].hidden < 0.5)])

    def is_odd(place: Place) -> bool:
        cell = cells[place]
        if cell.by_hand < 0.5 and cell.third_colour > THIRD_COLOUR + 2 * runner_up:  # A pen is a third colour too.
            return True
        is_printed = cell.by_hand < 0.5 or cell.struck
        return is_printed and not _has_a_twin(evidence, place, cells.keys() - {place}, tolerance)

    return [place for place in clues if is_odd(place)]


def without_odd_lines(evidence: Evidence) -> list[Extent]:
    """Returns the parts of the grid that leave out one or all of its odd outer rows and columns.

    There are none once the user has said that the grid is whole.
    """
    rows, cols = evidence.rows, evidence.cols
    if not evidence.sides or min(rows, cols) < MIN_LINES:
        return []
    tolerance = _tolerance(evidence)
    outer = ((0, 0), (1, cols - 1), (0, rows - 1), (1, 0))  # For each side, these are the axis and the line's index.
    odd = [_is_odd(evidence, {at for at in evidence.cells if at[axis] == index}, tolerance) for axis, index in outer]
    singly = [tuple(side == other for other in range(4)) for side in range(4) if odd[side]]
    choices = dict.fromkeys([tuple(odd), *singly] if singly else [])
    return [(slice(int(top), rows - bottom), slice(int(left), cols - right)) for top, right, bottom, left in choices]


def _is_odd(evidence: Evidence, line: set[Place], tolerance: float) -> bool:
    """Whether the line has a background of its own, or is full of writing where the grid is not."""
    cells, rest = evidence.cells, evidence.cells.keys() - line
    # An icon can pass for a player's mark, so marks count as writing in a line that also has words or other signs.
    has_signs = any(cells[at].best == UNNAMED for at in line)
    written = fmean(cells[at].best != NO_CLUE or (has_signs and cells[at].style is not Style.NONE) for at in line)
    if written >= MOSTLY and fmean(cells[at].best != NO_CLUE for at in rest) < SPARSE:
        return True
    return fmean(not _has_a_twin(evidence, at, rest, tolerance) for at in line) >= MOSTLY


def _tolerance(evidence: Evidence) -> float:
    cells = evidence.cells
    across = [math.dist(cells[row, col].ground, cells[row, col - 1].ground) for row, col in cells if col]
    down = [math.dist(cells[row, col].ground, cells[row - 1, col].ground) for row, col in cells if row]
    return SAME_GROUND + NOISE_FACTOR * max(median(steps or [0.0]) for steps in (across, down))


def _has_a_twin(evidence: Evidence, place: Place, others: Collection[Place], tolerance: float) -> bool:
    cells = evidence.cells
    return any(math.dist(cells[place].ground, cells[other].ground) < tolerance for other in others)
