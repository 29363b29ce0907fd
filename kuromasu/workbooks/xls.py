"""Reads the binary .xls of Excel 97 to 2003, with xlrd."""

from collections.abc import Iterator
from io import StringIO
from typing import Any

import xlrd

from kuromasu.workbooks.sheet import BLANK, MOST_ROWS, SIDES, SheetCell, Worksheet, shown_text


def read_sheets(data: bytes) -> Iterator[Worksheet]:
    book = xlrd.open_workbook(file_contents=data, formatting_info=True, ragged_rows=True, logfile=StringIO())
    for table in book.sheets():
        if table.visibility:
            yield Worksheet(table.name)
        elif any(value != "" for row in range(MOST_ROWS, table.nrows) for value in table.row_values(row)):
            yield Worksheet(table.name, too_large=True)
        else:
            yield _sheet(book, table)


def _sheet(book: Any, table: Any) -> Worksheet:
    sheet = Worksheet(
        table.name,
        hidden_rows={row for row, info in table.rowinfo_map.items() if info.hidden},
        hidden_cols={col for col, info in table.colinfo_map.items() if info.hidden},
    )
    for top, bottom, left, right in table.merged_cells:
        sheet.merge(range(top, bottom), range(left, right))
    for row in range(min(table.nrows, MOST_ROWS)):
        cells = (_sheet_cell(book, cell) for cell in table.row(row))
        sheet.cells |= {(row, col): cell for col, cell in enumerate(cells) if cell != BLANK}
    return sheet


def _sheet_cell(book: Any, cell: Any) -> SheetCell:
    value, is_error = cell.value, cell.ctype == xlrd.XL_CELL_ERROR
    if is_error:
        value = xlrd.error_text_from_code.get(value, "#N/A")
    elif cell.ctype == xlrd.XL_CELL_DATE:
        value = xlrd.xldate_as_datetime(value, book.datemode).date()
    elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
        value = bool(value)
    if cell.xf_index not in range(len(book.xf_list)):
        return SheetCell(shown_text(value), is_error)
    style = book.xf_list[cell.xf_index]
    # The automatic colour, which is black, has no entry in the palette.
    colour = book.colour_map.get(style.background.pattern_colour_index) or (0, 0, 0)
    borders = frozenset(side for side in SIDES if getattr(style.border, f"{side}_line_style"))
    return SheetCell(shown_text(value), is_error, colour if style.background.fill_pattern else None, borders)
