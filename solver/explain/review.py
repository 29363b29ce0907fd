"""Which of a player's marks are wrong. With several solutions, a mark is wrong only if none of them has it."""

from collections.abc import Collection, Iterable

from solver.cdcl.search import Search
from solver.puzzle import BLACK, Cell, Puzzle, Solution

Mark = tuple[Cell, bool]  # a cell, and whether it is marked black


def agrees(solution: Solution, mark: Mark) -> bool:
    (row, col), black = mark
    return (solution[row][col] == BLACK) == black


def impossible_marks(puzzle: Puzzle, marks: Collection[Mark], known: Solution, deadline: float) -> set[Mark]:
    """The marks that no solution has, given one solution of several. Raises SearchAborted."""
    wrong = set()
    suspects = {mark for mark in marks if not agrees(known, mark)}
    groups = [sorted(suspects)]  # Most marks are right, and one solution can clear many at once.
    for group in groups:
        if not (group := [mark for mark in group if mark in suspects]):
            continue
        if solution := next(_search(puzzle, group, deadline).solutions(), None):
            suspects = {mark for mark in suspects if not agrees(solution, mark)}
        elif len(group) == 1:
            wrong.update(group)
        else:
            groups += (group[: len(group) // 2], group[len(group) // 2 :])
    return wrong


def conflicting_marks(puzzle: Puzzle, marks: Iterable[Mark], deadline: float) -> list[Cell]:
    """A subset of the marks that no solution has together.

    It is empty if a solution has them all. Raises SearchAborted.
    """
    search = _search(puzzle, list(marks), deadline)
    return [] if next(search.solutions(), None) else search.blamed_assumptions()


def _search(puzzle: Puzzle, marks: Collection[Mark], deadline: float) -> Search:
    black, white = ([cell for cell, is_black in marks if is_black == colour] for colour in (True, False))
    return Search(puzzle, deadline, black, white)
