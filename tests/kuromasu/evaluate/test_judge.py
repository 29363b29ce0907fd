import json
from dataclasses import replace

import pytest

import kuromasu
from kuromasu.evaluate.judge import judge
from kuromasu.evaluate.labels import label_beside
from kuromasu.result import Result
from kuromasu.trust.verdict import Doubt

CLUES = ["4 . .", ". . 2"]
TRUE = {"clues": CLUES, "count": 1, "solution": ["...", ".#."]}
NO_GRID = Result(input="p", status="no-grid", message="")


def doubting(*cells, cut_off=()):
    result = solved(status="uncertain", cut_off=list(cut_off))
    return replace(result, verdict=replace(result.verdict, doubts=tuple(Doubt(cell, ("?", ".")) for cell in cells)))


def solved(rows=CLUES, **changes):
    return replace(kuromasu.solve(rows), **changes)


@pytest.mark.parametrize(
    ("label", "results", "findings"),
    [
        ({"puzzles": [TRUE]}, [solved()], [("right", None)]),
        ({"puzzles": [TRUE | {"count": "1"}]}, [solved()], [("right", None)]),
        ({"puzzles": [{"clues": CLUES}]}, [solved()], [("right", None)]),
        ({"puzzles": [TRUE]}, [NO_GRID], [("missed", "candidates")]),
        ({"puzzles": [TRUE]}, [replace(NO_GRID, status="error")], [("missed", "input")]),
        ({"puzzles": [TRUE]}, [solved(["4 . .", ". . 4"])], [("wrong", "cells")]),
        ({"puzzles": [TRUE]}, [solved(["1 . .", ". . 2"])], [("misread", "cells")]),
        ({"puzzles": [TRUE]}, [solved(["1 . .", ". . 2"], status="uncertain")], [("missed", "cells")]),
        ({"puzzles": [TRUE]}, [solved(["3 .", ". 3"])], [("wrong", "lattice")]),
        ({"puzzles": [TRUE]}, [solved(solution=["..#", "..."])], [("wrong", "result")]),
        ({"puzzles": [TRUE]}, [solved(status="timeout")], [("missed", "result")]),
        ({"puzzles": [TRUE | {"marks": [".o.", "..."]}]}, [solved()], [("missed", "cells")]),
        ({"puzzles": [TRUE | {"marks": [".#.", "..."]}]}, [solved()], [("wrong", "cells")]),
        ({"puzzles": [TRUE | {"marks": ["...", "..."]}]}, [solved(["4 . .", ". o 2"])], [("wrong", "cells")]),
        ({"puzzles": [TRUE | {"marks": ["...", "..."]}]}, [solved(["4 . .", ". # 2"])], [("wrong", "cells")]),
        ({"puzzles": [TRUE]}, [solved(), solved(["9 .", ". ."])], [("right", None), ("missed", "candidates")]),
        ({"puzzles": [TRUE], "other_grids": True}, [solved(), solved(["9 .", ". ."])], [("right", None)]),
        ({"puzzles": [], "statuses": ["no-grid"]}, [NO_GRID], [("right", None)]),
        ({"puzzles": [], "statuses": ["uncertain"]}, [NO_GRID], [("missed", "candidates")]),
        ({"puzzles": [], "statuses": ["uncertain"]}, [solved()], [("wrong", "candidates")]),
        ({"puzzles": [{"clues": ["* . .", ". * 2"]}]}, [kuromasu.read(CLUES)], [("right", None)]),
        ({"puzzles": [{"clues": ["* . .", ". . 3"]}]}, [kuromasu.read(CLUES)], [("misread", "cells")]),
        ({"puzzles": [{"clues": CLUES}]}, [solved(status="read", cut_off=["top"])], [("right", None)]),
        (
            {"puzzles": [{"clues": CLUES, "whole": True}]},
            [solved(status="read", cut_off=["top"])],
            [("missed", "lattice")],
        ),
        ({"puzzles": [TRUE | {"hidden": [[1, 1]]}]}, [solved()], [("right", None)]),
        ({"puzzles": [TRUE | {"hidden": [[1, 1]]}]}, [doubting((0, 0))], [("right", None)]),
        ({"puzzles": [TRUE | {"hidden": [[1, 1]]}]}, [doubting((1, 2))], [("missed", "cells")]),
        ({"puzzles": [TRUE | {"hidden": [[1, 1]]}]}, [solved(["1 . .", ". . 2"])], [("misread", "cells")]),
        ({"puzzles": [TRUE | {"hidden": [[2, 3]]}]}, [solved(["4 . .", ". . 4"])], [("wrong", "cells")]),
        ({"puzzles": [TRUE | {"hidden": []}]}, [doubting(cut_off=["top"])], [("right", None)]),
        ({"puzzles": [TRUE | {"hidden": []}]}, [doubting((0, 0))], [("missed", "lattice")]),
        ({"puzzles": [TRUE], "draft": True}, [solved()], [("missed", "input")]),
        ({"puzzles": [], "source": "p.png, as kuromasu read it"}, [NO_GRID], [("missed", "input")]),
    ],
)
def test_each_kind_of_miss_has_its_grade_and_its_stage(tmp_path, label, results, findings):
    (tmp_path / "p.json").write_text(json.dumps(label))
    found = judge(label_beside(tmp_path / "p.png"), results)
    assert [(finding.grade, finding.stage) for finding in found] == findings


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
