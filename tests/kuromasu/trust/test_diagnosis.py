"""The fixes of a puzzle with no solution, and the open cells of one with several."""

import pytest

import kuromasu
from kuromasu.options import Options, checked
from kuromasu.pipeline.board import Board
from kuromasu.trust import diagnosis
from tests.support.evidence import cell, sure

MISPRINT = [". . . . .", ". 4 . 3 .", ". . . . .", "7 . . . 8"]  # The 7 should be a 5.
SEVERAL = [". . . . .", ". . . 3 .", ". . . . .", "5 . . . 8"]


def changes(result):
    return [(f"r{fix['row']}c{fix['col']}", number) for fix in result.fixes for number in fix["candidates"]]


@pytest.mark.parametrize("ask", [kuromasu.solve, kuromasu.check, kuromasu.hint])
def test_the_fixes_are_all_the_changes_that_solve_it_and_none_is_applied(ask):
    result = ask(MISPRINT)
    tried = [(name, str(number)) for name in ("r2c2", "r2c4", "r4c1", "r4c5") for number in range(1, 9)]
    assert sorted(changes(result)) == [one for one in tried if kuromasu.solve(MISPRINT, clues=dict([one])).ok]
    assert ("r4c1", "5") in changes(result) and "the 7 at r4c1 to 6 or 8 or 5" in result.message
    assert (result.status, result.clues, result.solution, result.incomplete) == ("no-solution", MISPRINT, None, None)


def test_a_readers_second_guess_comes_first():
    plain = changes(Board(sure(MISPRINT), Options()).run("solve"))
    name, number = plain[-1]
    row, col = int(name[1]) - 1, int(name[3]) - 1
    faint = {(row, col): cell({MISPRINT[row].split()[col]: 0.9985, number: 0.0015})}
    result = Board(sure(MISPRINT, faint), Options()).run("solve")
    assert len(plain) > 1 and changes(result)[0] == plain[-1] and f"--set {name}=" in result.message


def test_a_clue_that_the_user_gave_is_suspected_first():
    right = [*MISPRINT[:3], "5 . . . 8"]
    assert changes(Board(sure(right), checked({"clues": ["r2c4=8"]})).run("solve"))[0] == ("r2c4", "3")


def test_a_misprint_in_a_picture_is_named_and_drawn(samples):
    result = kuromasu.solve(samples / "misprint.png", reader="network")
    assert result.record()["fixes"] == [{"row": 10, "col": 3, "candidates": ["4"]}]
    assert result.drawing.overlay.fixes == {(9, 2): ("4",)} and "[9]" in str(result)


def test_two_wrong_clues_have_no_fix_and_the_message_says_so():
    result = kuromasu.solve("9 . .\n. . 9")
    assert "fixes" not in result.record() and "No other number in any one clue" in result.message


def test_the_open_cells_are_shaded_in_place_of_one_solution_s_choice():
    result = kuromasu.solve(SEVERAL)
    free = [(r, c) for r in range(1, 5) for c in range(1, 6) if SEVERAL[r - 1].split()[c - 1] == "."]
    either = [list(at) for at in free if all(kuromasu.check(SEVERAL, marks={at: mark}).ok for mark in "#o")]
    overlay = result.drawing.overlay
    assert result.open == either == [[r + 1, c + 1] for r, c in overlay.open] and 2 < len(either) < len(free)
    assert not set(overlay.black) & set(overlay.open) and kuromasu.check(SEVERAL).open == []


@pytest.mark.parametrize(("grid", "search"), [(MISPRINT, "one_clue_fixes"), (SEVERAL, "open_cells")])
def test_what_was_found_in_time_is_kept_and_called_incomplete(monkeypatch, grid, search):
    whole = getattr(diagnosis, search)

    def cut_short(puzzle, seconds):
        assert seconds < 5
        yield next(whole(puzzle, seconds))
        yield from whole(puzzle, 0)

    monkeypatch.setattr(diagnosis, search, cut_short)
    result = kuromasu.solve(grid, timeout=5)
    assert result.record()["incomplete"] is True and (result.fixes or result.open) and "Time ran out" in result.message
