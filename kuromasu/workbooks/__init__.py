"""Reads the puzzles in a spreadsheet workbook as a person sees them.

One reader for each file format (`xlsx`, `ods`, `xls`) gives a `Worksheet`: values, borders, fills, merged cells and
hidden lines. `layout` finds the cells that form the grid, and `fills` decides which colours are a player's marks.
`grid` writes those cells out as text, so that titles, labels and signs are understood as in any other typed grid.
"""

from collections.abc import Iterator
from io import BytesIO
from zipfile import ZipFile

from kuromasu.errors import InputError, LimitError, file_errors
from kuromasu.workbooks.grid import grid_on
from kuromasu.workbooks.sheet import Worksheet
from solver.formats import Typed
from vision.io.formats import MAX_PAGES, decoding

MOST_CELLS, MOST_UNPACKED_MB = 2_000_000, 50  # These are for all sheets together: a small file can stand for far more.


def sheet_grids(data: bytes, extension: str) -> list[Typed | InputError]:
    """Each sheet's puzzle, or the reason why it has none."""
    grids: list[Typed | InputError] = []
    cells = 0
    for sheet in _sheets(data, extension):
        cells += max(len(sheet.cells), sheet.used.area, sum(merged.area for merged in sheet.merged))
        if cells > MOST_CELLS:
            raise _too_large()
        if len(grids) == MAX_PAGES:
            raise LimitError("too-many-pages", limit=MAX_PAGES)
        try:
            grids.append(grid_on(sheet))
        except InputError as error:
            grids.append(error)
    return grids or [InputError("text.empty")]


def _sheets(data: bytes, extension: str) -> Iterator[Worksheet]:
    """Each library is imported only for its own format, since they are slow to load."""
    with file_errors(), decoding(extension):
        parts = [] if extension == ".xls" else ZipFile(BytesIO(data)).infolist()
    if sum(part.file_size for part in parts) > MOST_UNPACKED_MB * 10**6:
        raise _too_large()
    if extension == ".xlsx":
        from kuromasu.workbooks.xlsx import read_sheets
    elif extension == ".ods":
        from kuromasu.workbooks.ods import read_sheets
    else:
        from kuromasu.workbooks.xls import read_sheets
    with file_errors(), decoding(extension):
        yield from read_sheets(data)


def _too_large() -> LimitError:
    return LimitError("workbook-too-large", cells=MOST_CELLS // 10**6, megabytes=MOST_UNPACKED_MB)
