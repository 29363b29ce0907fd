import pytest

import kuromasu
from kuromasu.options import Options
from kuromasu.pipeline.typed import examine_text
from kuromasu.source import from_text

CLUES = ["2 . .", ". . 2", ". 4 ."]
TRAILING_COMMA = "4,,,\n,,2,\n"
BOTH = "3,,,\n"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("2,,,\n,,2,\n,4,,\n", "(1 on the right)"),
        (";;;\n;2;;\n;;;2\n;;4;\n", "(1 at the top, 1 on the left)"),
        ("Sunday,,\n,,\n2,,\n,,2\n,4,\n", "Line 1 was taken for a title"),
    ],
)
def test_spare_separators_are_left_out_and_that_is_said(text, said):
    result = kuromasu.solve(text)
    assert (result.status, result.clues, result.solution) == ("solved", CLUES, ["..#", "#..", "..#"])
    assert said in result.message
    assert kuromasu.hint(text).clues == CLUES


def test_where_both_are_solved_the_text_stands_and_size_chooses():
    result = kuromasu.solve(BOTH)
    assert (result.status, result.clues) == ("solved", ["3 . . ."])
    assert "--size 1x3" in result.message
    assert kuromasu.solve(BOTH, size=(1, 3)).clues == ["3 . ."]


def test_where_two_trimmings_are_solved_the_lesser_is_taken_and_the_other_named():
    result = kuromasu.solve(";;;\n;4;;\n;;;2\n")
    assert result.clues == [". . .", "4 . .", ". . 2"] and "--size 2x4 chooses" in result.message


def test_size_keeps_the_text_as_typed():
    result = kuromasu.solve(TRAILING_COMMA, size=(2, 4))
    assert result.clues == ["4 . . .", ". . 2 ."] and result.status != "solved"


def test_size_never_cuts_off_a_clue():
    with pytest.raises(kuromasu.UsageError, match="cannot make it 2 x 2"):
        kuromasu.solve(TRAILING_COMMA, size=(2, 2))


def test_size_that_could_leave_out_either_side_is_refused():
    with pytest.raises(kuromasu.UsageError, match="do not settle"):
        kuromasu.solve(",,\n,2,\n", size=(1, 2))


def test_dots_are_always_cells():
    assert kuromasu.solve("4 . . .\n. . 2 .").clues == ["4 . . .", ". . 2 ."]


def test_read_keeps_the_text_and_names_the_better_size():
    [page] = examine_text(from_text("a", TRAILING_COMMA), "read", Options())
    assert page.results[0].clues == ["4 . . .", ". . 2 ."]
    assert [(note.key, note.values) for note in page.notes] == [("typed.spare", {"rows": 2, "cols": 3})]


def test_convert_gives_the_puzzle_that_solve_solves(command, here):
    (here / "a.csv").write_text(TRAILING_COMMA)
    done = command("convert", "a.csv", "--to", "range")
    assert (done.code, done.out) == (0, "3x2:4d2\n") and "--size 2x4 keeps them" in done.err
    assert command("convert", "a.csv", "--to", "range", "--size", "2x4").out.startswith("4x2:")


def test_a_list_of_rows_has_no_labels():
    assert kuromasu.read([[1, 2, 3], [0, 0, 4]]).clues == ["1 2 3", ". . 4"]


def test_an_svg_is_refused_by_name():
    with pytest.raises(kuromasu.InputError, match="SVG"):
        kuromasu.solve(b"<svg>\n4 . .\n. . 2\n</svg>")
