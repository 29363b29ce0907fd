"""Typed puzzles in the files that editors and spreadsheets save."""

import plistlib
import random
import zipfile
from io import BytesIO
from pathlib import Path

import openpyxl
import pytest

import kuromasu

CLUES = ["2 . .", ". . 2", ". 4 ."]
TEXT = "\n".join(CLUES)
DOTTED = [[2, ".", "."], [".", ".", 2], [".", 4, "."]]
GROWN = [". . 5 .", "4 . 3 .", ". 3 . .", ". . 3 ."]
EITHER = [". 4 . .", ". . 4 .", "3 . . ."]  # it has one solution without its last column too
NAMESPACES = " ".join(f'xmlns:{name}="urn:{name}"' for name in ("office", "table", "text"))
LINK = "https://puzz.link/p?kurodoko/3/3/2j2g4g"


def xlsx(*sheets, at=(1, 1)):
    workbook, file = openpyxl.Workbook(), BytesIO()
    workbook.remove(workbook.active)
    for rows in sheets:
        sheet = workbook.create_sheet()
        for r, row in enumerate(rows, at[0]):
            for c, value in enumerate(row, at[1]):
                sheet.cell(r, c, value)
    workbook.save(file)
    return file.getvalue()


def ods(rows):
    def cell(value):
        kind = f'"float" office:value="{value}"' if isinstance(value, int) else '"string"'
        return f"<table:table-cell office:value-type={kind}><text:p>{value}</text:p></table:table-cell>"

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    with zipfile.ZipFile(file := BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml", f'<document {NAMESPACES}><table:table table:name="A">{body}</table:table></document>'
        )
    return file.getvalue()


def blanked(clues):
    return [[None if cell == "." else int(cell) for cell in row.split()] for row in clues]


FILES = {
    "UTF-8": TEXT.replace(".", "·").encode(),
    "Notepad": TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
    "Windows-1252": ("Più difficile\n" + TEXT.replace(".", "·")).encode("cp1252"),
    "Shift JIS": "２　・　・\n・　・　２\n・　４　・".encode("cp932"),
    "UTF-16": TEXT.encode("utf-16"),
    "UTF-16 with no mark": TEXT.encode("utf-16-be"),
    "UTF-32": TEXT.encode("utf-32"),
    "an end-of-file sign": TEXT.encode() + b"\r\n\x1a",
    "RTF": rb"{\rtf1\ansi\ansicpg1252{\fonttbl\f0 Menlo;}\f0 Pi\'f9 facile\par 2 \'b7 .\par . . {\b 2}\par . 4 .}",
    "an RTF table": rb"{\rtf1 \trowd 2\cell\cell\cell\row \cell\cell 2\cell\row \cell 4\cell\cell\row}",
    "an RTF table with returns in cells": (
        rb"{\rtf1 Sunday\par "
        rb"\trowd 2\par\cell\line\cell\cell\row "
        rb"\trowd\cell\cell\par 2\cell\row \trowd\cell 4\cell\cell\row}"
    ),
    "webloc": plistlib.dumps({"URL": LINK}),
    "binary webloc": plistlib.dumps({"URL": LINK}, fmt=plistlib.FMT_BINARY),
    "xlsx": xlsx(DOTTED),
    "xlsx with a title, at B2": xlsx([["Sunday's puzzle"], *DOTTED], at=(2, 2)),
    "xlsx after an empty sheet and notes": xlsx([], [["Some notes"], ["and more"]], DOTTED),
    "ods": ods(DOTTED),
}


@pytest.mark.parametrize("kind", FILES)
def test_every_way_to_save_a_grid_gives_the_same(kind):
    assert [(result.status, result.clues) for result in kuromasu.solve_all(FILES[kind])] == [("solved", CLUES)]


def test_each_sheet_is_a_page_and_a_bad_one_costs_only_itself(command):
    Path("book.xlsx").write_bytes(xlsx(DOTTED, [], [[4, ".", "l"], [".", ".", 2]], [[4, ".", "."], [".", ".", 2]]))
    done = command("solve", "book.xlsx", "--json", "-o", "all.png")
    told = [(record["page"], record["status"]) for record in done.records]
    assert told == [(1, "solved"), (3, "error"), (4, "solved")] and done.code == 2 and "'l'" in done.err
    assert Path("all.png").exists()
    for choice in ({"pages": 4}, {"puzzle": 3}):
        assert kuromasu.solve("book.xlsx", **choice).clues == ["4 . .", ". . 2"]
    with pytest.raises(kuromasu.UsageError, match="puzzle"):
        kuromasu.solve("book.xlsx", clues={"r1c1": 3})


def test_the_empty_last_column_that_a_sheet_does_not_hold_is_found():
    result = kuromasu.solve(xlsx(blanked(GROWN)))
    assert (result.status, result.clues) == ("solved", GROWN) and "were added (1 on the right)" in result.message


def test_a_sheet_that_could_end_in_two_places_asks_for_the_size():
    result = kuromasu.solve(xlsx(blanked(EITHER)))
    assert (result.status, result.question["sizes"]) == ("uncertain", [[3, 3], [3, 4]])
    assert result.answer("3x4").clues == EITHER


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (xlsx(DOTTED)[:-40], "xlsx file is truncated"),
        (xlsx(DOTTED, at=(5000, 1)), "limit of 2000 rows"),
        (b"PK\3\4\0\0word/document.xml", "format is unknown"),
        ("・".encode() * 700_000, "limit of 2 MB"),
        (xlsx([[4, *[None] * 16382, 2], *[[]] * 9000, [2]]), "limit of 2000 rows"),
        (xlsx(*[[[2]]] * 5, at=(1999, 299)), "2 million cells"),
    ],
    ids=range(6),
)
def test_refusals_name_their_cause(data, cause):
    with pytest.raises(kuromasu.InputError, match=cause):
        kuromasu.solve(data)


def test_a_workbook_is_measured_before_it_is_unpacked():
    with zipfile.ZipFile(file := BytesIO(xlsx(DOTTED)), "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/worksheets/sheet2.xml", bytes(51 * 10**6))
    with pytest.raises(kuromasu.LimitError, match="50 MB unpacked"):
        kuromasu.solve(file.getvalue())


@pytest.mark.parametrize("kind", ["UTF-16", "an RTF table", "binary webloc", "xlsx", "ods"])
def test_a_damaged_file_gives_a_result_or_our_own_error(kind):
    dice, outcomes = random.Random(0), set()
    for _ in range(100):
        data = bytearray(FILES[kind])
        data[dice.randrange(len(data))] = dice.randrange(256)
        try:
            outcomes.add(kuromasu.read(bytes(data)).status)
        except kuromasu.InputError as error:
            assert error.message("it") != error.message("en")
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}
