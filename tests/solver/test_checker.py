"""For each rule, and each mistake that beginners make with it, a tiny board that turns on just that."""

from itertools import product

import pytest

from solver import obeys_rules, seen, solve
from tests.solver.grids import cells_of, puzzle, shadings

MISTAKES = {  # a shading, clues that it meets, and clues that only the mistake would allow
    "forgetting the clue's own cell": (["..#"], ["2 . ."], ["1 . ."]),
    "counting it four times": (["...", "...", "..."], [". . .", ". 5 .", ". . ."], [". . .", ". 8 .", ". . ."]),
    "stopping at another number": (["...."], ["4 . 4 ."], ["2 . 3 ."]),
    "counting diagonals": (["..", ".."], ["3 .", ". ."], ["4 .", ". ."]),
    "adding clues up": (["....", "...."], ["5 . . 5", ". . . ."], ["4 . . 4", ". . . ."]),
    "taking a number for an island's size": (["..#", "..."], ["3 . .", ". . ."], ["5 . .", ". . ."]),
    "seeing past a black cell": ([".#.", "..."], ["2 . .", ". . ."], ["3 . .", ". . ."]),
}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_counting(mistake):
    shading, right, wrong = MISTAKES[mistake]
    shaded = {"black": cells_of(shading, "#"), "white": cells_of(shading, ".")}
    assert obeys_rules(puzzle(*right), shading)
    assert solve(puzzle(*right), **shaded).solution == tuple(shading)
    assert not obeys_rules(puzzle(*wrong), shading)
    assert solve(puzzle(*wrong), **shaded).count == 0


@pytest.mark.parametrize(
    ("clues", "shading"),
    [
        pytest.param(["? .", ". ."], ["#.", ".."], id="a black clue"),
        pytest.param([". . .", ". . ."], ["##.", "..."], id="blacks side by side"),
        pytest.param([". .", ". .", ". ."], ["#.", "#.", ".."], id="one black above another"),
        pytest.param([". .", ". ."], ["#.", ".#"], id="whites joined only at a corner"),
        pytest.param(["1 . 1"], [".#."], id="islands, as in Nurikabe"),
        pytest.param(["."], ["#"], id="no white cell"),
    ],
)
def test_shading(clues, shading):
    assert not obeys_rules(puzzle(*clues), shading)
    assert solve(puzzle(*clues), black=cells_of(shading, "#")).count == 0


def test_blacks_may_share_a_corner():
    assert obeys_rules(puzzle(". . .", ". . .", ". . ."), ["#..", ".#.", "..."])


@pytest.mark.parametrize("shading", [[".."], ["..", "."], ["..", ".o"], []])
def test_what_is_no_shading_of_the_grid_fails(shading):
    assert not obeys_rules(puzzle(". .", ". ."), shading)


def test_every_shading_of_a_small_grid_is_judged_as_brute_force_does():
    grids = product(map("".join, product(".#", repeat=4)), repeat=3)
    blank = puzzle(*[". . . ."] * 3)
    assert {grid for grid in grids if obeys_rules(blank, grid)} == set(shadings(3, 4))
    assert all(seen(grid, cell) == n for grid, sees in shadings(3, 4).items() for cell, n in sees.items())
