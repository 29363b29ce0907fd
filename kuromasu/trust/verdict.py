"""What is known about one puzzle from the readers and the rules together. Cells count from 0."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from solver import Outcome, Puzzle
from vision.evidence import ANY_NUMBER, NO_CLUE, SHADED, UNMARKED, UNSHADED, Evidence, Style

Place = tuple[int, int]
Size = tuple[int, int]  # rows and columns

STATUS_OF_COUNT = {0: "no-solution", 1: "solved", 2: "multiple", None: "timeout"}
FEW_QUESTIONS = 3  # Where more are expected, another shot is quicker.
USUAL_MEANING = {Style.SHADED: SHADED, Style.NUMBER: UNMARKED} | dict.fromkeys(
    (Style.DOT, Style.RING, Style.DASH, Style.TINT), UNSHADED
)


@dataclass(frozen=True)
class Doubt:
    cell: Place
    candidates: tuple[str, ...] = ()  # about a clue: numbers, "?" for any number, "." for none; best first
    marks: tuple[str, ...] = ()  # about a mark: "#", "o" or "."; best first by its look, whatever the solution

    @property
    def hidden(self) -> bool:
        """Whether it may be any number, or no clue at all."""
        return {ANY_NUMBER, NO_CLUE} <= set(self.candidates)


@dataclass(frozen=True)
class Repair:
    cell: Place
    read: str
    used: str


@dataclass(frozen=True)
class Group:
    """The marks that look alike, and so have one meaning."""

    style: Style | None  # None for the copies of a sign that the networks do not know
    cells: tuple[Place, ...]  # the most typical first
    meanings: tuple[str, ...]  # More than one is a doubt.


@dataclass(frozen=True)
class Question:
    """A question about a cell's clue, its mark, or the grid's size."""

    cell: Place | None = None
    candidates: tuple[str, ...] = ()  # best first; none where it is illegible
    marks: tuple[str, ...] = ()
    size: Size | None = None
    sizes: tuple[Size, ...] = ()  # where the grid may have another size: all that are plausible, best first
    style: Style | None = None  # where the mark stands for a whole group of this style
    expected: int = 1  # the number of questions that are expected, including this one

    @property
    def is_one_of_many(self) -> bool:
        return self.expected > FEW_QUESTIONS


@dataclass(frozen=True)
class Verdict:
    status: str  # solved, multiple, no-solution, uncertain, timeout or read
    clues: tuple[tuple[str, ...], ...]  # the best reading, with repairs made
    marks: tuple[str, ...]  # a string a row
    puzzle: Puzzle | None = None  # the sets that went to the solver; None for `read`
    outcome: Outcome | None = None  # It must never be shown as the answer if the status is `uncertain`.
    doubts: tuple[Doubt, ...] = ()
    repairs: tuple[Repair, ...] = ()
    groups: tuple[Group, ...] = ()
    evidence: Evidence | None = None  # None for a typed puzzle
    overrides: Mapping[Place, str] = field(default_factory=dict)  # the clues that the user gave
    contradicted: Mapping[Place, str] = field(default_factory=dict)  # what the picture clearly shows in their place
    pencilled: tuple[Place, ...] = ()  # written numbers among printed ones, which were not taken as clues
    foreign: bool = False  # The grid looks like another kind of puzzle.
    sizes: tuple[Size, ...] = ()  # where the grid may have another size: all that are plausible, best first
    rests_on_joining: bool = False  # It comes from several shots, and none of them gives it alone.

    @property
    def lattice_is_trusted(self) -> bool:
        """Whether the grid is whole, and its size and orientation are sure. The rules never repair these."""
        return not self.sizes and (self.evidence is None or self.evidence.is_whole)

    @property
    def is_settled(self) -> bool:
        """Whether the clues are known for sure: typed, or read with no doubt left and no time-out."""
        sure = self.status not in ("uncertain", "timeout") and not self.doubtful_clues
        return self.lattice_is_trusted and (self.evidence is None or self.status == "solved" or sure)

    @property
    def doubtful_clues(self) -> list[Place]:
        return [doubt.cell for doubt in self.doubts if doubt.candidates]

    @property
    def suspect_overrides(self) -> list[Place]:
        """The numbers that the user gave, and that are among those that leave no solution."""
        if not (self.outcome and self.outcome.count == 0):
            return []
        return [at for at, clue in self.overrides.items() if clue != NO_CLUE and at in (self.outcome.clash or [at])]

    def with_outcome(self, outcome: Outcome) -> Self:
        return replace(self, status=STATUS_OF_COUNT[outcome.count], outcome=outcome)

    @property
    def assumptions(self) -> list[tuple[Style, str]]:
        """The unusual meanings that were given to styles of mark."""
        sure = ((group.style, group.meanings[0]) for group in self.groups if group.style and len(group.meanings) == 1)
        return list(dict.fromkeys((style, mark) for style, mark in sure if mark != USUAL_MEANING.get(style)))

    @property
    def sure_marks(self) -> dict[Place, str]:
        doubted = {doubt.cell for doubt in self.doubts}
        marked = (((r, c), mark) for r, row in enumerate(self.marks) for c, mark in enumerate(row))
        return {cell: mark for cell, mark in marked if mark != UNMARKED and cell not in doubted}

    @property
    def wrong_marks(self) -> list[Place]:
        """The marks that contradict the solution. One that may be misread is never held against the player."""
        return [cell for cell, mark in self.sure_marks.items() if self._is_wrong(cell, mark)]

    @property
    def maybe_wrong(self) -> list[Place]:
        """The cells whose doubtful marks could change the result of a check."""
        return [doubt.cell for doubt in self.doubts if any(self._is_wrong(doubt.cell, mark) for mark in doubt.marks)]

    def _is_wrong(self, cell: Place, mark: str) -> bool:
        solution = self.outcome.solution if self.outcome and self.status == "solved" else None
        return solution is not None and mark + solution[cell[0]][cell[1]] in ("#.", "o#")


def unmarked(verdict: Verdict, overrides: Mapping[Place, str]) -> Verdict:
    """Keeps only the marks that the user gave, whatever is drawn in the picture."""
    doubts = tuple(doubt for doubt in verdict.doubts if doubt.candidates)
    return replace(verdict, marks=mark_rows(verdict.clues, overrides), doubts=doubts, groups=())


def mark_rows(clues: tuple[tuple[str, ...], ...], marks: Mapping[Place, str]) -> tuple[str, ...]:
    return tuple(
        "".join(marks.get((r, c), UNMARKED) if clue == NO_CLUE else UNMARKED for c, clue in enumerate(row))
        for r, row in enumerate(clues)
    )
