"""A step of reasoning, as data. The words for it belong to the front door."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum

from solver.puzzle import Cell


class Rule(StrEnum):
    """Easiest first."""

    NEIGHBOURS = "neighbours"
    REACHED = "reached"
    NEEDS = "needs"
    PASSAGE = "passage"
    OVERSHOOT = "overshoot"
    STRETCH = "stretch"
    TOTAL = "total"
    SUPPOSE = "suppose"
    SEARCH = "search"


class Flaw(StrEnum):
    TOUCHING = "touching"
    TOO_MANY = "too-many"
    TOO_FEW = "too-few"
    CUT_OFF = "cut-off"
    NO_WHITE = "no-white"
    NO_TOTAL = "no-total"  # only at the end of a chain: on the board itself it is not plain to see


@dataclass(frozen=True)
class Breach:
    """A rule that is broken."""

    flaw: Flaw
    cells: tuple[Cell, ...]  # the two that touch, the clue, or the black cells that do the cutting
    count: int = 0  # what the clue sees, or can see at most
    stranded: Cell | None = None  # a cell that is cut off
    choices: tuple[tuple[int, ...], ...] = ()  # no-total: where each of the clue's four arms could end
    sight: tuple[Cell, ...] = field(default=(), compare=False)  # the cells whose being white plays a part


@dataclass(frozen=True)
class Inference:
    rule: Rule
    black: tuple[Cell, ...] = ()
    white: tuple[Cell, ...] = ()
    because: tuple[Cell, ...] = ()  # the clues and the black cells that it rests on
    sight: tuple[Cell, ...] = ()  # the cells on those clues' lines of sight that play a part
    count: int = 0  # overshoot: what the clue would see; stretch: the most that it can see without this arm
    direction: int = 0  # stretch and total: the arm, by its place in DIRECTIONS
    lengths: tuple[int, ...] = ()  # stretch and total: what that arm's length may be
    choices: tuple[tuple[int, ...], ...] = ()  # total: where each of the four arms could end, by itself
    chain: tuple[Inference, ...] = ()  # suppose: what would follow from the other colour,
    breach: Breach | None = None  # and the rule that would then be broken
    implied: tuple[
        tuple[Cell, Cell], ...
    ] = ()  # the unmarked cells that it takes as white, each with its black neighbour

    @property
    def counted_on(self) -> set[Cell]:
        """It rests on those of these cells that are white. What a clue could see hangs on black cells alone."""
        own = self.sight if self.rule in (Rule.REACHED, Rule.OVERSHOOT, Rule.TOTAL) else ()
        return set(own).union(self.breach.sight if self.breach else (), *(link.counted_on for link in self.chain))
