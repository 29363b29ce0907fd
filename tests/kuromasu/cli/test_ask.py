import io
import sys

import pytest
from PIL import Image, ImageDraw

from tests.support import games
from tests.support.apps import Look, draw

GAME = games.made(2)
(ROW, COL), NUMBER = min(GAME.numbers.items())


@pytest.fixture
def asking(command, monkeypatch):
    picture = Image.fromarray(draw(GAME.clues, Look(frame=3)))
    picture.crop((0, 68, *picture.size)).save("cut.png")
    ImageDraw.Draw(picture).circle((80 + 40 * COL, 80 + 40 * ROW), 17, (220, 60, 50))
    picture.save("covered.png")

    def run(typed, *words):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        return command(*words, "--ask", "--json", "--reader", "network")

    return run


@pytest.mark.parametrize("typed", [f"{NUMBER}\n", f"what\n {NUMBER}\r\n", f"u\n{NUMBER}", f"1\nu\n{NUMBER}\n"])
def test_it_shows_the_cell_and_goes_on_with_the_answer(asking, typed):
    done = asking(typed, "solve", "covered.png")
    (record,) = done.records
    assert (done.code, record["solution"], Image.open(record["output"]).format) == (0, list(GAME.solution), "PNG")
    assert f"What is in r{ROW + 1}c{COL + 1}?" in done.err and done.err.count("%") + done.err.count("@") > 50
    assert ("may be a slip" in done.err, "is no answer" in done.err) == (typed[:2] == "1\n", "what" in typed)


@pytest.mark.parametrize("typed", ["", "\n"])
def test_with_no_answer_the_result_stays_uncertain(asking, typed):
    (record,) = asking(typed, "check", "covered.png").records
    assert (record["status"], "--set" in record["command"]) == ("uncertain", True)


@pytest.mark.parametrize(("typed", "status"), [("y\n", "read"), ("n\n", "uncertain")])
def test_it_asks_whether_the_grid_is_whole(asking, typed, status):
    assert asking(typed, "convert", "cut.png", "--to", "range").records[0]["status"] == status


def test_standard_input_cannot_be_both_the_puzzle_and_the_answers(asking):
    done = asking("4 . .\n. . 2\n", "solve", "-")
    assert done.code == 2 and "--ask" in done.err
