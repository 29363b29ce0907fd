"""Finds where a faulty puzzle needs mending: the clue that may be misprinted, or the cells that no clue settles.

Both searches yield as they go and raise TimeoutError when the time runs out, so a caller keeps what was found.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from time import monotonic

from solver.cdcl.search import Search, SearchAborted
from solver.checker import obeys_rules, seen
from solver.puzzle import Cell, Puzzle, Solution, any_number
from solver.solve import differences

LARGEST_GROUP = 4  # Larger groups of clues are no faster on published puzzles.
SOLUTIONS_AT_ONCE = 8  # One search lists this many, since a further solution costs far less than a new search.


def one_clue_fixes(puzzle: Puzzle, timeout: float) -> Iterator[tuple[Cell, int]]:
    """Each cell with another number for it that gives the puzzle exactly one solution."""
    deadline = monotonic() + timeout
    search = Search(puzzle, deadline)
    # Clues that clash have no solution by themselves, so a fix must change a clue of every such set.
    suspects = list(puzzle.clues) if _solutions(search, 1) else search.blamed()
    anything, at_once = any_number(puzzle.rows, puzzle.cols), 1
    while suspects:
        # If no numbers at all in a group of clues give a solution, one search clears them all. The group is spread out,
        # since neighbours together would more often give one. It grows while that works, and shrinks when it does not.
        group = suspects[:: max(len(suspects) // at_once, 1)][:at_once]
        search = Search(replace(puzzle, clues={**puzzle.clues, **dict.fromkeys(group, anything)}), deadline)
        found = _solutions(search, SOLUTIONS_AT_ONCE if len(group) == 1 else 1)
        if not found:
            left = set(search.blamed()).difference(group)
            suspects, at_once = [cell for cell in suspects if cell in left], min(2 * at_once, LARGEST_GROUP)
        elif len(group) == 1:
            cell, at_once = suspects.pop(0), 1
            yield from ((cell, number) for number in _fixes_at(puzzle, cell, found, deadline))
        else:
            suspects, at_once = [*group, *(cell for cell in suspects if cell not in group)], len(group) // 2


def _fixes_at(puzzle: Puzzle, cell: Cell, found: list[Solution], deadline: float) -> Iterator[int]:
    """`found` are the first solutions that the puzzle has if the cell may hold any number."""
    untried = any_number(puzzle.rows, puzzle.cols) - puzzle.clues[cell]
    while True:
        counts, is_all = Counter(seen(solution, cell) for solution in found), len(found) < SOLUTIONS_AT_ONCE
        for number in sorted(number for number in untried if counts[number] == 1):
            if is_all or len(_solutions(Search(_with_clue(puzzle, cell, frozenset({number})), deadline), 2)) == 1:
                yield number
        if is_all or not (untried := untried.difference(counts)):
            return
        found = _solutions(Search(_with_clue(puzzle, cell, untried), deadline), SOLUTIONS_AT_ONCE)


def open_cells(puzzle: Puzzle, timeout: float) -> Iterator[Cell]:
    """Each cell that is black in some solution and white in another."""
    first, found = None, set[Cell]()
    for solution in _checked(puzzle, Search(puzzle, monotonic() + timeout).varied_solutions()):
        first = first or solution
        new = [cell for cell in differences(first, solution) if cell not in found]
        found.update(new)
        yield from new


def _with_clue(puzzle: Puzzle, cell: Cell, numbers: frozenset[int]) -> Puzzle:
    return replace(puzzle, clues={**puzzle.clues, cell: numbers})


def _solutions(search: Search, most: int) -> list[Solution]:
    return list(_checked(search.state.puzzle, islice(search.solutions(), most)))


def _checked(puzzle: Puzzle, solutions: Iterator[Solution]) -> Iterator[Solution]:
    try:
        for solution in solutions:
            if not obeys_rules(puzzle, solution):
                raise AssertionError("The solver's answer breaks the rules. This is a bug: please report the puzzle.")
            yield solution
    except SearchAborted as error:
        raise TimeoutError from error
