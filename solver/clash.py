"""A small set of clues that have no solution even by themselves."""

from collections.abc import Collection
from time import monotonic

from solver.puzzle import Cell, Puzzle
from solver.search import GaveUp, Search

WORK = 12_000  # facts that may be drawn to make the set smaller: about a tenth of a second
SECONDS = 0.5  # a stop for slow machines; the work comes first elsewhere, so the answer repeats


def clash(failed: Search, deadline: float, black: Collection[Cell], white: Collection[Cell]) -> tuple[Cell, ...]:
    """Start from the clues that the proof used, and leave out each that can be spared, while the allowance lasts."""
    puzzle, left = failed.board.puzzle, WORK
    deadline = min(deadline, monotonic() + SECONDS)
    blamed = failed.blamed()
    for spared in tuple(blamed):
        if spared not in blamed:
            continue
        if left < failed.board.size or monotonic() > deadline:
            break
        fewer = Puzzle(puzzle.rows, puzzle.cols, {cell: puzzle.clues[cell] for cell in blamed if cell != spared})
        search = Search(fewer, deadline, black, white, allowance=left / 2)
        try:
            if next(search.solutions(), None) is None:
                blamed = search.blamed()
        except GaveUp:
            pass  # too hard to tell, so the clue stays
        left -= search.work
    return tuple(blamed)
