import random
from math import inf

import pytest
from hypothesis import given, settings

from solver import Puzzle, solve
from solver.explain import Position, Rule, SearchAborted, violations, walk, why
from solver.explain.rules import DEDUCTIONS, fitting_lengths
from solver.explain.step import ViolationKind
from tests.solver.grids import brute_force, cells_of, only, puzzle, seeds, solvable_puzzles, varied_puzzles

DEDUCTION = {deduction.__name__: deduction for deduction in DEDUCTIONS}


def opposites(step):
    """Each way to deny the step, as the black and the white cells to assume."""
    return [([], [cell]) for cell in step.black] + [([cell], []) for cell in step.white]


@pytest.mark.parametrize(
    ("rows", "marks", "rule", "black", "white", "because"),
    [
        ([". . .", ". . ."], ["#.o", ".oo"], "neighbours", [], [(0, 1), (1, 0)], [(0, 0)]),
        (["2 . .", ". . ."], [".o.", "..."], "reached", [(0, 2), (1, 0)], [], [(0, 0)]),
        (["4 . .", ". . ."], [], "needs", [], [(0, 1), (0, 2), (1, 0)], [(0, 0)]),
        ([". . .", ". . ."], ["#o.", "o.."], "passage", [], [(1, 1)], [(0, 0)]),
        ([". . ."], [], "passage", [], [(0, 1)], []),
        (["2 . .", ". . ."], ["..o", "..."], "overshoot", [(0, 1)], [], [(0, 0)]),
        (["4 . . . .", ". . . . ."], [], "stretch", [], [(0, 1), (0, 2)], [(0, 0)]),
    ],
)
def test_the_named_deductions(rows, marks, rule, black, white, because):
    step = next(walk(puzzle(*rows), cells_of(marks, "#"), cells_of(marks, "o"), inf))
    assert (step.rule, list(step.black), list(step.white), list(step.because)) == (rule, black, white, because)


@settings(max_examples=250)
@given(solvable_puzzles, seeds)
def test_each_step_follows_from_what_it_cites_and_the_walk_finds_all_that_follows(grid, seed):
    rng = random.Random(seed)
    solution, share = rng.choice(brute_force(grid)), rng.choice((0, 0, 0.3))
    black, white = ([cell for cell in cells_of(solution, sign) if rng.random() < share] for sign in "#.")
    solutions = brute_force(grid, black, white)
    white = [*{*white, *grid.clues}]
    for step in walk(grid, tuple(black), tuple(white), inf):
        assert step.black or step.white
        assert not {*step.black, *step.white} & {*black, *white}
        assert set(step.because) <= {*grid.clues, *black}
        for more_black, more_white in opposites(step):
            assert not brute_force(only(grid, step.because), black + more_black, white + more_white)
        black, white = [*black, *step.black], [*white, *step.white]
    for marked, sign in ((black, "#"), (white, ".")):
        assert set(marked) == set.intersection(*(set(cells_of(found, sign)) for found in solutions))


def test_on_larger_grids_every_rule_is_sound_and_chains_can_be_followed():
    rules = set()
    for grid in varied_puzzles(40):
        black, white = [], list(grid.clues)
        for step in walk(grid, (), (), inf):
            rules.add(step.rule)
            implied = [cell for cell, _ in step.implied]
            assert all(dark in black and abs(r - dark[0]) + abs(c - dark[1]) == 1 for (r, c), dark in step.implied)
            for more_black, more_white in opposites(step):
                cited = only(grid, step.because)
                assert solve(cited, black=black + more_black, white=white + more_white, explain=False).count == 0
            if step.rule is Rule.SUPPOSE:
                follow_chain(grid, Position(grid, [*black, *step.white], [*white, *implied, *step.black]), step)
            elif step.rule in (Rule.REACHED, Rule.OVERSHOOT):  # it needs no white cell that it does not name
                position = Position(grid, black, [*white, *implied])
                found = DEDUCTION[step.rule](position, step.because[0])
                assert any(set(step.black) <= set(told.black) for told in found)
            black, white = [*black, *step.black], [*white, *step.white]
    assert rules == set(Rule)


def follow_chain(grid: Puzzle, position: Position, step) -> None:
    assert step.chain
    for link in step.chain:
        for cell in (*link.black, *link.white):
            if link.rule is Rule.NEIGHBOURS:
                assert position.is_black(link.because[0]) and cell in position.beside(link.because[0])
                continue
            source = cell if link.rule is Rule.PASSAGE else link.because[0]
            found = DEDUCTION[link.rule](position, source)
            assert any(cell in (told.black if cell in link.black else told.white) for told in found)
        position.mark(link.black, link.white)
    if step.violation.kind is ViolationKind.NO_TOTAL:
        assert not any(fitting_lengths(position.view(step.violation.cells[0])))
    else:
        assert step.violation in violations(position)


def test_a_walk_obeys_its_deadline():
    with pytest.raises(SearchAborted):
        next(walk(puzzle("4 . .", ". . 2"), (), (), deadline=0))


@settings(max_examples=200)
@given(solvable_puzzles, seeds)
def test_why_settles_a_cell_from_what_it_cites_unless_the_cell_can_go_either_way(grid, seed):
    rng = random.Random(seed)
    solution, share = rng.choice(brute_force(grid)), rng.choice((0, 0, 0.3))
    marks = [[cell for cell in cells_of(solution, sign) if rng.random() < share] for sign in "#."]
    solutions, position = brute_force(grid, *marks), Position(grid, *marks)
    for row, col in position.open_among(position.cells())[::2]:
        steps, black, white = why(grid, *marks, (row, col), inf), marks[0], [*marks[1], *grid.clues]
        assert bool(steps) == (len({found[row][col] for found in solutions}) == 1)
        for step in steps:
            assert (step is steps[-1]) == ((row, col) in (*step.black, *step.white))
            assert set(step.because) <= {*grid.clues, *black}
            for more_black, more_white in opposites(step):
                assert not brute_force(only(grid, step.because), black + more_black, white + more_white)
            black, white = [*black, *step.black], [*white, *step.white]


def test_on_larger_grids_each_step_of_why_can_be_followed_on_a_board_with_only_the_steps_before():
    rules, own, walked = set(), 0, 0
    for grid in varied_puzzles(25):
        whole = list(walk(grid, (), (), inf))
        for number in range(0, len(whole) - 1, 5):
            steps = why(grid, (), (), (*whole[number].black, *whole[number].white)[0], inf)
            own, walked, black, white = own + len(steps), walked + number + 1, [], []
            for step in steps:
                rules.add(step.rule)
                position = Position(grid)
                position.mark_with_neighbours(black, white)
                if step.rule is Rule.SUPPOSE:
                    position.mark(step.white, step.black)
                    follow_chain(grid, position, step)
                elif step.rule in DEDUCTION:
                    found = DEDUCTION[step.rule](position, step.white[0] if step.rule == "passage" else step.because[0])
                    assert any({*step.black} <= {*told.black} and {*step.white} <= {*told.white} for told in found)
                black, white = [*black, *step.black], [*white, *step.white]
    assert rules >= {*DEDUCTION, Rule.SUPPOSE} and own < walked / 2
