"""Finds the cells of a sheet that form the grid, by its borders, its merged cells and its hidden lines."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from kuromasu.errors import InputError
from kuromasu.workbooks.sheet import BLANK, CellRange, SheetCell, Worksheet, address
from solver import Cell
from solver.formats import MAX_SIDE

WORD = re.compile(r"[^\W\d_]{2}")
REACH = 2  # Without borders, a filled cell belongs to the grid if it lies no further than this past the last value.
FEWEST_CLUES = 3  # A second frame with fewer numbers is a note.
MOSTLY = 0.75  # The share of a frame that must be drawn. Pasting over a cell leaves a gap in its borders.

Corner = tuple[int, int]  # Corner (r, c) is the top left of cell (r, c).


@dataclass(frozen=True)
class Table:
    """The cells as they are seen, row by row. `rows` and `cols` are their places on the sheet."""

    cells: list[list[SheetCell]]
    rows: list[int]
    cols: list[int]
    is_framed: bool


def table_on(sheet: Worksheet) -> Table:
    """The framed grid if there is one, or else everything from A1 on."""
    covered = _join_merged_cells(sheet)
    shown = {at: cell for at, cell in sheet.cells.items() if at[0] not in sheet.hidden_rows}
    shown = {at: cell for at, cell in shown.items() if at[1] not in sheet.hidden_cols}
    frame = _grid_frame(sheet, shown)
    table = _table(sheet, frame, covered, is_framed=True) if frame else None
    if table and max(len(table.rows), len(table.cols)) <= MAX_SIDE + 2:  # It may have labels and a title.
        return table
    return _table(sheet, _extent(sheet, shown), covered, is_framed=False)


def _join_merged_cells(sheet: Worksheet) -> dict[Cell, Cell]:
    """Spreads each merged cell's look over its range. Returns the range's first cell for each cell that is covered."""
    covered: dict[Cell, Cell] = {}
    for merged in sheet.merged:
        first = sheet[merged.rows[0], merged.cols[0]] if merged.area else BLANK
        shown = [at for at in merged.cells() if at[0] not in sheet.hidden_rows and at[1] not in sheet.hidden_cols]
        if not covered.keys().isdisjoint(shown):
            raise InputError("sheet.merged", cell=address(shown[0]))
        for at in shown:
            covered[at] = shown[0]
            borders = sheet[at].borders | first.borders
            sheet.cells[at] = (first if at == shown[0] else SheetCell(fill=first.fill))._replace(borders=borders)
    return covered


def _table(sheet: Worksheet, region: CellRange, covered: dict[Cell, Cell], *, is_framed: bool) -> Table:
    """A row or column is no line of the grid if it holds no value, and is mostly the rest of merged cells."""
    rows = [row for row in region.rows if row not in sheet.hidden_rows]
    cols = [col for col in region.cols if col not in sheet.hidden_cols]
    inside = {at: first for at, first in covered.items() if region.holds(at)}
    values = [at for at, cell in sheet.cells.items() if cell.text and region.holds(at)]

    def kept(lines: list[int], axis: int) -> list[int]:
        continued = Counter(at[axis] for at, first in inside.items() if at[axis] != first[axis])
        used, span = {at[axis] for at in values}, len({at[1 - axis] for at in (*inside, *values)})
        return [line for line in lines if line in used or 2 * continued[line] <= span]

    rows, cols = kept(rows, 0), kept(cols, 1)
    for (row, col), first in inside.items():
        if sheet[first].text.isdecimal() and (row, col) != first and row in rows and col in cols:
            raise InputError("sheet.merged", cell=address(first))
    # In a frame, a row that is one merged cell is a title.
    if is_framed and len(cols) > 1:
        rows = [row for row in rows if inside.get((row, cols[-1])) != (row, cols[0])]
    return Table([[sheet[row, col] for col in cols] for row in rows], rows, cols, is_framed)


def _extent(sheet: Worksheet, shown: dict[Cell, SheetCell]) -> CellRange:
    values = [(0, 0), *(at for at, cell in shown.items() if cell.text)]
    used = CellRange.around(values)
    near = CellRange(range(used.rows.stop + REACH), range(used.cols.stop + REACH))
    backgrounds = {shown[at].fill for at in values[1:]}
    filled = [at for at, cell in shown.items() if cell.fill and cell.fill not in backgrounds and near.holds(at)]
    return CellRange.around(values + filled)


def _grid_frame(sheet: Worksheet, shown: dict[Cell, SheetCell]) -> CellRange | None:
    """The closed frame that holds most of the sheet's numbers. Raises InputError where a person would be in doubt."""
    numbers = {at: int(cell.text) for at, cell in shown.items() if cell.text.isdecimal() and len(cell.text) < 10}
    words = [at for at, cell in shown.items() if WORD.search(cell.text) and not cell.is_error]
    counts = {frame: sum(at in numbers for at in frame.cells()) for frame in _frames(sheet, shown) if frame.area > 1}
    if not any(counts.values()):
        return None
    frame, *others = sorted(counts, key=lambda frame: -counts[frame])
    for other in others:
        is_inside = frame.holds((other.rows[0], other.cols[0]))
        if counts[other] >= FEWEST_CLUES and not is_inside and not any(map(other.holds, words)):
            first, second = (address((one.rows[0], one.cols[0])) for one in (frame, other))
            raise InputError("sheet.several", first=first, second=second)
    notes, labels = {row for row, col in words if not frame.holds((row, col))}, _labels(frame, numbers)
    strays = [at for at in numbers if not frame.holds(at) and at[0] not in notes and at not in labels]
    if len(strays) >= counts[frame]:
        return None
    for row, col in strays:
        is_title = (row, col) == (frame.rows.start - 1, frame.cols.start)
        if not is_title and any(map(frame.holds, ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)))):
            raise InputError("sheet.outside", cell=address((row, col)))
    return frame


def _labels(frame: CellRange, numbers: dict[Cell, int]) -> set[Cell]:
    """The numbers along the frame's sides that count its rows or columns."""
    sides = [[(row, col) for col in frame.cols] for row in (frame.rows.start - 1, frame.rows.stop)]
    sides += [[(row, col) for row in frame.rows] for col in (frame.cols.start - 1, frame.cols.stop)]
    labels = set()
    for side in sides:
        found = sorted(numbers[at] for at in side if at in numbers)
        if len(found) > 1 and found[0] <= 1 and found == list(range(found[0], found[0] + len(found))):
            labels.update(side)
    return labels


def _frames(sheet: Worksheet, shown: dict[Cell, SheetCell]) -> Iterator[CellRange]:
    """The bounds of each connected set of border lines, if lines run along at least most of them."""
    joined: defaultdict[Corner, set[Corner]] = defaultdict(set)
    for (row, col), cell in shown.items():
        top_left, top_right = _corner(sheet, row, col), _corner(sheet, row, col + 1)
        bottom_left, bottom_right = _corner(sheet, row + 1, col), _corner(sheet, row + 1, col + 1)
        lines = {
            "top": (top_left, top_right),
            "right": (top_right, bottom_right),
            "bottom": (bottom_left, bottom_right),
            "left": (top_left, bottom_left),
        }
        for one, other in map(lines.__getitem__, cell.borders):
            joined[one].add(other)
            joined[other].add(one)
    unvisited = set(joined)
    while unvisited:
        corners = [unvisited.pop()]
        for corner in corners:
            corners += (found := joined[corner] & unvisited)
            unvisited -= found
        rows, cols = CellRange.around(corners)
        outline = {(row, col) for row in rows for col in (cols[0], cols[-1]) if row not in sheet.hidden_rows}
        outline |= {(row, col) for row in (rows[0], rows[-1]) for col in cols if col not in sheet.hidden_cols}
        if len(outline.intersection(corners)) >= MOSTLY * len(outline):
            yield CellRange(rows[:-1], cols[:-1])


def _corner(sheet: Worksheet, row: int, col: int) -> Corner:
    """The lines on both sides of a hidden row or column are seen as one."""
    while row in sheet.hidden_rows:
        row += 1
    while col in sheet.hidden_cols:
        col += 1
    return row, col
