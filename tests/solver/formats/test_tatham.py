import os
import shutil
import subprocess

import pytest
from hypothesis import given, settings

from solver import Puzzle, solve
from solver.formats import parse, write
from tests.solver.formats.examples import grids, refused, typed

RANGE = shutil.which("sgt-range", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))
needs_range = pytest.mark.skipif(not RANGE, reason="needs Range: apt install sgt-puzzles")
MOVES = [("MOVE", "W,0,1"), ("MOVE", "B,1,1W,1,0"), ("MOVE", "E,0,1"), ("RESTART", "4d2"), ("MOVE", "B,0,2")]


def saved(moves, position, game="Range"):
    head = [("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"), ("VERSION", 1), ("GAME", game)]
    state = [("CPARAMS", "3x2"), ("DESC", "4d2"), ("NSTATES", len(moves) + 1), ("STATEPOS", position)]
    return "".join(f"{key:8}:{len(str(value))}:{value}\n" for key, value in head + state + moves)


@pytest.mark.parametrize(
    ("position", "marks"),
    [(1, "... ..."), (2, ".o. ..."), (3, ".o. o#."), (4, "... o#."), (5, "... ..."), (6, "..# ...")],
)
def test_moves_are_played_up_to_the_undo_position(position, marks):
    assert parse(saved(MOVES, position)) == typed("4 . .", ". . 2", marks=tuple(marks.split()))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (saved([], 1, game="Solo"), "'Solo', not Kuromasu"),
        (saved(MOVES, 9), "cut short"),
        (saved(MOVES, 6)[:-3], "cut short or damaged at line 12"),
        (saved([("MOVE", "B,2,0")], 2), "impossible move"),
        (saved([("MOVE", "X,0,1")], 2), "impossible move"),
    ],
    ids=range(5),
)
def test_a_bad_saved_game_is_refused(text, cause):
    with refused(cause):
        parse(text)


@pytest.mark.parametrize(
    ("grid", "cause"),
    [(typed("2 ?"), "r1c2 is one"), (typed("3 ."), "no clue over 2"), (typed(*[". " * 65] * 64), "over 128")],
)
def test_what_range_cannot_hold_is_refused(grid, cause):
    with refused(cause):
        write(grid, "range")


def run_range(*arguments, folder=None):
    command = [RANGE, "--generate", "1", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=60, check=True).stdout.strip()


@needs_range
@settings(max_examples=25)
@given(grids(for_range=True))
def test_range_accepts_our_ids(grid):
    game_id = write(grid, "range")
    assert run_range(game_id) == game_id


@needs_range
def test_range_accepts_the_largest_grid_that_we_write_and_refuses_a_bad_id():
    game_id = write(typed(*["127 " * 64] * 64), "range")
    assert run_range(game_id) == game_id
    with pytest.raises(subprocess.CalledProcessError):
        run_range("3x2:4e2")


@needs_range
@pytest.mark.parametrize("seed", ["9x6#1", "5x12#2", "13x9#3"])
def test_we_write_ranges_own_puzzles_as_it_does_and_solve_them_alike(seed, tmp_path):
    run_range("--save", "game", "--with-solutions", seed, folder=tmp_path)
    text = (tmp_path / "game0").read_text()
    game = parse(text)
    size, cells = write(game, "range").split(":")
    assert (size, f":{cells}\n" in text) == (seed.split("#")[0], True)
    assert solve(Puzzle.from_rows(game.clues)).solution == tuple(row.replace("o", ".") for row in game.marks)
