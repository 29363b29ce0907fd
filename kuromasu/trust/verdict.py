"""What is known about one puzzle once the readers and the rules have had their say. Cells count from 0."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from solver import Outcome, Puzzle
    from vision.reading import Reading

Place = tuple[int, int]


@dataclass(frozen=True)
class Doubt:
    cell: Place
    candidates: tuple[str, ...] = ()  # about a clue: numbers, "?" for any number, "." for none; best first
    marks: tuple[str, ...] = ()  # about a mark: "#", "o" or "."; best first

    @property
    def hidden(self) -> bool:
        """It may be any number, or no clue."""
        return {"?", "."} <= set(self.candidates)


@dataclass(frozen=True)
class Repair:
    cell: Place
    read: str
    used: str


@dataclass(frozen=True)
class Assumption:
    """The meaning that the rules gave to a style of mark that has none of its own."""

    style: str  # a value of vision.reading.Style
    mark: str


@dataclass(frozen=True)
class Verdict:
    status: str  # solved, multiple, no-solution, uncertain, timeout or read
    clues: tuple[tuple[str, ...], ...]  # the best reading, with repairs made
    marks: tuple[str, ...]  # a string a row
    puzzle: Puzzle | None = None  # the sets that went to the solver; None for `read`
    outcome: Outcome | None = None  # never to be shown as the answer when the status is `uncertain`
    doubts: tuple[Doubt, ...] = ()
    repairs: tuple[Repair, ...] = ()
    assumptions: tuple[Assumption, ...] = ()
    reading: Reading | None = None  # None for a typed puzzle
    pencilled: tuple[Place, ...] = ()  # written numbers among printed ones, which were not taken as clues
    foreign: bool = False  # the grid looks like another kind of puzzle

    @property
    def lattice_is_trusted(self) -> bool:
        """Whether the grid is whole, and its size and side up are sure. No reader and no rule can repair it."""
        return self.reading is None or (self.reading.sure_of_lattice and not self.reading.lattice.cut_off)
