"""What is said of verdicts that no sample gives."""

from dataclasses import replace
from importlib import import_module

import numpy as np
import pytest

import kuromasu
from kuromasu.options import Options
from kuromasu.pipeline.answer import answer
from kuromasu.source import from_text
from kuromasu.trust.verdict import Assumption, Doubt, Repair
from vision.lattice import Lattice
from vision.reading import Fault, Reading

TEXT = "4 . .\n. . 2"


def told(command="solve", lang="en", **changes):
    verdict = replace(kuromasu.solve(TEXT).verdict, **changes)
    return answer(from_text("x", TEXT), 1, verdict, command, Options(lang=lang))


@pytest.mark.parametrize("command", ["solve", "check", "hint"])
def test_uncertain_names_the_doubts_and_the_faults_and_gives_no_answer(command):
    lattice = Lattice(np.zeros((3, 4, 2)), cut_off=("top",))
    reading = Reading(lattice, (), np.zeros(0), np.zeros(0), faults=(Fault("glare", (1,)), Fault("blurred")))
    result = told(command, status="uncertain", reading=reading, doubts=(Doubt((0, 0), ("4", "9", ".")),))
    assert (result.status, result.solution, result.steps, result.cut_off) == ("uncertain", None, [], ["top"])
    assert result.doubts == [{"row": 1, "col": 1, "candidates": ["4", "9", "."]}]
    for phrase in ("r1c1 (4 or 9 or no clue)", "edge (top)", "glare on row 2", "too blurred"):
        assert phrase in result.message
    assert "[4]" in str(result) and "█" not in str(result)
    assert not result.drawing.overlay.black


def test_repairs_and_assumptions_are_reported():
    changes = {"repairs": (Repair((0, 0), "9", "4"),), "assumptions": (Assumption("cross", "o"),)}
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
