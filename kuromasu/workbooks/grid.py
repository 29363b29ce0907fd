"""A sheet's grid as a typed puzzle. It is written out as text, and read like any other typed grid."""

from dataclasses import replace

from kuromasu.errors import InputError, LimitError, text_error
from kuromasu.workbooks import fills
from kuromasu.workbooks.layout import WORD, Table, table_on
from kuromasu.workbooks.sheet import MOST_COLUMNS, MOST_ROWS, NOT_COMPUTED, Rgb, SheetCell, Worksheet, address
from solver import Cell
from solver.formats import FormatError, Typed, parse, quoted

ERROR = "#VALUE!"  # stands for any error, in whichever language the sheet shows it
EMPTY_SIGNS = ("", ".", "-", "_", "·", "0", "x", "X")  # A fill overrules these.


def grid_on(sheet: Worksheet) -> Typed:
    """Raises InputError, which names the cell where one is at fault."""
    if sheet.too_large:
        raise LimitError("sheet-too-large", name=repr(sheet.name), rows=MOST_ROWS, cols=MOST_COLUMNS)
    table = table_on(sheet)
    if not any(cell.text for row in table.cells for cell in row):
        raise InputError("text.empty")
    playable = _playable_cells(table)
    meanings = fills.meanings([table.cells[row][col] for row, col in playable])
    signs = {colour: fills.UNSHADED if meaning == fills.UNSURE else meaning for colour, meaning in meanings.items()}
    typed = _parsed(table, playable, signs)

    def cells_filled_with(colour: Rgb) -> tuple[Cell, ...]:
        """Labels and titles move the grid, so a colour's cells are found by reading it again with them shaded."""
        marks = _parsed(table, playable, signs | {colour: fills.SHADED}).marks
        return tuple((r, c) for r, row in enumerate(marks) for c, mark in enumerate(row) if mark != typed.marks[r][c])

    unsure = (cells_filled_with(colour) for colour, meaning in meanings.items() if meaning == fills.UNSURE)
    return replace(typed, open_ended=typed.has_blanks and not table.is_framed, unsure_fills=tuple(filter(None, unsure)))


def _playable_cells(table: Table) -> set[Cell]:
    """Those on which a fill may be a mark: not in a row of words, nor in a band of one colour around the grid."""

    def is_band(line: list[SheetCell]) -> bool:
        is_uniform = len(line) > 2 and len({cell.fill for cell in line}) == 1
        return is_uniform and not any(cell.text.isdecimal() for cell in line) and not table.is_framed

    rows = [
        row
        for row, line in enumerate(table.cells)
        if not is_band(line) and not any(WORD.search(cell.text) for cell in line)
    ]
    cols = [col for col in range(len(table.cols)) if not is_band([table.cells[row][col] for row in rows])]
    return {(row, col) for row in rows for col in cols}


def _parsed(table: Table, playable: set[Cell], signs: dict[Rgb, str]) -> Typed:
    def text_of(row: int, col: int) -> str:
        cell = table.cells[row][col]
        if cell.fill and cell.fill in signs and cell.text in EMPTY_SIGNS and (row, col) in playable:
            return signs[cell.fill]
        return ERROR if cell.is_error else cell.text

    # Comment lines stand in for the rows that are left out, so that a line's number is its row's on the sheet.
    lines = ["//"] * (max(table.rows, default=0) + 1)
    for row, place in enumerate(table.rows):
        texts = [text_of(row, col) for col in range(len(table.cols))]
        lines[place] = f"|{'|'.join(texts)}|" if table.is_framed else "\t".join(texts) or "."
    try:
        return parse("\n".join(lines))
    except FormatError as error:
        raise _naming_the_cell(error, table) from error


def _naming_the_cell(error: FormatError, table: Table) -> InputError:
    line = error.values.get("line")
    if error.key != "bad-cell" or not isinstance(line, int) or line - 1 not in table.rows:
        return text_error(error)
    row = dict(zip(table.cols, table.cells[table.rows.index(line - 1)], strict=True))
    for col, cell in row.items():
        if cell.is_error:
            key = "sheet.not-computed" if cell.text == NOT_COMPUTED else "sheet.error"
            return InputError(key, cell=address((line - 1, col)), text=quoted(cell.text))
    for col, cell in row.items():
        if quoted(cell.text) == error.values["text"]:
            return InputError("sheet.bad-cell", cell=address((line - 1, col)), text=error.values["text"])
    return text_error(error)
