from dataclasses import replace

import pytest
from hypothesis import assume, given

from solver import any_number, one_clue_fixes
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
