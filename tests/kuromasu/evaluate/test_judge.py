import json
from dataclasses import replace

import pytest

import kuromasu
from kuromasu.evaluate.claims import Claim
from kuromasu.evaluate.judge import judge
from kuromasu.evaluate.labels import label_beside
from kuromasu.result import Result

CLUES = ["4 . .", ". . 2"]
TRUE = {"clues": CLUES, "count": 1, "solution": ["...", ".#."]}
NO_GRID = Result(input="p", status="no-grid", message="")


def doubting(*cells, cut_off=()):
    doubts = [{"row": row + 1, "col": col + 1, "candidates": ["?", "."]} for row, col in cells]
    return solved(status="uncertain", cut_off=list(cut_off), doubts=doubts)


def solved(rows=CLUES, **changes):
    return replace(kuromasu.solve(rows), **changes)


@pytest.mark.parametrize(
    ("label", "results", "grades"),
    [
        ({"puzzles": [TRUE]}, [solved()], ["right"]),
        ({"puzzles": [TRUE | {"count": "1"}]}, [solved()], ["right"]),
        ({"puzzles": [{"clues": CLUES}]}, [solved()], ["right"]),
        ({"puzzles": [TRUE]}, [NO_GRID], ["missed"]),
        ({"puzzles": [TRUE]}, [replace(NO_GRID, status="error")], ["missed"]),
        ({"puzzles": [TRUE]}, [solved(["4 . .", ". . 4"])], ["wrong"]),
        ({"puzzles": [TRUE]}, [solved(["1 . .", ". . 2"])], ["misread"]),
        ({"puzzles": [TRUE]}, [solved(["1 . .", ". . 2"], status="uncertain")], ["missed"]),
        ({"puzzles": [TRUE]}, [solved(["3 .", ". 3"])], ["wrong"]),
        ({"puzzles": [TRUE]}, [solved(solution=["..#", "..."])], ["wrong"]),
        ({"puzzles": [TRUE]}, [solved(status="timeout")], ["missed"]),
        ({"puzzles": [TRUE | {"marks": [".o.", "..."]}]}, [solved()], ["missed"]),
        ({"puzzles": [TRUE | {"marks": [".#.", "..."]}]}, [solved()], ["wrong"]),
        ({"puzzles": [TRUE | {"marks": ["...", "..."]}]}, [solved(["4 . .", ". o 2"])], ["wrong"]),
        ({"puzzles": [TRUE | {"marks": ["...", "..."]}]}, [solved(["4 . .", ". # 2"])], ["wrong"]),
        ({"puzzles": [TRUE]}, [solved(), solved(["9 .", ". ."])], ["right", "missed"]),
        ({"puzzles": [TRUE], "other_grids": True}, [solved(), solved(["9 .", ". ."])], ["right"]),
        ({"puzzles": [], "statuses": ["no-grid"]}, [NO_GRID], ["right"]),
        ({"puzzles": [], "statuses": ["uncertain"]}, [NO_GRID], ["missed"]),
        ({"puzzles": [], "statuses": ["uncertain"]}, [solved()], ["wrong"]),
        ({"puzzles": [{"clues": ["* . .", ". * 2"]}]}, [kuromasu.read(CLUES)], ["right"]),
        ({"puzzles": [{"clues": ["* . .", ". . 3"]}]}, [kuromasu.read(CLUES)], ["misread"]),
        ({"puzzles": [{"clues": CLUES}]}, [solved(status="read", cut_off=["top"])], ["right"]),
        (
            {"puzzles": [{"clues": CLUES, "whole": True}]},
            [solved(status="read", cut_off=["top"])],
            ["missed"],
        ),
        ({"puzzles": [TRUE | {"hidden": [[1, 1]]}]}, [solved()], ["right"]),
        ({"puzzles": [TRUE | {"hidden": [[1, 1]]}]}, [doubting((0, 0))], ["right"]),
        ({"puzzles": [TRUE | {"hidden": [[1, 1]]}]}, [doubting((1, 2))], ["missed"]),
        ({"puzzles": [TRUE | {"hidden": [[1, 1]]}]}, [solved(["1 . .", ". . 2"])], ["misread"]),
        ({"puzzles": [TRUE | {"hidden": [[2, 3]]}]}, [solved(["4 . .", ". . 4"])], ["wrong"]),
        ({"puzzles": [TRUE | {"hidden": []}]}, [doubting(cut_off=["top"])], ["right"]),
        ({"puzzles": [TRUE | {"hidden": []}]}, [doubting((0, 0))], ["missed"]),
        ({"puzzles": [TRUE], "draft": True}, [solved()], ["missed"]),
        ({"puzzles": [], "source": "p.png, as kuromasu read it"}, [NO_GRID], ["missed"]),
    ],
)
def test_each_kind_of_miss_has_its_grade(tmp_path, label, results, grades):
    (tmp_path / "p.json").write_text(json.dumps(label))
    found = judge(label_beside(tmp_path / "p.png"), list(map(Claim.of, results)))
    assert [finding.grade for finding in found] == grades


@pytest.mark.parametrize(
    ("marks", "read", "grade"),
    [
        (None, CLUES, "right"),
        (None, ["4 o .", ". . 2"], "right"),  # The stray mark changes no verdict.
        (None, ["4 # .", ". . 2"], "wrong"),  # A cursor is blamed on the player.
        (None, ["4 . .", ". # 2"], "wrong"),  # An untouched game is called complete.
        ([".#.", "..."], ["4 # .", ". . 2"], "right"),
        ([".#.", "..."], CLUES, "wrong"),
        ([".#.", "..."], ["4 . #", ". . 2"], "wrong"),  # It names another cell.
        (["...", ".#."], CLUES, "missed"),  # A finished game is only "on track".
        (None, ["3 .", ". 3"], "wrong"),
    ],
)
def test_a_check_is_graded_by_what_the_player_is_told(tmp_path, marks, read, grade):
    (tmp_path / "p.json").write_text(json.dumps({"puzzles": [TRUE | {"marks": marks}]}))
    claim = Claim.of(kuromasu.check(read, show=True))
    assert [finding.grade for finding in judge(label_beside(tmp_path / "p.png"), [claim], check=True)] == [grade]


@pytest.mark.parametrize(
    ("clues", "status", "solution"), [(CLUES, "solved", TRUE["solution"]), (["9 ."], "no-solution", None)]
)
def test_a_label_may_leave_its_solution_to_be_worked_out(tmp_path, clues, status, solution):
    (tmp_path / "p.json").write_text(json.dumps({"puzzles": [{"clues": clues, "solution": "auto"}]}))
    (truth,) = label_beside(tmp_path / "p.png").puzzles
    assert (truth.status, truth.solution) == (status, solution)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_label_may_be_saved_by_any_editor(tmp_path, encoding):
    (tmp_path / "p.json").write_text(json.dumps({"puzzles": [TRUE]}, indent=1), encoding, newline="\r\n")
    assert label_beside(tmp_path / "p.png").puzzles[0].clues == (("4", ".", "."), (".", ".", "2"))


@pytest.mark.parametrize(
    "label",
    [
        "",
        "[]",
        "{}",
        '{"puzzles": [{"clues": []}]}',
        '{"puzzles": [{"clues": [1]}]}',
        '{"puzzles": [{"clues": ["1 .", "."]}]}',
        '{"puzzles": [{"clues": ["1 ."], "marks": ["..."]}]}',
        '{"puzzles": [{"clues": ["1 ."], "marks": [".x"]}]}',
        '{"puzzles": [{"clues": ["1 ."], "corners": [1, 2]}]}',
        '{"puzzles": [{"clues": ["1 ."], "count": 1}]}',
    ],
)
def test_a_malformed_label_is_refused_by_name(tmp_path, label):
    (tmp_path / "p.json").write_text(label)
    with pytest.raises(kuromasu.InputError, match=r"p\.json is not a label"):
        label_beside(tmp_path / "p.png")


@pytest.mark.parametrize(("label", "cause"), [("{\n,", "riga 2"), ("{}", "manca 'puzzles'"), ("[]", "un oggetto")])
def test_what_is_wrong_with_a_label_is_said_in_italian(tmp_path, label, cause):
    (tmp_path / "p.json").write_text(label)
    with pytest.raises(kuromasu.InputError) as raised:
        label_beside(tmp_path / "p.png")
    assert cause in raised.value.message("it")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"clues": ["4 . .", ". x 2"]}, "line 8, 'clues': 'x' is none of"),
        ({"clues": ["4 . .", ". 2"]}, "line 8, 'clues': the row's length is 2, not 3"),
        ({"count": "one"}, "line 10, 'count': a number"),
        ({"solution": ["..."]}, "line 11, 'solution': the list's length is 1, not 2"),
        ({"hidden": [[3, 1]]}, "line 17, 'hidden': a whole number from 1 to 2"),
        ({"whole": "no"}, "line 15, 'whole': true or false"),
    ],
)
def test_a_bad_label_is_refused_with_its_key_and_line(tmp_path, change, cause):
    (tmp_path / "p.json").write_text("\n" + json.dumps({"source": '"clues": [', "puzzles": [TRUE | change]}, indent=1))
    with pytest.raises(kuromasu.InputError, match=cause):
        label_beside(tmp_path / "p.png")


@pytest.mark.parametrize(("clues", "command"), [(CLUES, "solve"), (["5 3 .", "6 . 1"], "read"), (["4 * ."], "read")])
def test_numbers_that_are_no_kuromasu_are_only_read(tmp_path, clues, command):
    (tmp_path / "p.json").write_text(json.dumps({"puzzles": [{"clues": clues}]}))
    assert label_beside(tmp_path / "p.png").command == command
