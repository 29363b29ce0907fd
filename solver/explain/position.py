"""A puzzle as a player has it in front of them: the clues, and the cells marked so far."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from solver.cdcl.reasons import loop_through
from solver.cdcl.state import SimpleCause, State
from solver.puzzle import DIRECTIONS, Cell, Puzzle


@dataclass(frozen=True)
class Arm:
    cells: tuple[Cell, ...]  # going outwards, up to a black cell or the edge
    lengths: tuple[int, ...]  # how many of them the clue may end up seeing: it cannot stop at a white cell

    @property
    def seen(self) -> int:
        return self.lengths[0]

    @property
    def is_open(self) -> bool:
        return len(self.lengths) > 1


@dataclass(frozen=True)
class ClueView:
    """What one clue can see in the current position."""

    cell: Cell
    numbers: frozenset[int]
    arms: tuple[Arm, ...]  # in the order of DIRECTIONS
    seen: int  # the cells that it sees for certain, itself once
    room: int  # the most that it could see

    @property
    def choices(self) -> tuple[tuple[int, ...], ...]:
        """The lengths of each arm that are not too long by themselves."""
        return tuple(tuple(length for length in arm.lengths if length < max(self.numbers)) for arm in self.arms)

    @property
    def in_sight(self) -> tuple[Cell, ...]:
        """The other cells that it sees for certain."""
        return tuple(cell for arm in self.arms for cell in arm.cells[: arm.seen])

    @property
    def in_reach(self) -> tuple[Cell, ...]:
        """The cells that affect its choices: those that it might see, and those where its sight might stop."""
        return tuple(cell for arm in self.arms for cell in arm.cells[: max(self.numbers)])


class Position:
    """Holds the marks, right or wrong, and draws no conclusions from them."""

    def __init__(self, puzzle: Puzzle, black: Iterable[Cell] = (), white: Iterable[Cell] = ()) -> None:
        self.puzzle = puzzle
        self.state = State(Puzzle(puzzle.rows, puzzle.cols, {}))
        self.implied: dict[Cell, Cell] = {}  # each unmarked cell that is taken as white, and its black neighbour
        self.mark(white=puzzle.clues)
        self.mark(black, white)

    def mark(self, black: Iterable[Cell] = (), white: Iterable[Cell] = ()) -> None:
        for colour, cells in enumerate((white, black)):
            for cell in cells:
                self.state.add(2 * self.state.square(cell) + colour, SimpleCause.ASSUMED)

    def mark_with_neighbours(self, black: Collection[Cell], white: Collection[Cell]) -> list[Cell]:
        """Marks the cells, and marks the neighbours of the black ones as white. Returns those neighbours."""
        self.mark(black, white)
        beside = {other: cell for cell in sorted(black) for other in self.open_among(self.beside(cell))}
        self.mark(white=beside)
        self.implied |= beside
        return list(beside)

    def implied_among(self, cells: set[Cell]) -> tuple[tuple[Cell, Cell], ...]:
        return tuple((cell, self.implied[cell]) for cell in sorted(cells & self.implied.keys()))

    def is_white(self, cell: Cell) -> bool:
        return self.state.holds[2 * self.state.square(cell)]

    def is_black(self, cell: Cell) -> bool:
        return self.state.holds[2 * self.state.square(cell) + 1]

    def is_open(self, cell: Cell) -> bool:
        return self.state.is_open(self.state.square(cell))

    def cells(self) -> Iterator[Cell]:
        return map(self.state.cell, range(self.state.size))

    def open_among(self, cells: Iterable[Cell]) -> tuple[Cell, ...]:
        return tuple(sorted(filter(self.is_open, cells)))

    def beside(self, cell: Cell) -> list[Cell]:
        return [self.state.cell(side) for side in self.state.sides[self.state.square(cell)]]

    def ray(self, cell: Cell, direction: Cell) -> Iterator[Cell]:
        """The cells from here outwards, up to a black cell or the edge."""
        while (cell := (cell[0] + direction[0], cell[1] + direction[1])) in self.puzzle and not self.is_black(cell):
            yield cell

    def view(self, clue: Cell) -> ClueView:
        arms = []
        for direction in DIRECTIONS:
            cells = tuple(self.ray(clue, direction))
            arms.append(Arm(cells, (*(n for n, cell in enumerate(cells) if not self.is_white(cell)), len(cells))))
        seen, room = 1 + sum(arm.seen for arm in arms), 1 + sum(len(arm.cells) for arm in arms)
        return ClueView(clue, self.puzzle.clues[clue], tuple(arms), seen, room)

    def loop_through(self, cell: Cell) -> tuple[Cell, ...]:
        """The black cells that would make a loop with this one, alone or with the border."""
        return tuple(map(self.state.cell, loop_through(self.state, self.state.square(cell), len(self.state.trail))))
