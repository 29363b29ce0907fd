"""A workbook gives the grid that a person sees in it, or an error that names the cell."""

import random
import re
import zipfile
from contextlib import suppress
from datetime import date
from io import BytesIO
from pathlib import Path

import openpyxl
import pytest
from openpyxl.styles import Border, Color, PatternFill, Side

import kuromasu

CLUES, SOLUTION = ["3 . . 4", ". . 7 .", "6 . . .", ". . 5 ."], [".#..", "....", "....", "#..#"]
MISTYPED = ["5 . . .", ". . 3 .", ". 2 . 2", ". . . ."]  # It has one solution without its last row.
GROWS = ["6 4 . .", ". . 7 .", ". . . 3"]  # It has one solution with an empty row added.
LINE = Side("thin")
RULED = Border(LINE, LINE, LINE, LINE)


def put(sheet, clues, at=(1, 1), *, ruled=True, merge=1):
    for r, row in enumerate(clues):
        for c, clue in enumerate(row.split()):
            top, left = at[0] + merge * r, at[1] + merge * c
            cell = sheet.cell(top, left, None if clue == "." else int(clue))
            cell.border = RULED if ruled else Border()
            if merge > 1:
                sheet.merge_cells(None, top, left, top + merge - 1, left + merge - 1)
    return sheet


def fill(sheet, colour, *addresses):
    for address in addresses:
        sheet[address].fill = PatternFill("solid", colour)


def saved(book):
    book.save(file := BytesIO())
    return file.getvalue()


SMALL_XLSX = saved(put(openpyxl.Workbook().active, CLUES, merge=2).parent)


@pytest.fixture
def sheet():
    return openpyxl.Workbook().active


def read(sheet, command=kuromasu.solve, **options):
    return command(saved(sheet.parent), **options)


def every_feature():
    """LibreOffice 7.4 converted this workbook to the .ods and the .xls beside this file."""
    book = openpyxl.Workbook()
    played = put(book.active, CLUES, (4, 2))
    played["B1"], played["B2"], played["H5"], played["I5"] = "Sunday", date(2024, 5, 1), "Minutes", 12
    fill(played, "000000", "C4", "B7")
    fill(played, "C6EFCE", "D4")
    put(book.create_sheet(), MISTYPED, (2, 2))
    put(book.create_sheet(), CLUES, merge=2)
    spaced = [f"{row[:3]} 9{row[3:]}" for row in CLUES]
    hiding = put(book.create_sheet(), [spaced[0], "9 9 9 9 9", *spaced[1:]])
    hiding.column_dimensions["C"].hidden = hiding.row_dimensions[2].hidden = True
    put(book.create_sheet(), CLUES)["C2"] = "=1/0"
    put(book.create_sheet(), CLUES).sheet_state = "hidden"
    book.create_sheet()["A2500"] = 1
    return book


@pytest.mark.parametrize("extension", [".xlsx", ".ods", ".xls"])
def test_every_format_is_read_as_it_looks(extension):
    is_ours = extension == ".xlsx"
    data = saved(every_feature()) if is_ours else Path(__file__).with_name(f"every-feature{extension}").read_bytes()
    results = kuromasu.solve_all(data)
    assert [(result.page, result.status, result.clues) for result in results] == [
        (1, "solved", CLUES),
        (2, "no-solution", MISTYPED),
        (3, "solved", CLUES),
        (4, "solved", CLUES),
        (5, "error", None),
    ]
    assert results[0].marks == [".#o.", "....", "....", "#..."]
    assert ("The formula in C2" if is_ours else "C2 shows the error '#DIV/0!'") in results[4].message


def test_an_outer_frame_alone_gives_the_size_and_labels_may_stand_around_it(sheet):
    put(sheet, MISTYPED, (2, 2), ruled=False)
    for n in range(2, 6):
        sheet.cell(1, n, n - 1).border = Border(bottom=LINE)
        sheet.cell(n, 1, n - 1).border = Border(right=LINE)
        sheet.cell(6, n).border, sheet.cell(n, 6).border = Border(top=LINE), Border(left=LINE)
    assert (read(sheet).status, read(sheet).clues) == ("no-solution", MISTYPED)


def test_a_merged_title_inside_the_frame_is_no_row(sheet):
    put(sheet, [". . . .", *MISTYPED]).merge_cells("A1:D1")
    sheet["A1"] = "Puzzle of the day"
    assert read(sheet).clues == MISTYPED


def test_merged_cells_need_no_borders_and_a_merged_title_joins_no_columns(sheet):
    put(sheet, CLUES, (2, 1), ruled=False, merge=2).merge_cells("A1:H1")
    sheet["A1"] = "Puzzle of the day"
    assert read(sheet).solution == SOLUTION
    plain = put(openpyxl.Workbook().active, ["2 . 2"], (2, 1), ruled=False)
    plain.merge_cells("A1:C1")
    plain["A1"] = "Puzzle of the day"
    assert read(plain, kuromasu.read).clues == ["2 . 2"]


def test_a_box_around_a_few_cells_is_not_the_grid(sheet):
    put(sheet, CLUES, ruled=False)
    sheet["A1"].border = sheet["B1"].border = RULED
    assert read(sheet).solution == SOLUTION


def test_without_borders_a_mistyped_clue_is_not_hidden_by_adding_a_row(sheet):
    result = read(put(sheet, GROWS, ruled=False))
    assert result.status == "uncertain" and [len(GROWS), 4] in result.question["sizes"][1:]
    assert result.answer((len(GROWS), 4)).status in ("no-solution", "multiple")


@pytest.mark.parametrize(
    ("address", "value", "said"),
    [
        ("A1", "#REF!", "A1 shows the error '#REF!'"),
        ("D4", "#N/A", "D4 shows the error '#N/A'"),
        ("C2", "=3+4", "The formula in C2 was saved without its result"),
        ("B3", "l2", "B3 holds 'l2'"),
        ("B3", 4.5, "B3 holds '4.5'"),
    ],
)
@pytest.mark.parametrize("ruled", [True, False])
def test_a_cell_that_cannot_be_read_is_named(sheet, ruled, address, value, said):
    put(sheet, CLUES, ruled=ruled)[address] = value
    with pytest.raises(kuromasu.InputError, match=re.escape(said)):
        read(sheet)


def test_a_formula_saved_with_a_placeholder_of_0_is_not_an_empty_cell(sheet):
    put(sheet, CLUES)["C2"] = "=3+4"

    def with_result(result):
        with zipfile.ZipFile(BytesIO(saved(sheet.parent))) as old, zipfile.ZipFile(file := BytesIO(), "w") as new:
            for name in old.namelist():
                new.writestr(name, re.sub(rb"</f><v ?(/>|></v>)", b"</f><v>%d</v>" % result, old.read(name)))
        return kuromasu.solve(file.getvalue())

    assert with_result(7).solution == SOLUTION
    with pytest.raises(kuromasu.InputError, match="formula in C2"):
        with_result(0)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda sheet: sheet.cell(5, 2, 3), "B5 lies just outside"),
        (lambda sheet: put(sheet, MISTYPED, (1, 7)), "one grid at A1 and another at G1"),
        (lambda sheet: sheet.merge_cells("A3:B3"), "merged cell at A3"),
    ],
)
def test_a_layout_that_would_puzzle_a_person_is_refused(sheet, change, said):
    change(put(sheet, CLUES))
    with pytest.raises(kuromasu.InputError, match=said):
        read(sheet)


@pytest.mark.parametrize("colour", ["000000", "808080", "1F3864", Color(theme=1), Color(theme=0, tint=-0.5)], ids=str)
@pytest.mark.parametrize("ruled", [True, False])
def test_dark_fills_are_shading(sheet, ruled, colour):
    fill(put(sheet, CLUES, ruled=ruled), colour, "B1", "A4", "D4")
    assert read(sheet, kuromasu.check).status == "complete"
    fill(sheet, colour, "B3")
    assert read(sheet, kuromasu.check, show=True).mistakes == [[3, 2]]


@pytest.mark.parametrize("background", ["FFFFFF", "FFF2CC", "202020"])
def test_the_colour_of_the_whole_grid_is_no_mark(sheet, background):
    fill(put(sheet, CLUES), background, *(f"{col}{row}" for col in "ABCD" for row in range(1, 5)))
    assert read(sheet).marks is None


def test_a_dark_title_bar_is_no_mark(sheet):
    put(sheet, CLUES, (2, 1), ruled=False)["A1"] = "Sunday"
    fill(sheet, "000000", "A1", "B1", "C1", "D1")
    assert (read(sheet).solution, read(sheet).marks) == (SOLUTION, None)


def test_a_colour_that_could_mean_anything_is_asked_about_once(sheet):
    fill(put(sheet, CLUES, (2, 2)), "FFFF00", "C2", "B5", "E5")
    result = read(sheet, kuromasu.check)
    assert (result.status, result.question) == ("uncertain", {"row": 1, "col": 2, "marks": ["#", "o", "."]})
    assert [result.answer(mark).status for mark in "#o."] == ["complete", "mistakes", "on-track"]
    solved = read(sheet)
    assert solved.solution == SOLUTION and "Wrong marks" not in solved.message


@pytest.mark.parametrize("rows", [600, 2500])
def test_a_long_sheet_beside_the_puzzle_is_passed_over(command, sheet, rows):
    log = put(sheet, CLUES).parent.create_sheet(index=0)
    for day in range(rows):
        log.append([day + 5, 12])
    Path("book.xlsx").write_bytes(saved(sheet.parent))
    done = command("solve", "book.xlsx", "--json")
    assert (done.code, [record["page"] for record in done.records]) == (0, [2]) and "Sheet 1 was passed" in done.err


def test_a_repeated_cell_is_counted_before_it_is_expanded():
    with zipfile.ZipFile(file := BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr(
            "content.xml",
            '<table name="S"><table-row number-rows-repeated="999999999">'
            '<table-cell number-columns-repeated="999999999" value="0"/></table-row></table>',
        )
    with pytest.raises(kuromasu.LimitError, match="limit of 2000 rows"):
        kuromasu.solve(file.getvalue())


@pytest.mark.parametrize("extension", [".xlsx", ".ods"])
def test_damaged_xml_gives_a_result_or_our_own_error(extension):
    ods = Path(__file__).with_name("every-feature.ods")
    with zipfile.ZipFile(BytesIO(SMALL_XLSX) if extension == ".xlsx" else ods) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    dice, still_read = random.Random(0), 0
    for _ in range(100):
        target = dice.choice([name for name in parts if re.search("content|sheet1|styles", name)])
        start, end = dice.choice([value.span(1) for value in re.finditer(b'"([^"]*)"', parts[target])])
        damaged = parts[target][:start] + dice.choice([b"", b"x", b"-1", b"0", b"99999"]) + parts[target][end:]
        with zipfile.ZipFile(file := BytesIO(), "w") as archive:
            for name, content in (parts | {target: damaged}).items():
                archive.writestr(name, content)
        with suppress(kuromasu.InputError):
            still_read += kuromasu.read(file.getvalue()).clues == CLUES
    assert 30 < still_read < 100
