"""`hint --cell` and `walkthrough --cell`."""

from pathlib import Path

import pytest
from PIL import Image

import kuromasu

LESSON = ". . . . .\n. 4 . 3 .\n. . . . .\n5 . . . 8\n"


def test_the_last_step_settles_each_cell_as_the_solution_has_it():
    solved, whole, lengths = kuromasu.solve(LESSON), kuromasu.hint(LESSON, all_steps=True).steps, []
    for row, col in zip(*(solved.clues_array() == 0).nonzero(), strict=True):
        result, black = kuromasu.hint(LESSON, cell=(row + 1, col + 1)), solved.solution[row][col] == "#"
        assert result.status == "hint" and [row + 1, col + 1] in result.steps[-1]["black" if black else "white"]
        assert f"that r{row + 1}c{col + 1} is {'shaded' if black else 'unshaded'}." in result.message
        lengths.append(len(result.steps))
    assert min(lengths) == 1 and sum(lengths) / len(lengths) < len(whole) / 2


def test_it_starts_from_the_marks_but_for_the_cell_s_own():
    (step,) = kuromasu.hint(LESSON, cell="r3c2", marks={"r3c1": "#", "r3c2": "o"}).steps
    assert (step["rule"], step["white"], step["because"]) == ("neighbours", [[3, 2]], [[3, 1]])
    assert len(kuromasu.hint(LESSON, cell="r3c2").steps) > 1


def test_a_clue_a_cell_that_can_go_either_way_and_a_wrong_mark_get_no_steps():
    results = [
        kuromasu.hint(LESSON, cell="r2c2"),
        kuromasu.hint("3 . .\n. . .\n. . .", cell="r3c3"),
        kuromasu.hint(LESSON, cell="r3c2", marks={"r1c1": "#"}),
    ]
    assert [(result.status, result.steps) for result in results] == [("hint", []), ("multiple", []), ("mistakes", [])]
    assert "holds a number" in results[0].message


@pytest.mark.parametrize(("cell", "cause"), [("r5c1", "outside"), ("r0c1", "not a cell"), ("c3", "not a cell")])
def test_a_cell_that_is_none_is_refused(cell, cause):
    with pytest.raises(kuromasu.UsageError, match=cause):
        kuromasu.hint(LESSON, cell=cell)


def test_the_walkthrough_draws_just_those_steps(command):
    Path("a.txt").write_text(LESSON)
    (record,) = command("walkthrough", "a.txt", "--cell", " R3C2", "--json").records
    assert record["steps"] == command("hint", "a.txt", "--cell", "r3c2", "--json").records[0]["steps"]
    assert Image.open(record["output"]).n_frames == len(record["steps"]) + 1
    assert command("hint", "a.txt", "--cell", "r3c2", "--all").code == 2
