import io
import sys
from dataclasses import replace

import pytest
from PIL import Image, ImageDraw

import kuromasu
from kuromasu.trust import reconcile
from kuromasu.trust.verdict import Doubt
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
    assert f"What is in r{ROW + 1}c{COL + 1}?" in done.err and sum(map(done.err.count, "@%#")) > 50
    assert ("may be a slip" in done.err, "is no answer" in done.err) == (typed[:2] == "1\n", "what" in typed)


@pytest.mark.parametrize("typed", ["", "\n"])
def test_with_no_answer_the_result_stays_uncertain(asking, typed):
    (record,) = asking(typed, "check", "covered.png").records
    assert (record["status"], "--set" in record["command"]) == ("uncertain", True)


@pytest.mark.parametrize(("typed", "status"), [("y\n", "read"), ("n\n", "uncertain")])
def test_it_asks_whether_the_grid_is_whole(asking, typed, status):
    assert asking(typed, "convert", "cut.png", "--to", "range").records[0]["status"] == status


@pytest.mark.parametrize("answered", [True, False])
def test_convert_asks_about_a_doubtful_clue_in_a_puzzle_with_no_solution(asking, samples, monkeypatch, answered):
    seen, settle = kuromasu.solve(samples / "misprint.png", reader="network"), reconcile.settle
    row, col = next((r, c) for r, c in seen.verdict.puzzle.clues if (r, c) not in seen.verdict.outcome.clash)
    read = seen.verdict.clues[row][col]
    other = str(int(read) + 1)

    def doubting(evidence, *, clues, **given):
        doubts = () if (row, col) in clues else (Doubt((row, col), (read, other)),)
        return replace(settle(evidence, clues=clues, **given), doubts=doubts)

    monkeypatch.setattr(reconcile, "settle", doubting)
    done = asking(f"{other}\n" * answered, "convert", samples / "misprint.png", "--to", "text")
    (record,) = done.records
    assert seen.status == "no-solution" and f"r{row + 1}c{col + 1}" in done.err and f"{read} or {other}" in done.err
    if answered:
        assert (done.code, record["converted"].splitlines()[row].split()[col]) == (0, other)
    else:
        assert (done.code, record["status"], "converted" in record) == (1, "uncertain", False)


def test_standard_input_cannot_be_both_the_puzzle_and_the_answers(asking):
    done = asking("4 . .\n. . 2\n", "solve", "-")
    assert done.code == 2 and "--ask" in done.err
