"""The rules that a player's marks break already, whatever the rest of the grid turns out to be."""

from collections.abc import Iterator

from solver.explain.position import Position
from solver.explain.step import Violation, ViolationKind
from solver.puzzle import Cell


def violations(position: Position) -> Iterator[Violation]:
    yield from touching(position)
    for clue in sorted(position.puzzle.clues):
        yield from miscounted(position, clue)
    yield from cut_off(position)


def touching(position: Position) -> Iterator[Violation]:
    for cell in filter(position.is_black, position.cells()):
        for other in position.beside(cell):
            if other > cell and position.is_black(other):
                yield Violation(ViolationKind.TOUCHING, (cell, other))


def miscounted(position: Position, clue: Cell) -> Iterator[Violation]:
    view = position.view(clue)
    if view.seen > max(view.numbers):
        yield Violation(ViolationKind.TOO_MANY, (clue,), view.seen, sight=view.in_sight)
    elif view.room < min(view.numbers):
        yield Violation(ViolationKind.TOO_FEW, (clue,), view.room)


def cut_off(position: Position) -> Iterator[Violation]:
    """Yields a violation for each white area, other than the largest, that the black cells cut off."""
    by_size = sorted(areas(position), key=len)
    if not by_size:
        yield Violation(ViolationKind.NO_WHITE, tuple(position.cells()))
    for area in by_size[:-1]:
        fence = {other for cell in area for other in position.beside(cell) if position.is_black(other)}
        yield Violation(ViolationKind.CUT_OFF, tuple(sorted(fence)), stranded=area[0])


def areas(position: Position) -> Iterator[list[Cell]]:
    unvisited = {cell for cell in position.cells() if not position.is_black(cell)}
    for start in sorted(unvisited):
        if start in unvisited:
            unvisited.remove(start)
            area = [start]
            for cell in area:
                flooded = unvisited.intersection(position.beside(cell))
                unvisited -= flooded
                area += flooded
            yield area
