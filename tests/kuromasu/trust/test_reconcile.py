"""The rule for trust, on evidence in which single cells are changed."""

from dataclasses import replace
from itertools import product

import pytest

import solver
from kuromasu.trust.questions import question_for
from kuromasu.trust.reconcile import as_read, settle
from kuromasu.trust.verdict import Question, Repair
from tests.support import games
from tests.support.evidence import cell, ink, sure
from vision.evidence import UNNAMED, Ending, Side, Style


@pytest.fixture(scope="module")
def first(game):
    """A clue's place and its number."""
    place = min(game.numbers)
    return place, str(game.numbers[place])


def test_the_rules_repair_a_doubt_and_say_so(game, first):
    place, number = first
    verdict = settle(sure(game.clues, {place: cell({"1": 0.99}, number)}))
    assert (verdict.status, verdict.repairs) == ("solved", (Repair(place, "1", number),))
    assert verdict.outcome.solution == game.solution


@pytest.mark.parametrize(("chance", "pencilled", "taken"), [(0.2, 0, True), (0.03, 0, False), (0.9, 0.9, False)])
def test_a_faint_number_that_the_solution_bears_out_is_a_clue(game, chance, pencilled, taken):
    row, col = spare = next(
        at for at in sure(game.clues).cells if at not in game.numbers and game.solution[at[0]][at[1]] == "."
    )
    number = str(solver.seen(game.solution, spare))
    faint = cell({".": 1 - chance, number: chance}, pencilled=pencilled)
    assert settle(sure(game.clues, {spare: faint})).clues[row][col] == (number if taken else ".")


def test_a_number_that_is_probably_a_clue_is_one_if_the_puzzle_needs_it_and_nothing_is_hidden(game):
    one, other, *_ = game.numbers
    faded = {one: cell({str(game.numbers[one]): 1.0}, pencilled=0.2)}
    verdict = settle(sure(game.clues, faded))
    assert (verdict.status, verdict.outcome.solution) == ("solved", game.solution)
    covered, written_in = {other: cell({".": 1.0}, hidden=0.5)}, {one: replace(faded[one], pencilled=0.8)}
    for changes in (faded | covered, written_in):
        assert settle(sure(game.clues, changes)).status == "uncertain"


def test_the_best_reading_is_taken_only_if_no_rival_has_another_single_solution(game):
    statuses = {}
    for (place, number), rival in product(game.numbers.items(), range(2, 12)):
        other = solver.solve(replace(game.puzzle, clues={**game.puzzle.clues, place: frozenset({rival})}))
        if rival != number:
            verdict = settle(sure(game.clues, {place: cell({str(number): 0.9, str(rival): 0.1})}))
            statuses.setdefault(other.count, set()).add(verdict.status)
    assert statuses == {0: {"solved"}, 1: {"uncertain"}, 2: {"solved"}}


def test_a_clear_misprint_is_not_repaired(game, first):
    verdict = settle(sure(game.clues, {first[0]: cell({"1": 1.0}, "1")}))
    assert (verdict.status, verdict.repairs) == ("no-solution", ())


@pytest.mark.parametrize("seen", [cell({"1": 0.995, "7": 0.005}), cell({"1": 1.0}, hidden=0.01)])
def test_a_clash_that_hangs_on_a_faint_doubt_is_uncertain_until_the_user_settles_it(game, first, seen):
    evidence = sure(game.clues, {first[0]: seen})
    assert settle(evidence).status == "uncertain"
    assert settle(evidence, clues=dict([first])).status == "solved"


@pytest.mark.parametrize(("faint", "status"), [({"8": 0.007}, "uncertain"), ({"9": 0.007}, "solved"), ({}, "solved")])
def test_a_player_is_not_blamed_where_a_faint_other_reading_makes_all_marks_right(faint, status):
    played = games.made(6)
    assert played.numbers[4, 5] == 8  # as a 3, it gives another single solution
    evidence = sure(played.clues, {(4, 5): cell({"3": 0.99} | faint, by_hand=1)})
    marks = {(r, c): "#" if played.solution[r][c] == "#" else "o" for r, c in evidence.cells.keys() - played.numbers}
    verdict = settle(evidence, marks=marks)
    assert (verdict.status, bool(verdict.wrong_marks)) == (status, status == "solved")
    if status == "uncertain":
        assert question_for(verdict, 1) == Question((4, 5), ("3", "8"))
        assert settle(evidence, clues={(4, 5): "8"}, marks=marks).outcome.solution == played.solution


def test_shading_that_fits_none_of_several_solutions_may_lie_on_a_clue(game):
    def without(place):
        return replace(game.puzzle, clues={at: clue for at, clue in game.puzzle.clues.items() if at != place})

    place = next(at for at in game.numbers if solver.solve(without(at), black=[at]).count == 0)
    evidence = sure(game.clues, {place: ink(Style.DISC, shaded=1.0)})
    verdict = settle(evidence)
    assert (verdict.status, question_for(verdict, 1)) == ("uncertain", Question(place))
    assert settle(evidence, clues={place: str(game.numbers[place])}).status == "solved"
    assert settle(evidence, clues={place: "."}).status == "multiple"


def test_a_stain_on_a_black_cell_is_no_clue(game, black):
    verdict = settle(sure(game.clues, {black[0]: cell({UNNAMED: 1.0})}))
    assert (verdict.status, verdict.repairs) == ("solved", (Repair(black[0], "?", "."),))


def test_several_solutions_are_the_puzzles_fault_only_without_doubts(game, first):
    assert settle(sure(game.clues, {first[0]: cell({".": 1.0})})).status == "multiple"
    assert settle(sure(game.clues, {first[0]: cell({".": 1.0}, hidden=0.01)})).status == "uncertain"
    assert settle(sure(game.clues, {first[0]: cell({first[1]: 1.0}, pencilled=1.0)})).status == "uncertain"


@pytest.mark.parametrize(
    "doubt", [{"sure_of_size": False}, {"sure_of_orientation": False}, {"sides": (Side(Ending.HIDDEN, 1, 0),)}]
)
def test_doubt_about_the_lattice_is_never_repaired(game, doubt):
    assert settle(replace(sure(game.clues), **doubt)).status == "uncertain"


def test_cells_that_may_hide_anything_come_first_among_the_doubts(game):
    one, *_, last = sorted(game.numbers)
    verdict = as_read(sure(game.clues, {one: cell({"3": 0.9, "2": 0.1}), last: cell({".": 1.0}, hidden=1)}))
    assert [doubt.cell for doubt in verdict.doubts if doubt.candidates] == [last, one]


def test_an_answer_informs_the_written_numbers_that_look_the_same():
    def written(shape):
        return cell({"5": 0.6, "9": 0.4}, by_hand=1, shape=shape)

    evidence = sure(
        [". . ."], {(0, 0): written((1.0, 0.0)), (0, 1): written((0.96, 0.28)), (0, 2): written((0.0, 1.0))}
    )
    assert as_read(evidence, clues={(0, 0): "9"}).clues == (("9", "9", "5"),)
