"""The type that every format is read into and written from, and the limits that the formats share."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from solver.puzzle import Cell

MAX_SIDE = 100
MAX_TEXT_BYTES = 2_000_000
MAX_DIGITS = 9  # far more than a clue or a size can need


class FormatError(ValueError):
    """Text that is no puzzle, or a puzzle that a format cannot hold. The caller makes the message from `key`."""

    def __init__(self, key: str, **values: object) -> None:
        super().__init__(key)
        self.key = key
        self.values = values


class Margins(NamedTuple):
    """A count of outer rows or columns on each side."""

    top: int = 0
    right: int = 0
    bottom: int = 0
    left: int = 0


@dataclass(frozen=True)
class Typed:
    """A puzzle that came from text or from a workbook, and not from a picture."""

    clues: tuple[tuple[str, ...], ...]  # "." for no clue, "?" for any number, or digits
    marks: tuple[str, ...]  # one string for each row: "#" black, "o" white, "." nothing
    blank: Margins = field(default=Margins(), compare=False)  # nothing was typed in these, so they may be spare
    has_blanks: bool = field(default=False, compare=False)  # some cells were left empty, with no sign
    open_ended: bool = field(default=False, compare=False)  # empty rows and columns may follow the last ones
    # Groups of cells that a spreadsheet fills with one colour, which may mean shaded, unshaded or nothing.
    unsure_fills: tuple[tuple[Cell, ...], ...] = field(default=(), compare=False)
    skipped: tuple[int, ...] = field(default=(), compare=False)  # lines as wide as a row that were taken for text

    @property
    def rows(self) -> int:
        return len(self.clues)

    @property
    def cols(self) -> int:
        return len(self.clues[0])

    @property
    def size(self) -> tuple[int, int]:
        return self.rows, self.cols

    @classmethod
    def from_cells(cls, cols: int, clues: Sequence[str], marks: Sequence[str] = ()) -> Typed:
        """Builds one from cells listed row after row. A mark on a clue is dropped."""
        kept = [mark if clue == "." else "." for clue, mark in zip(clues, marks or "." * len(clues), strict=True)]
        starts = range(0, len(clues), cols)
        return cls(
            tuple(tuple(clues[start : start + cols]) for start in starts),
            tuple("".join(kept[start : start + cols]) for start in starts),
        )


def check_size(rows: int, cols: int) -> None:
    if rows < 1 or cols < 1:
        raise FormatError("no-cells", rows=rows, cols=cols)
    if rows > MAX_SIDE or cols > MAX_SIDE:
        raise FormatError("too-large", rows=rows, cols=cols, limit=MAX_SIDE)


def number(digits: str) -> int:
    if len(digits) > MAX_DIGITS:
        raise FormatError("long-number", text=quoted(digits), limit=MAX_DIGITS)
    return int(digits)


def clue(value: int) -> str:
    if value == 0:
        raise FormatError("zero")
    return str(value)


def quoted(text: str) -> str:
    """A piece of the input for a message: short, and with nothing in it that a terminal would obey."""
    return repr(text if len(text) <= 24 else text[:21] + "...")
