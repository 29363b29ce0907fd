"""What is asked, given and withheld for a reading that is not settled."""

import shlex
from dataclasses import replace

import pytest
from PIL import Image, ImageDraw

import kuromasu
from kuromasu.trust import reconcile
from kuromasu.trust.verdict import Doubt
from tests.support import games
from tests.support.apps import Look, draw


def test_convert_gives_nothing_after_a_time_out(command, shot):
    done = command("convert", shot, "--to", "puzzlink", "--timeout", "1e-9")
    assert (done.code, done.out) == (1, "") and "not converted" in done.err


@pytest.mark.parametrize("doubted", [False, True])
def test_convert_gives_a_misprint_only_if_no_clue_is_in_doubt(command, samples, monkeypatch, doubted):
    settle = reconcile.settle
    doubts = (Doubt((0, 0), ("4", "9")),) * doubted
    monkeypatch.setattr(reconcile, "settle", lambda seen, **given: replace(settle(seen, **given), doubts=doubts))
    (record,) = command("convert", samples / "misprint.png", "--to", "range", "--json").records
    assert (record["status"], "converted" in record) == (("uncertain", False) if doubted else ("read", True))
    assert ("--set r1c1=4" in record["message"]) == doubted


GAME = games.made(2)
(ROW, COL), NUMBER = min(GAME.numbers.items())
CELL = f"r{ROW + 1}c{COL + 1}"


@pytest.fixture
def covered(here):
    picture = Image.fromarray(draw(GAME.clues, Look(frame=3)))
    ImageDraw.Draw(picture).circle((80 + 40 * COL, 80 + 40 * ROW), 17, (220, 60, 50))
    picture.save("covered.png")
    return "covered.png"


def test_the_command_has_a_blank_that_cannot_be_run_until_it_is_filled(command, covered):
    (record,) = command("solve", covered, "--no-image", "--json").records
    assert record["question"] == {"row": ROW + 1, "col": COL + 1, "candidates": []}
    assert (
        record["command"] == f"kuromasu solve covered.png --set {CELL}=N" and f"What is in {CELL}?" in record["message"]
    )
    done = command(*shlex.split(record["command"])[1:])
    assert done.code == 2 and "Replace N" in done.err
    assert command(*shlex.split(record["command"].replace("=N", f"={NUMBER}"))[1:]).code == 0


def test_an_answer_gives_the_next_result_with_no_second_reading(covered, monkeypatch):
    first = kuromasu.solve(covered)
    monkeypatch.delattr("vision.inference._network")
    second = first.answer(NUMBER)
    assert (first.status, second.status, second.solution) == ("uncertain", "solved", list(GAME.solution))
    assert (second.question, second.command) == (None, None) and second.draw().size == Image.open(covered).size
    with pytest.raises(kuromasu.KuromasuError, match="asks no question"):
        second.answer(3)


def test_an_answer_that_leaves_no_solution_is_named_and_can_be_taken_back(covered):
    first = kuromasu.solve(covered)
    assert f"{CELL} leaves no solution, and may be a slip" in first.answer(1).message
    assert first.answer(f" {NUMBER} ").status == "solved"


@pytest.mark.parametrize("value", ["x", "-3", "3 4", (3, 4), None, 2.5])
def test_what_is_no_answer_is_refused(covered, value):
    with pytest.raises(kuromasu.KuromasuError, match="is no answer"):
        kuromasu.solve(covered).answer(value)


@pytest.mark.parametrize("with_corners", [False, True])
def test_only_an_answer_says_that_a_cut_grid_is_whole(with_corners):
    cut = draw(GAME.clues, Look(frame=3))[68:]
    first = kuromasu.solve(cut, corners=kuromasu.solve(cut).corners if with_corners else None)
    size = [GAME.puzzle.rows, GAME.puzzle.cols]
    assert (first.status, first.cut_off, first.question) == ("uncertain", ["top"], {"size": size})
    assert first.answer(size).solution == list(GAME.solution)
    with pytest.raises(kuromasu.KuromasuError, match="another reading"):
        first.answer("12x12")


def test_no_marks_takes_a_game_as_unmarked(command, samples):
    (record,) = command("check", samples / "puzzlink-one-mistake.png", "--no-marks", "--json").records
    assert (record["status"], "marks" in record) == ("on-track", False)
    assert kuromasu.check("4 # .\n. . 2", no_marks=True).status == "on-track"
