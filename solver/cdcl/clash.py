"""A small set of clues that have no solution even by themselves.

The proof that there is none names such a set already. Making it smaller is a courtesy, so it has a fixed allowance of
work, and never turns a quick verdict into a slow one.
"""

from collections.abc import Collection
from time import monotonic

from solver.cdcl.search import GaveUp, Search
from solver.puzzle import Cell, Puzzle

WORK = 12_000  # literals that may be drawn: about a fifth of a second
SECONDS = 1  # for slow machines; elsewhere the work runs out first, so the answer repeats


def clash(failed: Search, deadline: float, black: Collection[Cell], white: Collection[Cell]) -> tuple[Cell, ...]:
    """Leave out each blamed clue that can be spared, starting far from where the proof ended."""
    puzzle, left = failed.state.puzzle, WORK
    deadline = min(deadline, monotonic() + SECONDS)
    blamed = failed.blamed()
    for spared in blamed[::-1]:
        if left < 2 * failed.state.size or monotonic() >= deadline:
            break
        if spared not in blamed:
            continue
        fewer = Puzzle(puzzle.rows, puzzle.cols, {cell: puzzle.clues[cell] for cell in blamed if cell != spared})
        search = Search(fewer, deadline, black, white, allowance=left / 2)
        try:
            if next(search.solutions(), None) is None:
                blamed = search.blamed()
        except GaveUp:
            pass  # too hard to tell, so the clue stays
        left -= search.work
    return tuple(sorted(blamed))
