import pytest

from solver.formats import parse, write
from tests.solver.formats.examples import refused, typed

GRID = typed(". . . .", "4 . 12 .", ". ? . 2")
PLAIN = ". . . .\n4 . 12 .\n. ? . 2\n"
CSV = ",,,\n4,,12,\n,?,,2\n"

WAYS = {
    "dots": PLAIN,
    "dashes": PLAIN.replace(".", "-"),
    "long dashes": PLAIN.replace(".", "–"),
    "double dashes": PLAIN.replace(".", "--"),
    "underscores, aligned": "  _  _  _  _\n  4  _ 12  _\n  _  ?  _  2",
    "zeros": PLAIN.replace(".", "0"),
    "middle dots and no-break spaces": PLAIN.replace(".", "·").replace(" ", "\xa0"),
    "full width": "・　・　・　・\n４　・　１２　・\n・　？　・　２",
    "Notepad": "\ufeff" + PLAIN.replace("\n", "\r\n"),
    "old Mac line ends": PLAIN.replace("\n", "\r"),
    "commas": CSV,
    "semicolons": CSV.replace(",", ";"),
    "tabs": CSV.replace(",", "\t"),
    "quoted": '"","","",""\n"4","","12",""\n"","?","","2"',
    "decimals": ",,,\n4.0,,12.0,\n,?,,2.0",
    "decimal commas": ";;;\n4,0;;12,00;\n;?;;2",
    "a separator after each dot": PLAIN.replace(" ", ", ").replace("\n", ",\n"),
    "indented with a tab": "\t. . . .\n\t4 . 12 .\n\t. ? . 2",
    "tabs and spaces mixed": ". .\t. .\n4 . 12\t.\n. ? . 2",
    "double spaced": PLAIN.replace("\n", "\n\n"),
    "a box": "+--+--+--+--+\n|  |  |  |  |\n+--+--+--+--+\n| 4|  |12|  |\n+--+--+--+--+\n|  | ?|  | 2|\n+--+--+--+--+",
    "box drawing": "┌─┬─┬──┬─┐\n│ │ │  │ │\n├─┼─┼──┼─┤\n│4│ │12│ │\n│ │?│  │2│\n└─┴─┴──┴─┘",
    "a frame": "+----------+\n| . . .  . |\n| 4 . 12 . |\n| . ? .  2 |\n+----------+",
    "Markdown": "| - | - | - | - |\n| --- | --- | --- | --- |\n| 4 | - | 12 | - |\n| - | ? | - | 2 |",
    "a code fence": f"```\n{PLAIN}```",
    "a Python list": "grid = [[0, 0, 0, 0],\n [4, None, 12, 0],\n [0, '?', 0, 2]]",
    "a JSON list of rows": '[". . . .", "4 . 12 .", ". ? . 2"]',
    "a size": "3 4\n" + PLAIN,
    "a size, columns first": "4 3\n" + PLAIN,
    "a size with a cross": "4×3\n" + PLAIN,
    "a size over commas": "3 4\n" + CSV,
    "a title, underlined, and a size": "Kuromasu n. 17, difficile\n-------\n\n3 4\n" + PLAIN,
    "a title of numbers and a word": "Puzzle 17 - 2024 - 3\n" + PLAIN,
    "a short title": "No. 5\n" + PLAIN,
    "a title in Japanese": "黒どこ 3\n" + PLAIN,
    "a comment": "# from page 3 - 4 - 5\n" + PLAIN,
    "an underlined title over commas": "Kuromasu\n--------\n" + CSV,
    "a date": "2024-05-01\n" + PLAIN,
    "a title in a spreadsheet": "sep=,\nKuromasu,17,,\n" + CSV,
    "a footer with a link": PLAIN + "\nFrom https://example.org/puzzles",
    "labelled rows and columns": ",A,B,C,D\n1,,,,\n2,4,,12,\n3,,?,,2",
    "exponents": "0e+00,,,\n4E+00,,1.200000000000000000e+01,\n,?,,2e0",
    "a long text below": PLAIN + "some more text, on 2 or 3 things\n\n" * 3000,
    "a long text around crosses": "Some text\n" * 1500
    + PLAIN.replace(".", "x")
    + "Notes\n2024\n"
    + "More text\n" * 900,
    "a title under a blank row": ",,,\nSunday,,,\n" + CSV,
    "a date in words": "Sunday 5 May 2024\n" + PLAIN,
    "a list of rules": "3 4\nRules\n1. Numbers count cells\n- No touching, ever\n" + PLAIN,
    "crosses": PLAIN.replace(".", "x"),
    "crosses under a size": "3 x 4\n" + PLAIN.replace(".", "X"),
    "stars": PLAIN.replace(".", "*"),
    "a lead-in": "Grid: " + PLAIN,
    "a lead-in over commas": "Grid: " + CSV,
    "a size after a lead-in": "Grid: 3x4\n" + PLAIN,
    "a title of several lines": "Kuromasu\n2024\nby A. N. Other\n\n" + PLAIN + "Good luck\n7\nThe end",
    "comments anywhere": "# Sunday, hard\n#\n# 2024\n" + PLAIN.replace("\n", "\n// so far, 2 - 3\n"),
    "numbered columns": "1 2 3 4\n" + PLAIN,
    "numbered columns from 0": "0,1,2,3\n" + CSV,
    "lettered columns": "A,B,C,D\n" + CSV,
    "numbered rows": "1 . . . .\n2 4 . 12 .\n3 . ? . 2",
    "lettered rows": "a: . . . .\nb: 4 . 12 .\nc: . ? . 2",
    "labels and a footer": "row,c1,c2,c3,c4\nr1,,,,\nr2,4,,12,\nr3,,?,,2\nThe end",
    "what read prints": "Read: 3 x 4.\n" + PLAIN,
    "as pandas saves it": ",0,1,2,3\n0,,,,\n1,4,,12,\n2,,?,,2",
}


@pytest.mark.parametrize("way", WAYS)
def test_every_way_to_type_a_grid_gives_the_same(way):
    assert parse(WAYS[way]) == GRID


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("2 2\n. .\n. 3", ["2 2", ". .", ". 3"]),  # it fits as a row, so it is no size
        ("2\n.\n.", ["2", ".", "."]),
        ("3\n. . .\n. 5 .\n. . .", [". . .", ". 5 .", ". . ."]),
        ("12\n10", ["12", "10"]),
        ("7", ["7"]),
        ("4,,\n,,2\n,,", ["4 . .", ". . 2", ". . ."]),
        ("\t\t\n\t5\t\n\t\t\n", [". . .", ". 5 .", ". . ."]),
        ("4..\n...\n..2", ["4 . .", ". . .", ". . 2"]),
        ("Easy\n2 3\n4--\n---", ["4 . .", ". . ."]),
        ("2,,\n,,NaN\n,4,", ["2 . .", ". . .", ". 4 ."]),
        ("400\n002", ["4 . .", ". . 2"]),
        ("[[4. 0. 0.]\n [0. 0. 2.]]", ["4 . .", ". . 2"]),
        ("04 00\n00 1000", ["4 .", ". 1000"]),
    ],
)
def test_shapes(text, rows):
    assert parse(text) == typed(*rows)


def test_marks_may_be_typed():
    assert parse("4 o .\n. # 2") == typed("4 . .", ". . 2", marks=(".o.", ".#."))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        (" \r\n", "empty"),
        ("\x00\x01\x02\x03\x04\x05\x06", "not text"),
        ("Dear diary,\nnothing today.", "no grid"),
        ("Title\n\n4 . .\n. .\n. . 2", "line 4 has 2 cells and line 3 has 3"),
        (". .\n4 . .\n. . 2", "line 1 has 2 cells"),
        ("4,,\n,\n,,2", "line 2 has 2 cells"),
        ("4\t\t\n\t2\n\t\t3", "line 2 has 2 cells"),
        ("2 3\n4 . .\n. 2", "line 3 has 2 cells"),
        ("5 5\n4 . .\n. . 2", "Line 1, '5 5', is neither"),
        ("3x3\n4 . .\n. . 2", "Line 1, '3x3', is neither"),
        ("4 . l\n. . .\n. . 2", "Line 1 has 'l'"),  # a slip in an outer row must not pass for a title
        (",l,\n4,,\n,,2", "Line 1 has 'l'"),
        ("4 . .\n. . .\n. lO 2", "Line 3 has 'lO'"),
        ("4 . .\n. . .\n..2", "Line 3 has '..2'"),
        ("4 . .\n. . .\n.. 2", "line 3 has 2 cells"),
        (". . . .\n4 . . .\n..2 .", "Line 3 has '..2'"),
        (",#REF!,4\n,,\n,,2", "Line 1 has '#REF!'"),
        ("#N/A,,\n4,,\n,,2", "Line 1 has '#N/A'"),
        ("2,,\nSome words,,\n,,2\n,4,", "Line 2 has 'Some words'"),
        (",oops,\n4,,\n,,2", "Line 1 has 'oops'"),
        ("four,,3,\n4,,,\n,,2,", "Line 1 has 'four'"),
        ("4,,,\n,,2,\nfour,,3,", "Line 3 has 'four'"),
        ("four . . 3\n4 . . .\n. . 2 .", "Line 1 has 'four'"),
        ("Start . . . 3\n4 . . .\n. . 2 .", "Line 1 has 'Start'"),
        ("x oops x 3\n4 x x x\nx x 2 x", "Line 1 has 'oops'"),
        ("4 x .\n. . .\n. . 2", "Line 1 has 'x'"),  # beside dots it could be a mark
        ("     1   2\n  ┌────────┐\n1 │  2   · │", "not closed after line 3"),
        ("4,,about 3\n,,\n,,2", "Line 1 has 'about 3'"),
        ("4 . .\n. . .\n.,.,2", "Line 3"),
        ("4 . .\n. -3 .\n. . 2", "Line 2 has '-3'"),
        ("4 . .\n. 2.5 .\n. . 2", "Line 2 has '2.5'"),
        (f"{PLAIN}\n{PLAIN}", "second grid seems to start at line 5"),
        (PLAIN + "some text\n" * 1000 + ". . . .", "Line 4 has 'some'"),
        ("None None 4\n" * 1000, "limit of 100 x 100"),
        ("4 . " + "9" * 5000, "over 9 digits"),
        (". " * 101, "limit of 100 x 100"),
        (". " * 5000, "limit of 100 x 100"),
        (". .\n" * 101, "limit of 100 x 100"),
        (". .\n" * 400_000, "limit of 100 x 100"),
        (" " * 2_000_001, "limit of 2 MB"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_refusals_name_their_cause(text, cause):
    with refused(cause):
        parse(text)


def test_the_largest_grid_is_taken_even_in_a_box():
    rule = "+" + "---+" * 100 + "\n"
    assert parse(rule + ("|" + " 5 |" * 100 + "\n" + rule) * 100) == typed(*["5 " * 100] * 100)


@pytest.mark.parametrize(
    "text",
    [
        "a.png\n     1   2   3\n  ┌────────────┐\n1 │ [4]  o   · │\n2 │  · [██]  2 │\n  └────────────┘\n1. Shade r2c2.",
        "     1   2   3\n  +------------+\n1 |  4   o   . |\n2 |  .  ##   2 |\n  +------------+",
        "+--+--+--+\n| 4|..|  |\n+--+--+--+\n|  |##| 2|\n+--+--+--+",
        "+-+-+-+\n|4|.| |\n+-+-+-+\n| |#|2|\n+-+-+-+",
        "2\n3\n4 + . \n. # 2 \n",
    ],
    ids=["our own output", "in ASCII", "Range's Copy", "Range's Copy, narrow", "PencilBox"],
)
def test_programs_texts_keep_their_marks(text):
    assert parse(text) == typed("4 . .", ". . 2", marks=(".o.", ".#."))


@pytest.mark.parametrize("rows", [("1 2 3", ". . ."), ("1 .", "2 .", "3 .")])
def test_clues_that_look_like_labels_survive_being_written(rows):
    assert parse(write(typed(*rows), "text")) == typed(*rows)


def test_only_cells_with_nothing_typed_may_be_spare():
    assert parse("Title,,,,\n,,,,\n,4,,,\n,,,2,").blank == (1, 1, 0, 1)
    assert parse(PLAIN).blank == parse(WAYS["a box"]).blank == (0, 0, 0, 0)


def test_the_rule_of_a_table_in_prose_is_no_grid():
    with refused("no grid"):
        parse("Some notes\n\n| file | what it is |\n|---|---|\n| first | a tilted page |\n")
