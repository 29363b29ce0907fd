import shlex
from io import BytesIO, TextIOWrapper

import pytest

import kuromasu
from kuromasu.options import Options
from kuromasu.pipeline.examine import examine
from kuromasu.source import from_text
from kuromasu.trust.typed import as_typed
from solver.formats import Typed

CLUES, SOLUTION = ["3 . . 4", ". . 7 .", "6 . . .", ". . 5 ."], [".#..", "....", "....", "#..#"]
TRAILING_COMMA = "4,,,\n,,2,\n"
BOTH = "3,,,\n"
# It has one solution without its last row, and also with one clue changed.
MISTYPED = ["5 . . .", ". . 3 .", ". 2 . 2", ". . . ."]


def as_csv(clues):
    return "\n".join(row.replace(" ", ",").replace(".", "") for row in clues)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (as_csv(f"{row} ." for row in CLUES), "(1 on the right)"),
        (";;;;\n" + as_csv(f". {row}" for row in CLUES).replace(",", ";"), "(1 at the top, 1 on the left)"),
        ("Sunday,,,\n,,,\n" + as_csv(CLUES), "Line 1 was taken for a title"),
    ],
)
def test_spare_separators_are_left_out_and_that_is_said(text, said):
    result = kuromasu.solve(text)
    assert (result.status, result.clues, result.solution) == ("solved", CLUES, SOLUTION)
    assert said in result.message
    assert kuromasu.hint(text).clues == CLUES


def test_where_two_sizes_are_solved_it_asks():
    result = kuromasu.solve(BOTH)
    assert (result.status, result.solution) == ("uncertain", None)
    assert result.question == {"size": [1, 4], "sizes": [[1, 4], [1, 3]]}
    assert [result.answer(size).clues for size in result.question["sizes"]] == [["3 . . ."], ["3 . ."]]


@pytest.mark.parametrize("ask", [kuromasu.solve, kuromasu.check, kuromasu.hint])
def test_a_mistyped_clue_is_not_hidden_by_leaving_out_a_row(ask):
    result = ask(as_csv(MISTYPED))
    assert result.status == "uncertain" and not (result.solution or result.steps or result.settled)
    assert result.question == {"size": [3, 4], "sizes": [[3, 4], [4, 4]]} and "3 x 4 or 4 x 4?" in result.message
    assert (result.answer("4x4").status, result.answer([4, 4]).clues) == ("no-solution", MISTYPED)
    assert result.answer((3, 4)).ok


def test_the_command_for_a_size_has_a_blank(command, here):
    (here / "a.csv").write_text(as_csv(MISTYPED))
    for verb in (["solve"], ["convert", "--to", "range"]):
        (record,) = command(*verb, "a.csv", "--json").records
        assert record["command"].endswith("--size N") and "converted" not in record
        words = shlex.split(record["command"])[1:]
        assert command(*words).code == 2 and command(*words[:-1], "3x4").code == 0


def test_a_size_is_asked_at_the_terminal(command, here, monkeypatch):
    (here / "a.csv").write_text(as_csv(MISTYPED))
    monkeypatch.setattr("sys.stdin", TextIOWrapper(BytesIO(b"y\n4 x 4\n")))
    done = command("solve", "a.csv", "--ask", "--json")
    assert done.records[0]["status"] == "no-solution" and "'y' is not a size" in done.err


def test_symmetric_clues_tell_a_spare_column_without_a_question(label):
    clues = label("range-dark.png")["clues"]
    result = kuromasu.solve(as_csv([f"{row} ." for row in clues]))
    assert (result.status, result.clues) == ("solved", clues)


def test_dots_in_the_empty_cells_say_where_the_grid_ends():
    result = kuromasu.solve(",,,,,\n" + "".join(f",{row.replace(' ', ',')},\n" for row in MISTYPED))
    assert (result.status, result.clues) == ("no-solution", MISTYPED)


def test_a_line_with_no_separators_is_no_row():
    assert kuromasu.solve(f"\n{as_csv(MISTYPED[:3])}\n\n").solution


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
    [page] = examine(from_text("a", TRAILING_COMMA), "read", Options())
    assert page.results[0].clues == ["4 . . .", ". . 2 ."]
    assert [(note.key, note.values) for note in page.notes] == [("typed.spare", {"rows": 2, "cols": 3})]


def test_convert_gives_the_puzzle_that_solve_solves(command, here):
    (here / "a.csv").write_text(as_csv(f"{row} ." for row in CLUES))
    done = command("convert", "a.csv", "--to", "range")
    assert (done.code, done.out) == (
        0,
        kuromasu.read(CLUES).convert("range") + "\n",
    ) and "--size 4x5 keeps them" in done.err
    assert command("convert", "a.csv", "--to", "range", "--size", "4x5").out.startswith("5x4:")


def test_a_list_of_rows_has_no_labels():
    assert kuromasu.read([[1, 2, 3], [0, 0, 4]]).clues == ["1 2 3", ". . 4"]


def test_an_svg_is_refused_by_name():
    with pytest.raises(kuromasu.InputError, match="SVG"):
        kuromasu.solve(b"<svg>\n4 . .\n. . 2\n</svg>")


def test_a_move_on_a_filled_cell_does_not_say_what_the_fill_means():
    typed = Typed((("4", ".", "."), (".", ".", "2")), ("...", "..."), unsure_fills=(((0, 1), (1, 1)),))
    assert as_typed(typed, clues={}, marks={(0, 1): "o"}).marks == (".o.", ".o.")
    played = as_typed(typed, clues={}, marks={(0, 1): "o"}, moves={(0, 1)})
    assert played.marks == (".o.", "...") and [doubt.cell for doubt in played.doubts] == [(1, 1)]
