"""Pens and pencils, on simulated pages that are in no training lot."""

from collections import Counter
from functools import cache
from random import Random

import numpy as np
import pytest

import kuromasu
from tests.support import games
from vision.training.pages import numbers
from vision.training.pages.canvas import paint
from vision.training.pages.scene import shoot

PLAIN_PRINT = {"ruling": "lines", "line": (60, 60, 60), "text": 0.5, "circle": 0, "cell": 56}


@cache
def outcomes(medium, progress, **style):
    tally = Counter()
    for seed in range(10):
        game = games.made(seed)
        scene = shoot(games.draft(game, Random(f"{style} {seed}"), medium, progress, **style), True, 0.2)
        result = kuromasu.check(scene.pixels)
        tally["grids"] += result.clues is not None
        solved = result.verdict and result.verdict.status == "solved"
        tally["wrong" if result.status == "mistakes" or (solved and result.clues != game.clues) else bool(solved)] += 1
    return tally


HABITS = [
    {"black": "hatch", "white": "ring", "done": "ring"},
    {"black": "coil", "white": "sight", "done": "tick"},
    {"black": "crosshatch", "white": "dash", "done": "strike"},
]


@pytest.mark.parametrize("habits", HABITS, ids=str)
def test_the_player_of_an_untidy_game_is_not_blamed(habits):
    tally = outcomes("print", 0.8, **PLAIN_PRINT, **habits)
    assert not tally["wrong"] and tally["grids"] >= 9 and tally[True] >= 1


LIMIT = pytest.mark.xfail(
    strict=True, reason="7 of 10: two have a clue that is barely legible, and one touches another grid"
)


@pytest.mark.parametrize("habits", [*HABITS[:2], pytest.param(HABITS[2], marks=LIMIT)], ids=str)
def test_an_untidy_game_is_read(habits):
    assert outcomes("print", 0.8, **PLAIN_PRINT, **habits)[True] >= 8


def test_where_all_numbers_are_written_they_are_the_clues():
    tally = outcomes("drawn", 0, cell=56)
    assert tally[True] >= 6 and not tally["wrong"]


def test_read_gives_written_numbers_and_solve_takes_the_printed():
    game = games.made(2)
    draft = games.draft(game, Random(1), "print", **PLAIN_PRINT, pen=(30, 40, 150), pen_width=0.045)
    places = [place for place, truth in draft.cells.items() if not truth.text][3:10:3]
    writer = numbers.ClueWriter(draft)
    for place in places:
        writer.write(place, "3")
    paint(draft.pixels, draft.pen, draft.design.pen)
    seen, solved = kuromasu.read(draft.pixels), kuromasu.solve(draft.pixels)
    assert [np.array([row.split() for row in seen.clues])[place] for place in places] == ["3"] * 3
    assert (solved.clues, solved.solution) == (game.clues, list(game.solution))
    assert "printed numbers are taken as the clues" in solved.message
