"""A file that is no picture becomes text, by the library for its kind."""

import plistlib
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from io import BytesIO

import chardet
from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum
from striprtf.striprtf import rtf_to_text

from kuromasu.errors import InputError, KuromasuError, LimitError, text_error
from solver.formats import MAX_SIDE, FormatError, Typed, parse
from vision.io.formats import MAX_PAGES, workbook_format

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "cp932")
MOST_ROWS, MOST_COLUMNS = 20 * MAX_SIDE, 3 * MAX_SIDE  # of a sheet: room for notes around the largest grid
MOST_CELLS, MOST_UNPACKED_MB = 2_000_000, 50  # of all sheets together: a small file can stand for far more


def typed_pages(data: bytes) -> list[Typed | InputError]:
    """The file's puzzle, or one for each sheet of a workbook. A page that cannot be read gives the reason."""
    if kind := workbook_format(data):
        with _reading(kind):
            pages = list(map(_parsed, _sheets(data)))
        return [replace(page, open_ended=page.has_blanks) if isinstance(page, Typed) else page for page in pages]
    return [_parsed(_text_in(data))]


def _parsed(text: str) -> Typed | InputError:
    try:
        return parse(text)
    except FormatError as error:
        return InputError("unknown") if error.key == "binary" else text_error(error)


def _text_in(data: bytes) -> str:
    if data.startswith(b"bplist00"):  # a link that was dragged out of Safari
        with _reading(".webloc"):
            return str(plistlib.loads(data).get("URL", ""))
    text = data.decode(chardet.detect(data, include_encodings=ENCODINGS)["encoding"] or "utf-8", errors="replace")
    return _from_rtf(text) if text.startswith("{\\rtf") else text


def _from_rtf(rtf: str) -> str:
    """A table's rows come with a bar after each cell. One before the first makes them a box."""
    with _reading("RTF"):
        text: str = rtf_to_text(rtf, errors="replace")
    return re.sub(r"(?m)^(?=.*\|$)", "|", text) if "\\cell" in rtf else text


def _sheets(data: bytes) -> Iterator[str]:
    parts = zipfile.ZipFile(BytesIO(data)).infolist() if data.startswith(b"PK") else []
    if sum(part.file_size for part in parts) > MOST_UNPACKED_MB * 10**6:
        raise _too_large()
    workbook, cells = CalamineWorkbook.from_filelike(BytesIO(data)), 0
    if len(workbook.sheet_names) > MAX_PAGES:
        raise LimitError("too-many-pages", limit=MAX_PAGES)
    for index, sheet in enumerate(workbook.sheets_metadata):
        text = _tabbed(workbook.get_sheet_by_index(index)) if sheet.visible == SheetVisibleEnum.Visible else ""
        cells += text.count("\t") + text.count("\n")
        if cells > MOST_CELLS:
            raise _too_large()
        yield text


def _too_large() -> LimitError:
    return LimitError("workbook-too-large", cells=MOST_CELLS // 10**6, megabytes=MOST_UNPACKED_MB)


def _tabbed(sheet: CalamineSheet) -> str:
    """From A1 to the last cell that holds something, as the sheet would be exported."""
    last_row, last_column = sheet.end or (0, 0)
    if last_row >= MOST_ROWS or last_column >= MOST_COLUMNS:
        raise LimitError("sheet-too-large", name=repr(sheet.name), rows=MOST_ROWS, cols=MOST_COLUMNS)
    rows = sheet.to_python(skip_empty_area=False)
    return "\n".join("\t".join(" ".join(str(cell).split()) for cell in row) or "." for row in rows)


@contextmanager
def _reading(kind: str) -> Iterator[None]:
    try:
        yield
    except (KuromasuError, MemoryError):
        raise
    except Exception as error:  # on bad data, parsers raise anything
        raise (_too_large() if "Cell limit" in str(error) else InputError("damaged", format=kind)) from error
