import re

import pytest

import kuromasu
from kuromasu.coach.advice import Coach
from kuromasu.messages import LANGUAGES, catalogue, has, word
from tests.solver.grids import varied_puzzles

ONE, SEVERAL = "4 . .\n. . 2", "3 . .\n. . .\n. . ."


def is_one_short_sentence(text):
    return re.fullmatch(r"[A-ZÈ0-9][^.!?]{8,190}\.", text) and "--" not in text


@pytest.mark.parametrize(
    ("ask", "puzzle", "options", "caption"),
    [
        (kuromasu.solve, ONE, {"marks": ["r1c2=#"]}, "Solved: 2 x 3, one solution."),
        (kuromasu.solve, SEVERAL, {}, "This puzzle has several solutions, which differ in the orange cells."),
        (kuromasu.solve, "9 .\n. .", {}, "No solution: the framed clue cannot be met."),
        (kuromasu.solve, SEVERAL, {"timeout": 1e-9}, "Time ran out."),
        (kuromasu.check, ONE, {}, "Nothing is marked yet."),
        (kuromasu.check, ONE, {"marks": ["r1c2=#", "r1c3=#"]}, "2 marks are wrong."),
        (kuromasu.check, ONE, {"marks": ["r2c2=#"]}, "The puzzle is complete."),
        (kuromasu.hint, ONE, {}, "The 4 at r1c1 needs all that it can see, so r1c2, r1c3 and r2c1 are unshaded."),
        (kuromasu.hint, ONE, {"all_steps": True}, "2 steps finish the puzzle."),
        (kuromasu.hint, ONE, {"cell": "r2c2"}, "2 steps show that r2c2 is shaded."),
    ],
)
def test_a_caption_is_one_short_sentence_with_no_advice(ask, puzzle, options, caption):
    assert ask(puzzle, **options).drawing.caption == caption
    assert is_one_short_sentence(ask(puzzle, lang="it", **options).drawing.caption)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_so_is_every_stand_in_and_the_gist_of_every_kind_of_step(lang):
    for key, text in catalogue(lang, "caption").items():
        assert has(key.removeprefix("caption.")) and is_one_short_sentence(text.format(n=3))
    hints = (Coach(p, ["." * p.cols] * p.rows).hint(None) for p in varied_puzzles(25))
    steps = [step for advice in hints for step in advice.steps]
    assert len({step.rule for step in steps}) >= 8
    assert [gist for step in steps if not is_one_short_sentence(gist := word(step.gist, lang))] == []
