"""Changes of one clue that give a puzzle exactly one solution. They point at a misprint or a typing error."""

from collections.abc import Iterator
from dataclasses import replace
from time import monotonic

from solver.checker import seen
from solver.puzzle import Cell, Puzzle, any_number
from solver.solve import Outcome, solve


def one_clue_fixes(puzzle: Puzzle, timeout: float) -> Iterator[tuple[Cell, int]]:
    """Each cell with the number that it would need. Raises TimeoutError when the time runs out."""
    deadline = monotonic() + timeout

    def outcome_with(cell: Cell, numbers: frozenset[int]) -> Outcome:
        changed = replace(puzzle, clues={**puzzle.clues, cell: numbers})
        outcome = solve(changed, deadline - monotonic(), explain=False)
        if outcome.count is None:
            raise TimeoutError
        return outcome

    # Clues that clash have no solution by themselves, so a fix must change one of them.
    for cell in solve(puzzle, timeout).clash or puzzle.clues:
        untried = any_number(puzzle.rows, puzzle.cols) - puzzle.clues[cell]
        while untried and (solution := outcome_with(cell, untried).solution):
            number = seen(solution, cell)
            if outcome_with(cell, frozenset({number})).count == 1:
                yield cell, number
            untried -= {number}
