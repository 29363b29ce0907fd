"""One sheet of a workbook, whatever its file format. Rows and columns count from 0."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from solver import Cell
from solver.formats import MAX_SIDE

MOST_ROWS, MOST_COLUMNS = 20 * MAX_SIDE, 3 * MAX_SIDE  # This leaves room for notes around the largest grid.
SIDES = ("top", "right", "bottom", "left")
NOT_COMPUTED = "#NOVALUE!"  # The text of a formula that was saved without its result.

Rgb = tuple[int, int, int]


class CellRange(NamedTuple):
    rows: range
    cols: range

    @classmethod
    def around(cls, cells: list[Cell]) -> "CellRange":
        rows, cols = zip(*cells, strict=True)
        return cls(range(min(rows), max(rows) + 1), range(min(cols), max(cols) + 1))

    @property
    def area(self) -> int:
        return len(self.rows) * len(self.cols)

    def cells(self) -> Iterator[Cell]:
        return product(self.rows, self.cols)

    def holds(self, cell: Cell) -> bool:
        return cell[0] in self.rows and cell[1] in self.cols


class SheetCell(NamedTuple):
    text: str = ""
    is_error: bool = False
    fill: Rgb | None = None
    borders: frozenset[str] = frozenset()  # of SIDES


BLANK = SheetCell()


@dataclass
class Worksheet:
    """A hidden sheet has no cells. Nor has one that is `too_large`, which means a value beyond the limits."""

    name: str
    cells: dict[Cell, SheetCell] = field(default_factory=dict)
    merged: list[CellRange] = field(default_factory=list)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_cols: set[int] = field(default_factory=set)
    too_large: bool = False

    def __getitem__(self, cell: Cell) -> SheetCell:
        return self.cells.get(cell, BLANK)

    @property
    def used(self) -> CellRange:
        """From A1 to the last value."""
        return CellRange.around([(0, 0), *(at for at, cell in self.cells.items() if cell.text)])

    def merge(self, rows: range, cols: range) -> None:
        if rows.start < MOST_ROWS and cols.start < MOST_COLUMNS:
            self.merged.append(CellRange(rows[: MOST_ROWS - rows.start], cols[: MOST_COLUMNS - cols.start]))


def shown_text(value: object) -> str:
    """A value on one line. A formula's 3.9999999999999996 is shown as 4."""
    return f"{value:.12g}" if isinstance(value, float) else " ".join(str(value).split())


def rgb_of(digits: str) -> Rgb:
    """From hexadecimal that ends in RRGGBB."""
    red, green, blue = bytes.fromhex(digits[-6:])
    return red, green, blue


def address(cell: Cell) -> str:
    """Such as C12."""
    row, col = cell
    letters = ""
    while col >= 0:
        letters, col = chr(ord("A") + col % 26) + letters, col // 26 - 1
    return f"{letters}{row + 1}"
