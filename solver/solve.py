"""Decides whether a puzzle has no solution, one, or several."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from time import monotonic

from solver.cdcl.clash import clash
from solver.cdcl.search import Search, SearchAborted
from solver.checker import obeys_rules
from solver.puzzle import BLACK, WHITE, Cell, Puzzle, Solution
from solver.sweep import sweep


@dataclass(frozen=True)
class Outcome:
    count: int | None  # 0, 1, 2 for several, or None when time ran out
    solution: Solution | None = None  # verified by the checker
    differ: tuple[Cell, ...] = ()  # with several solutions: the cells in which two of them differ
    clash: tuple[Cell, ...] = ()  # with no solution: an unsatisfiable subset of the clues, given the assumed cells


def solve(
    puzzle: Puzzle,
    timeout: float = 30,
    *,
    black: Iterable[Cell] = (),
    white: Iterable[Cell] = (),
    explain: bool = True,
) -> Outcome:
    """Count the solutions that have the given cells black and white. Without `explain`, no clash is looked for."""
    deadline = monotonic() + timeout
    black, white = tuple(black), tuple(white)
    for cell in (*black, *white):
        if cell not in puzzle:
            raise ValueError(f"The cell {cell} lies outside the {puzzle.rows} x {puzzle.cols} grid.")
    if (swept := sweep(puzzle, black, white, deadline)) and obeys_rules(puzzle, swept):
        return Outcome(1, swept)
    search = Search(puzzle, deadline, black, white)
    try:
        found = list(islice(search.solutions(), 2))
    except SearchAborted:
        return Outcome(None)
    if not found:
        return Outcome(0, clash=clash(search, deadline, black, white) if explain else ())
    for solution in found:
        as_assumed = all(solution[r][c] == BLACK for r, c in black) and all(solution[r][c] == WHITE for r, c in white)
        if not (as_assumed and obeys_rules(puzzle, solution)):
            raise AssertionError("The solver's answer breaks the rules. This is a bug: please report the puzzle.")
    return Outcome(len(found), found[0], differences(*found) if len(found) > 1 else ())


def some_solutions(puzzle: Puzzle, most: int, timeout: float) -> list[Solution]:
    """Returns up to `most` solutions, or fewer if the time runs out."""
    found = []
    with suppress(SearchAborted):
        for solution in islice(Search(puzzle, monotonic() + timeout, (), ()).solutions(), most):
            found.append(solution)
    return found


def differences(first: Solution, second: Solution) -> tuple[Cell, ...]:
    return tuple((r, c) for r, row in enumerate(first) for c, colour in enumerate(row) if colour != second[r][c])
