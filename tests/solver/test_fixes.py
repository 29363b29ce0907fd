from dataclasses import replace

import pytest
from hypothesis import assume, given

from solver import any_number, one_clue_fixes, open_cells
from tests.solver.grids import brute_force, puzzle, small_puzzles


@given(small_puzzles)
def test_the_fixes_are_those_that_brute_force_finds(given):
    assume(given.rows * given.cols <= 16)
    expected = {
        (cell, number)
        for cell, numbers in given.clues.items()
        for number in any_number(given.rows, given.cols) - numbers
        if len(brute_force(replace(given, clues={**given.clues, cell: frozenset({number})}))) == 1
    }
    assert sorted(one_clue_fixes(given, 30)) == sorted(expected)


def test_running_out_of_time_is_not_taken_for_having_no_fix():
    with pytest.raises(TimeoutError):
        list(one_clue_fixes(puzzle("9 . . . .", *[". . . . ."] * 4), 0))


@given(small_puzzles)
def test_the_open_cells_are_those_in_which_brute_force_finds_both_colours(given):
    assume(given.rows * given.cols <= 16)
    solutions = brute_force(given)
    cells = [(r, c) for r in range(given.rows) for c in range(given.cols)]
    assert sorted(open_cells(given, 30)) == [(r, c) for r, c in cells if len({one[r][c] for one in solutions}) == 2]


def test_running_out_of_time_is_not_taken_for_having_no_open_cell():
    with pytest.raises(TimeoutError):
        list(open_cells(puzzle("3 . .", ". . ."), 0))
