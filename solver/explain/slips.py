"""The beginner's mistake that best explains a broken rule."""

from enum import StrEnum
from itertools import takewhile

from solver.explain.breaches import areas
from solver.explain.position import Outlook, Position
from solver.explain.step import Breach, Flaw
from solver.puzzle import Cell


class Slip(StrEnum):
    TOUCHING = "touching"  # let shaded cells share a side
    OWN_CELL = "own-cell"  # forgot the clue's own cell
    STOPPED = "stopped"  # stopped counting at another number
    OPEN_END = "open-end"  # did not end the sight with a shaded cell
    EACH_WAY = "each-way"  # counted the clue's own cell for each direction
    ADDED = "added"  # added up clues that see each other
    DIAGONAL = "diagonal"  # counted cells off the row and the column
    ISLAND = "island"  # took the number for an island's size, as in Nurikabe
    CORNER = "corner"  # joined unshaded cells at a corner


def likely_slip(position: Position, breach: Breach) -> Slip:
    if breach.flaw is Flaw.TOUCHING:
        return Slip.TOUCHING
    if breach.flaw is Flaw.TOO_MANY:
        return _with_too_many(position, position.view(breach.cells[0]))
    if breach.flaw is Flaw.TOO_FEW:
        return _with_too_few(position, position.view(breach.cells[0]))
    return Slip.ISLAND if breach.stranded and _is_island(position, breach.stranded) else Slip.CORNER


def _with_too_many(position: Position, view: Outlook) -> Slip:
    clues = position.puzzle.clues
    up_to_a_number = sum(len([*takewhile(lambda cell: cell not in clues, arm.cells[: arm.seen])]) for arm in view.arms)
    if 1 + up_to_a_number <= max(view.numbers):
        return Slip.STOPPED
    return Slip.OWN_CELL if view.seen - 1 in view.numbers else Slip.OPEN_END


def _with_too_few(position: Position, view: Outlook) -> Slip:
    clues = position.puzzle.clues
    if _is_island(position, view.cell):
        return Slip.ISLAND
    if {view.room - 1 + sum(bool(arm.cells) for arm in view.arms), view.room + 3} & view.numbers:
        return Slip.EACH_WAY
    others = [min(clues[cell]) for arm in view.arms for cell in arm.cells if cell in clues]
    return Slip.ADDED if view.room - len(others) + sum(others) in view.numbers else Slip.DIAGONAL


def _is_island(position: Position, cell: Cell) -> bool:
    """Whether its area holds one clue, and as many cells as that says."""
    area = next(area for area in areas(position) if cell in area)
    numbers = [position.puzzle.clues[inside] for inside in area if inside in position.puzzle.clues]
    return numbers == [frozenset({len(area)})]
