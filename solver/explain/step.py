"""A step of reasoning, as data. `kuromasu.coach` puts it into words."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum

from solver.puzzle import Cell


class Rule(StrEnum):
    """The kinds of deduction, easiest first."""

    NEIGHBOURS = "neighbours"
    REACHED = "reached"
    NEEDS = "needs"
    PASSAGE = "passage"
    OVERSHOOT = "overshoot"
    STRETCH = "stretch"
    TOTAL = "total"
    SUPPOSE = "suppose"
    SEARCH = "search"


class ViolationKind(StrEnum):
    TOUCHING = "touching"
    TOO_MANY = "too-many"
    TOO_FEW = "too-few"
    CUT_OFF = "cut-off"
    NO_WHITE = "no-white"
    NO_TOTAL = "no-total"  # This is used only at the end of a chain, since a player cannot see it at a glance.


@dataclass(frozen=True)
class Violation:
    """A rule that is broken."""

    kind: ViolationKind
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
    violation: Violation | None = None  # and the rule that would then be broken
    implied: tuple[tuple[Cell, Cell], ...] = ()  # unmarked cells taken as white, each with its black neighbour

    @property
    def white_premises(self) -> set[Cell]:
        """The cells whose being white this step may depend on.

        How far a clue could see depends on black cells alone.
        """
        own = self.sight if self.rule in (Rule.REACHED, Rule.OVERSHOOT, Rule.TOTAL) else ()
        ending = self.violation.sight if self.violation else ()
        return set(own).union(ending, *(link.white_premises for link in self.chain))
