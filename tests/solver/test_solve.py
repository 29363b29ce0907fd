import random
from importlib import import_module

import pytest
from hypothesis import given, settings

from solver import Outcome, Puzzle, obeys_rules, seen, solve
from tests.solver.grids import brute_force, only, planted, puzzle, seeds, small_puzzles


def test_a_four_that_has_seen_enough_is_closed_off():
    grid = puzzle(*[". . . . . . ."] * 3, ". . . 4 . . .", *[". . . . . . ."] * 2)
    seen_already = [(3, 2), (3, 4), (2, 3)]
    assert solve(grid, white=seen_already).count == 2
    for closing in [(4, 3), (3, 1), (3, 5), (1, 3)]:
        assert solve(grid, white=[*seen_already, closing]).count == 0


def test_one_satisfied_clue_does_not_make_a_grid_valid():
    assert solve(puzzle(". . .", ". 1 .", ". . .")) == Outcome(0, clash=((1, 1),))


@pytest.mark.parametrize(
    ("rows", "solution"),
    [(["."], (".",)), (["1"], (".",)), (["1 ."], (".#",)), (["4 . .", ". . 2"], ("...", ".#."))],
)
def test_tiny_puzzles(rows, solution):
    assert solve(puzzle(*rows)) == Outcome(1, solution)


@pytest.mark.parametrize("clue", ["0", "4", "999999999"])
def test_an_impossible_number_clashes_alone(clue):
    assert solve(puzzle(f"{clue} .", ". 3")) == Outcome(0, clash=((0, 0),))


def test_the_rules_choose_among_a_clues_numbers():
    outcome = solve(Puzzle(2, 3, {(0, 0): frozenset({4, 9}), (1, 2): frozenset({2})}))
    assert (outcome.count, seen(outcome.solution, (0, 0))) == (1, 4)
    assert solve(Puzzle(2, 2, {(0, 0): frozenset()})).count == 0


def test_a_gap_in_a_clues_numbers_is_respected():
    assert solve(Puzzle(2, 3, {(0, 0): frozenset({3, 5})}), black=[(1, 1)], white=[(0, 2)]).count == 0


@settings(max_examples=400)
@given(small_puzzles, seeds)
def test_agrees_with_brute_force(grid, seed):
    rng = random.Random(seed)
    black, white = ([(rng.randrange(grid.rows), rng.randrange(grid.cols))] * (rng.random() < 0.3) for _ in "bw")
    solutions, outcome = brute_force(grid, black, white), solve(grid, black=black, white=white)
    assert outcome.count == min(len(solutions), 2)
    if not solutions:
        assert not brute_force(only(grid, outcome.clash), black, white)
        assert all(brute_force(only(grid, set(outcome.clash) - {spared}), black, white) for spared in outcome.clash)
        return
    other = [list(row) for row in outcome.solution]
    for r, c in outcome.differ:
        other[r][c] = "#."[other[r][c] == "#"]
    assert outcome.solution in solutions
    assert tuple(map("".join, other)) in solutions
    assert bool(outcome.differ) == (outcome.count == 2)


@pytest.mark.parametrize(("rows", "cols", "share"), [(12, 12, 0.15), (25, 30, 0.25), (2, 100, 0.4), (100, 100, 0.8)])
def test_large_grids(rows, cols, share):
    grid, solution = planted(rows, cols, share, random.Random(1))
    outcome = solve(grid, timeout=120)
    assert obeys_rules(grid, outcome.solution)
    assert outcome.count == 2 or outcome.solution == solution


def test_a_misread_clue_is_among_those_that_clash():
    rng, clashes = random.Random(2), 0
    for _ in range(15):
        grid, _ = planted(12, 12, 0.4, rng)
        cell = rng.choice(sorted(grid.clues))
        misread = Puzzle(12, 12, {**grid.clues, cell: frozenset({min(grid.clues[cell]) + 2})})
        if (outcome := solve(misread)).count == 0:
            clashes += 1
            assert cell in outcome.clash
            assert len(outcome.clash) < len(grid.clues) / 2
            assert solve(only(misread, outcome.clash), explain=False) == Outcome(0)
    assert clashes >= 10


def test_time_runs_out():
    assert solve(puzzle("4 . .", ". . 2"), timeout=0) == Outcome(None)
    assert solve(planted(100, 100, 0.1, random.Random(3))[0], timeout=0.2) == Outcome(None)


def test_an_answer_that_the_checker_fails_is_never_given(monkeypatch):
    monkeypatch.setattr(import_module("solver.solve"), "obeys_rules", lambda *_: False)
    with pytest.raises(AssertionError, match="breaks the rules"):
        solve(puzzle("4 . .", ". . 2"))


def test_an_assumed_cell_must_lie_in_the_grid():
    with pytest.raises(ValueError, match="outside"):
        solve(puzzle("2 ."), black=[(0, 2)])
