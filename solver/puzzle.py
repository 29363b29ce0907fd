"""The basic types: a cell, a puzzle with its clues, and a solution."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

Cell = tuple[int, int]  # row and column, from 0
Solution = tuple[str, ...]  # one string for each row

BLACK, WHITE = "#", "."
DIRECTIONS = ((-1, 0), (0, 1), (1, 0), (0, -1))  # up, right, down, left


def any_number(rows: int, cols: int) -> frozenset[int]:
    """Every number that a clue can be on a grid of this size."""
    return frozenset(range(1, rows + cols))


@dataclass(frozen=True)
class Puzzle:
    """A grid whose clues are sets: one number for a sure clue, a few for a doubtful one, all of them for `?`."""

    rows: int
    cols: int
    clues: Mapping[Cell, frozenset[int]]

    def __post_init__(self) -> None:
        if self.rows < 1 or self.cols < 1:
            raise ValueError("A puzzle needs at least one row and one column.")
        for cell in self.clues:
            if cell not in self:
                raise ValueError(f"The clue at {cell} lies outside the {self.rows} x {self.cols} grid.")

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.cols

    def __hash__(self) -> int:
        return hash((self.rows, self.cols, frozenset(self.clues.items())))

    @classmethod
    def from_rows(cls, rows: Sequence[Sequence[str]]) -> Puzzle:
        """Builds a puzzle from rows of tokens: "." for no clue, "?" for any number, or digits."""
        height, width = len(rows), len(rows[0]) if rows else 0
        if any(len(row) != width for row in rows):
            raise ValueError("Every row of a puzzle needs the same number of cells.")
        unknown = any_number(height, width)
        clues = {
            (r, c): unknown if token == "?" else frozenset((int(token),))
            for r, row in enumerate(rows)
            for c, token in enumerate(row)
            if token != "."
        }
        return cls(height, width, clues)
