"""What every format is read into and written from, and the limits that they share."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

MAX_SIDE = 100
MAX_TEXT_BYTES = 2_000_000
MAX_DIGITS = 9  # far more than a clue or a size can need


class FormatError(ValueError):
    """Text that is no puzzle, or a puzzle that a format cannot hold. The message is one line, and says what to do."""


@dataclass(frozen=True)
class Typed:
    clues: tuple[tuple[str, ...], ...]  # "." for no clue, "?" for any number, or digits
    marks: tuple[str, ...]  # a string a row: "#" black, "o" white, "." nothing

    @property
    def rows(self) -> int:
        return len(self.clues)

    @property
    def cols(self) -> int:
        return len(self.clues[0])

    @classmethod
    def from_cells(cls, cols: int, clues: Sequence[str], marks: Sequence[str] = ()) -> Typed:
        """From cells listed row after row. A mark on a clue is dropped."""
        kept = [mark if clue == "." else "." for clue, mark in zip(clues, marks or "." * len(clues), strict=True)]
        starts = range(0, len(clues), cols)
        return cls(
            tuple(tuple(clues[start : start + cols]) for start in starts),
            tuple("".join(kept[start : start + cols]) for start in starts),
        )


def check_size(rows: int, cols: int) -> None:
    if rows < 1 or cols < 1:
        raise FormatError(f"A grid of {rows} x {cols} has no cells; check the size.")
    if rows > MAX_SIDE or cols > MAX_SIDE:
        raise too_large(f"is {rows} x {cols}")


def too_large(how: str) -> FormatError:
    return FormatError(f"The grid {how}, past the limit of {MAX_SIDE} x {MAX_SIDE} cells; give a smaller puzzle.")


def number(digits: str) -> int:
    if len(digits) > MAX_DIGITS:
        raise FormatError(f"The number {quoted(digits)} has over {MAX_DIGITS} digits; check for a missing separator.")
    return int(digits)


def clue(value: int) -> str:
    if value == 0:
        raise FormatError("The puzzle has a clue of 0, but a clue counts its own cell; correct or remove it.")
    return str(value)


def other_puzzle(what: str, name: str) -> FormatError:
    return FormatError(f"This {what} is for {quoted(name)}, not Kuromasu; give a Kuromasu (Kurodoko, Range) puzzle.")


def quoted(text: str) -> str:
    """A piece of the input for a message: short, and with nothing in it that a terminal would obey."""
    return repr(text if len(text) <= 24 else text[:21] + "...")
