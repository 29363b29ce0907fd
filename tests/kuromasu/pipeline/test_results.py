"""What is said of verdicts that no sample gives."""

from dataclasses import replace
from importlib import import_module

import pytest

import kuromasu
from kuromasu.options import Options
from kuromasu.pipeline.results import result_of
from kuromasu.source import from_text
from kuromasu.trust.reconcile import settle
from kuromasu.trust.verdict import Doubt, Group, Repair
from tests.support import games
from tests.support.evidence import cell, sure
from vision.evidence import Ending, Fault, Side, Style

TEXT = "4 . .\n. . 2"


def told(command="solve", lang="en", **changes):
    verdict = replace(kuromasu.solve(TEXT).verdict, **changes)
    return result_of(verdict, command, Options(lang=lang), from_text("x", TEXT))


@pytest.mark.parametrize("command", ["solve", "check", "hint"])
def test_uncertain_asks_its_question_and_gives_no_answer(command):
    evidence = replace(sure(TEXT.splitlines()), sides=(Side(Ending.PAST_EDGE, 1, 0),))
    result = told(command, status="uncertain", evidence=evidence, doubts=(Doubt((0, 0), ("4", "9", ".")),))
    assert (result.status, result.solution, result.steps, result.cut_off) == ("uncertain", None, [], ["top"])
    assert result.doubts == [{"row": 1, "col": 1, "candidates": ["4", "9", "."]}]
    assert "edge (top)" in result.message and "sure. Is this all of the grid, 2 x 3?" in result.message
    assert "[4]" in str(result) and "█" not in str(result)
    assert not result.drawing.overlay.black


@pytest.mark.parametrize(("lost", "advised"), [(1, False), (99, True)])
@pytest.mark.parametrize("faults", [(), (Fault("glare", (1,)),)])
def test_another_picture_is_advised_only_for_many_questions_and_only_with_a_cause_that_was_seen(lost, advised, faults):
    game = games.made(2)
    evidence = sure(game.clues, dict.fromkeys(list(game.numbers)[:lost], cell({".": 1.0}, hidden=1.0)))
    message = result_of(settle(replace(evidence, faults=faults)), "solve", Options(), from_text("x", TEXT)).message
    assert ("another picture" in message, "glare on row 2" in message) == (advised, advised and bool(faults))


def test_repairs_and_assumptions_are_reported():
    changes = {"repairs": (Repair((0, 0), "9", "4"),), "groups": (Group(Style.CROSS, ((0, 1),), ("o",)),)}
    result = told(**changes)
    assert result.repairs == [{"row": 1, "col": 1, "read": "9", "used": "4"}]
    assert "r1c1 was read as 9, but only 4 fits" in result.message
    assert "Crosses are taken to mean unshaded" in result.message
    assert result.drawing.overlay.repairs == {(0, 0): "4"}
    assert "Le crocette valgono come casella bianca" in told(lang="it", **changes).message


def test_solve_points_at_wrong_marks_but_not_at_one_that_it_may_have_misread():
    result = told(marks=(".#.", ".o."), doubts=(Doubt((1, 1), marks=("o", "#")),))
    assert result.drawing.overlay.wrong == [(0, 1)] and "Wrong marks: r1c2." in result.message
    assert result.doubts == [{"row": 2, "col": 2, "marks": ["o", "#"]}]


@pytest.mark.parametrize("ask", [kuromasu.solve, kuromasu.check, kuromasu.hint])
def test_no_solution_names_and_brackets_the_clues(ask):
    result = ask("9 . .\n. . 2")
    assert result.status == "no-solution" and "the 9 at r1c1" in result.message and "[9]" in str(result)


def test_several_solutions_say_where_they_differ():
    result = kuromasu.solve("3 . .\n. . .\n. . .")
    assert result.status == "multiple" and result.solution and "differ at r" in result.message


@pytest.mark.parametrize("ask", [kuromasu.check, kuromasu.hint])
@pytest.mark.parametrize("source", ["4 . .\n. o 2", "9 . .\n. . 2", "puzzlink-one-mistake.png"])
def test_a_check_or_a_hint_solves_the_puzzle_once(monkeypatch, samples, ask, source):
    solving = import_module("solver.solve")
    sweeps, sweep = [], solving.sweep  # every solve begins with one
    monkeypatch.setattr(solving, "sweep", lambda *given: sweeps.append(given) or sweep(*given))
    result = ask(samples / source if source.endswith("png") else source, show=True)
    assert result.status in ("mistakes", "no-solution") and len(sweeps) == 1
