"""The state of a search: what is known of each cell, the cause of it, and the trails for backtracking.

A *square* is a cell by number, row after row. A *literal* gives a square's colour: `2 * square` says white and
`2 * square + 1` black, so `literal ^ 1` is its negation. An *arm* is a clue's line of sight in one direction. A *wall*
is a group of black cells that touch at their corners; the border of the grid is a wall too.
"""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache

from solver.cdcl.lengths import longest
from solver.puzzle import BLACK, WHITE, Cell, Puzzle, Solution, any_number

NO_WALL = -1


class SimpleCause(Enum):
    """The causes of a literal that carry no data."""

    CLUE_CELL = auto()
    ASSUMED = auto()
    NEIGHBOURS = auto()
    PASSAGE = auto()


@dataclass(eq=False, slots=True)
class Clue:
    square: int
    totals: int  # the bit set of the sums that its four arms may have
    arms: tuple[range, ...]  # the squares of each, going outwards, as far as they can matter
    first: int  # where its arms begin in State.lengths
    waiting: bool = True  # An arm has changed since the clue was last propagated.


@dataclass(eq=False, slots=True)
class Nogood:
    """Literals that cannot all hold, with the causes from which the search learned this."""

    literals: list[int]
    sources: list[Cause] = field(default_factory=list)
    root_literals: set[int] = field(default_factory=set)  # the literals of level 0 that it also depends on


Cause = SimpleCause | Clue | Nogood


class Conflict(Exception):
    """A cause implies a literal whose negation holds. If there is no literal, the cause cannot be met at all."""

    def __init__(self, cause: Cause, literal: int | None = None) -> None:
        self.cause = cause
        self.literal = literal


class State:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.size = self.border = size = puzzle.rows * puzzle.cols
        self.sides, self.corners = _surroundings(puzzle.rows, puzzle.cols)

        self.holds = [False] * (2 * size + 2)  # by literal
        self.trail: list[int] = []  # the literals that hold, oldest first
        self.propagated = 0  # how many of them have been propagated
        self.cause: list[Cause] = [SimpleCause.ASSUMED] * size
        self.trail_index = [0] * size  # by square
        self.decisions: list[tuple[int, int, int]] = []  # the lengths of the three trails before each decision

        self.clues: list[Clue] = []
        self.lengths: list[int] = []  # what each arm may still be
        self.length_trail: list[tuple[int, int]] = []
        # By square: each arm that crosses it, the length that ends there, and the arm's clue.
        self.arms_through: list[list[tuple[int, int, Clue]]] = [[] for _ in range(size)]
        unknown = any_number(puzzle.rows, puzzle.cols)
        for cell, numbers in puzzle.clues.items():
            if not numbers >= unknown:
                self._add_clue(cell, sum(1 << number - 1 for number in numbers & unknown))
        self.waiting = deque(self.clues)

        self.wall = [NO_WALL] * size + [self.border]  # By square. A wall is identified by one of its squares.
        self.wall_squares: dict[int, list[int]] = {self.border: []}  # the squares of each wall
        self.wall_trail: list[tuple[int, int]] = []  # each wall that was merged, and the wall that it joined

        self.watches: dict[int, list[Nogood]] = {}  # Each nogood is listed under its first two literals.

    def _add_clue(self, cell: Cell, totals: int) -> None:
        (row, col), rows, cols = cell, self.puzzle.rows, self.puzzle.cols
        square, reach = self.square(cell), longest(totals) + 1
        rooms = ((-cols, row), (1, cols - 1 - col), (cols, rows - 1 - row), (-1, col))
        arms = tuple([range(square + step, square + step * (min(room, reach) + 1), step) for step, room in rooms])
        clue = Clue(square, totals, arms, len(self.lengths))
        self.clues.append(clue)
        for index, arm in enumerate(arms, clue.first):
            length = 1
            for crossed in arm:
                self.arms_through[crossed].append((index, length, clue))
                length *= 2
            self.lengths.append(2 * length - 1)

    def square(self, cell: Cell) -> int:
        return cell[0] * self.puzzle.cols + cell[1]

    def cell(self, square: int) -> Cell:
        return divmod(square, self.puzzle.cols)

    def is_open(self, square: int) -> bool:
        return not (self.holds[2 * square] or self.holds[2 * square + 1])

    def solution(self) -> Solution:
        colours, cols = "".join([BLACK if black else WHITE for black in self.holds[1::2]]), self.puzzle.cols
        return tuple(colours[start : start + cols] for start in range(0, self.size, cols))

    def add(self, literal: int, cause: Cause) -> None:
        if self.holds[literal]:
            return
        if self.holds[literal ^ 1]:
            raise Conflict(cause, literal)
        self.holds[literal] = True
        self.cause[literal >> 1] = cause
        self.trail_index[literal >> 1] = len(self.trail)
        self.trail.append(literal)

    def decide(self, literal: int) -> None:
        self.decisions.append((len(self.trail), len(self.length_trail), len(self.wall_trail)))
        self.add(literal, SimpleCause.ASSUMED)

    def backtrack(self, keep: int) -> list[int]:
        """Undo all but the first `keep` decisions, and return the literals that go with them."""
        if keep >= len(self.decisions):
            return []
        literals, lengths, walls = self.decisions[keep]
        undone = self.trail[literals:]
        for literal in undone:
            self.holds[literal] = False
        for index, before in reversed(self.length_trail[lengths:]):
            self.lengths[index] = before
        for part, whole in reversed(self.wall_trail[walls:]):
            wall_squares = self.wall_squares[part]
            if part == whole:
                self.wall[part] = NO_WALL
                continue
            del self.wall_squares[whole][-len(wall_squares) :]
            for square in wall_squares:
                self.wall[square] = part
        for clue in self.waiting:
            clue.waiting = False
        del self.decisions[keep:], self.trail[literals:], self.length_trail[lengths:], self.wall_trail[walls:]
        self.waiting.clear()
        self.propagated = literals
        return undone

    def join_walls(self, square: int) -> list[int]:
        """Join a black square to the walls at its corners, and return the squares whose wall has changed."""
        wall, wall_squares = self.wall, self.wall_squares
        wall[square], wall_squares[square] = square, [square]
        self.wall_trail.append((square, square))
        parts = [wall[corner] for corner in self.corners[square] if wall[corner] != NO_WALL]
        if not parts:
            return []
        whole = self.border if self.border in parts else max(parts, key=lambda part: len(wall_squares[part]))
        moved = []
        for part in (square, *parts):
            if part != whole:
                moved += wall_squares[part]
                self.wall_trail.append((part, whole))
        wall_squares[whole] += moved
        for member in moved:
            wall[member] = whole
        return moved


@lru_cache(maxsize=16)
def _surroundings(rows: int, cols: int) -> tuple[list[list[int]], list[list[int]]]:
    """For each square, those that share a side with it, and those that share a corner (the border counts once)."""

    def around(row: int, col: int, steps: tuple[Cell, ...]) -> list[int]:
        return [(row + r) * cols + col + c for r, c in steps if 0 <= row + r < rows and 0 <= col + c < cols]

    cells = [(row, col) for row in range(rows) for col in range(cols)]
    sides = [around(row, col, ((-1, 0), (0, 1), (1, 0), (0, -1))) for row, col in cells]
    corners = [around(row, col, ((-1, -1), (-1, 1), (1, 1), (1, -1))) for row, col in cells]
    return sides, [[*inside, rows * cols] if len(inside) < 4 else inside for inside in corners]
