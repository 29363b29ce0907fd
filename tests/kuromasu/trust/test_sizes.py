"""An outer row may be an app's buttons. The user is then offered each plausible size, and no size is guessed."""

from dataclasses import replace

import numpy as np
import pytest

import kuromasu
from kuromasu.trust.questions import question_for
from kuromasu.trust.reconcile import settle
from solver import Puzzle, solve
from tests.support import games
from tests.support.apps import Look, draw
from tests.support.evidence import ink, sure
from vision.evidence import Ending, Side, Style

BORDERS = (Side(Ending.BORDER, 1.0, 1.0),) * 4


def count(clues):
    return solve(Puzzle.from_rows([row.split() for row in clues]), explain=False).count


def with_tinted_last_row(clues):
    def tinted(place, cell):
        return replace(cell, ground=(-0.3, 0.2, 0.0)) if place[0] == len(clues) - 1 else cell

    return replace(sure(clues).mapped(tinted), sides=BORDERS)


@pytest.mark.parametrize("solvable_without", [True, False])
def test_a_row_of_another_colour_is_asked_about_only_if_the_rest_has_one_solution_too(solvable_without):
    made = (games.made(seed).clues for seed in range(500))
    clues = next(clues for clues in made if (count(clues[:-1]) == 1) == solvable_without)
    rows, cols = len(clues), len(clues[0].split())
    verdict = settle(with_tinted_last_row(clues))
    if solvable_without:
        assert (verdict.status, question_for(verdict, 1).sizes) == ("uncertain", ((rows - 1, cols), (rows, cols)))
    else:
        assert verdict.status == "solved"
    assert settle(with_tinted_last_row(clues).whole()).status == "solved"


@pytest.mark.parametrize("side", range(4))
def test_a_full_line_of_numbers_on_any_side_is_never_a_reason_for_no_solution(side, label):
    grid = np.array([row.split() for row in label("range-dark.png")["clues"]])
    turned = np.rot90(grid, side)
    longer = np.rot90(np.vstack([np.full(turned.shape[1], "2"), turned]), -side)
    verdict = settle(replace(sure([" ".join(row) for row in longer]), sides=BORDERS))
    assert (verdict.status, verdict.sizes) == ("uncertain", (grid.shape, longer.shape))


def test_a_row_of_words_and_icons_that_pass_for_marks_is_asked_about(label):
    clues = label("range-dark.png")["clues"]
    icons = dict.fromkeys([(10, 0), (10, 1), (10, 5)], ink(Style.DOT, unshaded=1.0))
    verdict = settle(replace(sure([*clues, ". . * * * ."], icons), sides=BORDERS))
    assert (verdict.status, verdict.sizes) == ("uncertain", ((10, 6), (11, 6)))


@pytest.mark.parametrize("above", [True, False])
def test_either_size_can_be_chosen_and_the_answer_is_drawn_in_its_place(above, label):
    puzzle, keys = label("range-dark.png"), ["2 9 2 7 3 3"]
    picture = draw(keys + puzzle["clues"] if above else puzzle["clues"] + keys, Look(cell=40, margin=1.5))
    asked = kuromasu.solve(picture)
    assert (asked.status, sorted(asked.question["sizes"])) == ("uncertain", [[10, 6], [11, 6]])
    for result in (asked.answer((10, 6)), kuromasu.solve(picture, size="10x6")):
        assert (result.status, result.solution) == ("solved", puzzle["solution"])
        assert np.allclose(result.corners[0], [60, 60 + 40 * above], atol=2)
    assert asked.answer("11x6").status == "no-solution"
    with pytest.raises(kuromasu.KuromasuError, match="another reading"):
        asked.answer("9x6")
