"""Guesses which misunderstanding of the rules led a beginner to break one."""

from enum import StrEnum
from itertools import takewhile

from solver.explain.position import ClueView, Position
from solver.explain.step import Violation, ViolationKind
from solver.explain.violations import areas
from solver.puzzle import Cell


class Misconception(StrEnum):
    TOUCHING = "touching"  # let shaded cells share a side
    OWN_CELL = "own-cell"  # forgot the clue's own cell
    STOPPED = "stopped"  # stopped counting at another number
    OPEN_END = "open-end"  # did not end the sight with a shaded cell
    EACH_WAY = "each-way"  # counted the clue's own cell for each direction
    ADDED = "added"  # added up clues that see each other
    DIAGONAL = "diagonal"  # counted cells off the row and the column
    ISLAND = "island"  # took the number for an island's size, as in Nurikabe
    CORNER = "corner"  # joined unshaded cells at a corner


def likely_misconception(position: Position, violation: Violation) -> Misconception:
    if violation.kind is ViolationKind.TOUCHING:
        return Misconception.TOUCHING
    if violation.kind is ViolationKind.TOO_MANY:
        return _with_too_many(position, position.view(violation.cells[0]))
    if violation.kind is ViolationKind.TOO_FEW:
        return _with_too_few(position, position.view(violation.cells[0]))
    is_island = violation.stranded and _is_island(position, violation.stranded)
    return Misconception.ISLAND if is_island else Misconception.CORNER


def _with_too_many(position: Position, view: ClueView) -> Misconception:
    clues = position.puzzle.clues
    up_to_a_number = sum(len([*takewhile(lambda cell: cell not in clues, arm.cells[: arm.seen])]) for arm in view.arms)
    if 1 + up_to_a_number <= max(view.numbers):
        return Misconception.STOPPED
    return Misconception.OWN_CELL if view.seen - 1 in view.numbers else Misconception.OPEN_END


def _with_too_few(position: Position, view: ClueView) -> Misconception:
    clues = position.puzzle.clues
    if _is_island(position, view.cell):
        return Misconception.ISLAND
    if {view.room - 1 + sum(bool(arm.cells) for arm in view.arms), view.room + 3} & view.numbers:
        return Misconception.EACH_WAY
    others = [min(clues[cell]) for arm in view.arms for cell in arm.cells if cell in clues]
    return Misconception.ADDED if view.room - len(others) + sum(others) in view.numbers else Misconception.DIAGONAL


def _is_island(position: Position, cell: Cell) -> bool:
    """Whether its area holds one clue, and as many cells as that says."""
    area = next(area for area in areas(position) if cell in area)
    numbers = [position.puzzle.clues[inside] for inside in area if inside in position.puzzle.clues]
    return numbers == [frozenset({len(area)})]
