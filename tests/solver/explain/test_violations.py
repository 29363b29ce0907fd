import pytest
from hypothesis import given

from solver.explain import Position, Violation, ViolationKind, violations
from tests.solver.grids import brute_force, cells_of, puzzle, seeds, solvable_puzzles


def broken(grid, marks):
    return list(violations(Position(grid, cells_of(marks, "#"), cells_of(marks, "o"))))


@pytest.mark.parametrize(
    ("rows", "marks", "violation"),
    [
        ([". . .", ". . ."], ["##.", "..."], Violation(ViolationKind.TOUCHING, ((0, 0), (0, 1)))),
        (["2 . .", ". . ."], [".oo", "..."], Violation(ViolationKind.TOO_MANY, ((0, 0),), 3)),
        (["2 . ?", ". . ."], [".o.", "..."], Violation(ViolationKind.TOO_MANY, ((0, 0),), 3)),
        (["4 . .", ". . ."], ["..#", "..."], Violation(ViolationKind.TOO_FEW, ((0, 0),), 3)),
        ([". . .", ". . ."], [".#.", "#.."], Violation(ViolationKind.CUT_OFF, ((0, 1), (1, 0)), stranded=(0, 0))),
        (["."], ["#"], Violation(ViolationKind.NO_WHITE, ((0, 0),))),
    ],
)
def test_a_board_that_breaks_one_rule(rows, marks, violation):
    assert broken(puzzle(*rows), marks) == [violation]


def test_an_unmarked_cell_is_not_yet_seen():
    assert broken(puzzle("2 . .", ". . ."), ["..o", "..."]) == []


@given(solvable_puzzles, seeds)
def test_part_of_a_solution_breaks_nothing(grid, seed):
    solution = brute_force(grid)[0]
    black, white = ([(r, c) for r, c in cells_of(solution, sign) if seed >> r * grid.cols + c & 1] for sign in "#.")
    assert not list(violations(Position(grid, black, white)))
