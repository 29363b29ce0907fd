from dataclasses import replace

import pytest

from kuromasu.trust.questions import question_for
from kuromasu.trust.reconcile import settle
from kuromasu.trust.verdict import FEW_QUESTIONS, Question
from tests.support.evidence import cell, ink, sure
from vision.evidence import Ending, Fault, Side, Style

HIDDEN = cell({".": 1.0}, hidden=1.0)


@pytest.fixture(autouse=True)
def no_hurry(monkeypatch):
    monkeypatch.setattr("kuromasu.trust.questions.SECONDS", 30)


def asked(evidence, **told):
    return question_for(settle(evidence, **told), 30)


@pytest.mark.parametrize("index", range(4))
def test_of_many_doubts_it_asks_the_one_that_settles_the_puzzle(game, index):
    place = sorted(game.numbers)[index]
    idle = {at: cell({str(number): 0.6, "1": 0.4}) for at, number in game.numbers.items()}  # no clue can be a 1
    evidence = sure(game.clues, idle | {place: HIDDEN})
    assert asked(evidence) == Question(place)
    assert settle(evidence, clues={place: str(game.numbers[place])}).status == "solved"


def test_in_a_clash_it_asks_for_the_clue_whose_loss_mends_it(game):
    wrong, *others = sorted(game.numbers)
    shaky = {at: cell({str(game.numbers[at]): 0.5, "1": 0.5}) for at in others}
    assert asked(sure(game.clues, shaky | {wrong: cell({"1": 0.995, "2": 0.005})})) == Question(wrong, ("1", "2"))


def test_it_knows_when_many_questions_are_to_come(game):
    assert asked(sure(game.clues, dict.fromkeys(game.numbers, HIDDEN))).expected > FEW_QUESTIONS


def test_a_question_about_a_mark_is_the_same_whatever_the_solution(game, black, white):
    for place in (black[0], white[0]):
        question = asked(sure(game.clues, {place: ink(Style.CROSS, shaded=0.5, unshaded=0.5)}))
        assert question == Question(place, marks=("#", "o", "."))


def test_a_mark_that_cannot_change_the_verdict_is_not_asked_for(game, black, white):
    faint = ink(Style.DOT, 0.4, unshaded=1.0)
    assert asked(sure(game.clues, dict.fromkeys([*white[:8], black[-1]], faint))).cell == black[-1]


def test_a_grid_that_may_go_on_is_asked_about_first_unless_its_size_was_given(game):
    evidence = replace(sure(game.clues, {min(game.numbers): HIDDEN}), sides=(Side(Ending.PAST_EDGE, 1, 0),))
    assert asked(evidence) == Question(size=(game.puzzle.rows, game.puzzle.cols))
    assert asked(replace(evidence, faults=(Fault("size"),))) is None


def test_with_no_time_left_it_still_asks(game):
    place = min(game.numbers)
    assert question_for(settle(sure(game.clues, {place: HIDDEN})), 0).cell == place
