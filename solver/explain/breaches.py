"""The rules that a player's marks break already, whatever the rest of the grid turns out to be."""

from collections.abc import Iterator

from solver.explain.position import Position
from solver.explain.step import Breach, Flaw
from solver.puzzle import Cell


def breaches(position: Position) -> Iterator[Breach]:
    yield from touching(position)
    for clue in sorted(position.puzzle.clues):
        yield from miscounted(position, clue)
    yield from cut_off(position)


def touching(position: Position) -> Iterator[Breach]:
    for cell in filter(position.is_black, position.cells()):
        for other in position.beside(cell):
            if other > cell and position.is_black(other):
                yield Breach(Flaw.TOUCHING, (cell, other))


def miscounted(position: Position, clue: Cell) -> Iterator[Breach]:
    view = position.view(clue)
    if view.seen > max(view.numbers):
        yield Breach(Flaw.TOO_MANY, (clue,), view.seen, sight=view.in_sight)
    elif view.room < min(view.numbers):
        yield Breach(Flaw.TOO_FEW, (clue,), view.room)


def cut_off(position: Position) -> Iterator[Breach]:
    """Each area but the largest that the black cells leave."""
    by_size = sorted(areas(position), key=len)
    if not by_size:
        yield Breach(Flaw.NO_WHITE, tuple(position.cells()))
    for area in by_size[:-1]:
        fence = {other for cell in area for other in position.beside(cell) if position.is_black(other)}
        yield Breach(Flaw.CUT_OFF, tuple(sorted(fence)), stranded=area[0])


def areas(position: Position) -> Iterator[list[Cell]]:
    dry = {cell for cell in position.cells() if not position.is_black(cell)}
    for start in sorted(dry):
        if start in dry:
            dry.remove(start)
            area = [start]
            for cell in area:
                flooded = dry.intersection(position.beside(cell))
                dry -= flooded
                area += flooded
            yield area
