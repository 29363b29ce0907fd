"""Finds a small unsatisfiable core: a set of clues that have no solution even by themselves.

The failed search's proof already gives such a set. Shrinking it only improves the message, so that has a fixed budget
of work, and never makes a quick verdict slow.
"""

from collections.abc import Collection
from time import monotonic

from solver.cdcl.search import Search, SearchAborted
from solver.puzzle import Cell, Puzzle

WORK = 12_000  # The budget in propagated literals, which takes about a fifth of a second.
SECONDS = 1  # This limit is for slow machines. Elsewhere the budget runs out first, so the result is repeatable.


def clash(failed: Search, deadline: float, black: Collection[Cell], white: Collection[Cell]) -> tuple[Cell, ...]:
    """Drop each blamed clue that the core does not need, starting with those that the proof used first."""
    puzzle, left = failed.state.puzzle, WORK
    deadline = min(deadline, monotonic() + SECONDS)
    blamed = failed.blamed()
    for dropped in blamed[::-1]:
        if left < 2 * failed.state.size or monotonic() >= deadline:
            break
        if dropped not in blamed:
            continue
        fewer = Puzzle(puzzle.rows, puzzle.cols, {cell: puzzle.clues[cell] for cell in blamed if cell != dropped})
        search = Search(fewer, deadline, black, white, allowance=left / 2)
        try:
            if next(search.solutions(), None) is None:
                blamed = search.blamed()
        except SearchAborted:
            pass  # It is too hard to tell, so the clue stays.
        left -= search.work
    return tuple(sorted(blamed))
