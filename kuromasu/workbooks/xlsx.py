"""Reads Excel's .xlsx with openpyxl, in its streaming mode: the other mode would load a long sheet whole."""

import colorsys
import re
import warnings
from collections.abc import Iterator
from datetime import datetime
from io import BytesIO
from typing import IO, Any
from xml.etree.ElementTree import fromstring, iterparse
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.styles.colors import COLOR_INDEX, Color
from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries

from kuromasu.workbooks.sheet import (
    BLANK,
    MOST_COLUMNS,
    MOST_ROWS,
    NOT_COMPUTED,
    SIDES,
    Rgb,
    SheetCell,
    Worksheet,
    rgb_of,
    shown_text,
)
from solver import Cell

THEME_ORDER = ("lt1", "dk1", "lt2", "dk2", *(f"accent{number}" for number in range(1, 7)), "hlink", "folHlink")
OFFICE_THEME = [(255, 255, 255), (0, 0, 0)]  # for a file that names theme colours and has no theme
BLACK = (0, 0, 0)
TRUE = ("1", "true")


def read_sheets(data: bytes) -> Iterator[Worksheet]:
    with warnings.catch_warnings(action="ignore"):  # openpyxl warns of each feature that it would lose on saving.
        book: Any = load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
    # Libraries that cannot compute a formula save 0 as its result, and ask Excel to compute it on opening.
    zero_is_unknown = bool(re.search(rb'fullCalcOnLoad="(1|true)"', ZipFile(BytesIO(data)).read("xl/workbook.xml")))
    theme = _theme_colours(book.loaded_theme)
    for name in book.sheetnames:
        worksheet = book[name]
        if worksheet not in book.worksheets or worksheet.sheet_state != "visible":
            yield Worksheet(name)
            continue
        with worksheet._get_source() as xml:
            sheet, (rows, cols), not_computed = _layout(name, xml, zero_is_unknown)
        with warnings.catch_warnings(action="ignore"):
            for row in worksheet.iter_rows(1, rows, 1, cols) if rows else ():
                stored = ((cell, _sheet_cell(cell, theme)) for cell in row if hasattr(cell, "row"))
                sheet.cells |= {(cell.row - 1, cell.column - 1): ours for cell, ours in stored if ours != BLANK}
        sheet.cells |= {at: sheet[at]._replace(text=NOT_COMPUTED, is_error=True) for at in not_computed}
        yield sheet


def _layout(name: str, xml: IO[bytes], zero_is_unknown: bool) -> tuple[Worksheet, tuple[int, int], list[Cell]]:
    """What the streaming mode leaves out: hidden lines, merged cells, the true extent, and formulas with no result."""
    sheet, rows, cols, not_computed, row = Worksheet(name), 0, 0, list[Cell](), 0
    for _, element in iterparse(xml):
        tag, is_hidden = element.tag.rpartition("}")[2], element.get("hidden") in TRUE
        if tag == "col" and (is_hidden or element.get("width") == "0"):
            sheet.hidden_cols.update(range(MOST_COLUMNS)[int(element.get("min", 1)) - 1 : int(element.get("max", 0))])
        elif tag == "mergeCell":
            left, top, right, bottom = (side or 0 for side in range_boundaries(element.get("ref", "")))
            sheet.merge(range(top - 1, bottom), range(left - 1, right))
        elif tag == "row":
            row, col = int(element.get("r", row + 1)), 0
            if is_hidden or element.get("ht") == "0":
                sheet.hidden_rows.add(row - 1)
            for cell in element:
                col = coordinate_to_tuple(cell.attrib["r"])[1] if "r" in cell.attrib else col + 1
                if row <= MOST_ROWS and col <= MOST_COLUMNS:
                    rows, cols = max(rows, row), max(cols, col)
                elif len(cell):
                    return Worksheet(name, too_large=True), (0, 0), []
                result = cell.findtext("{*}v")
                is_missing = not result and cell.get("t") != "str"
                if cell.find("{*}f") is not None and (is_missing or (zero_is_unknown and result == "0")):
                    not_computed.append((row - 1, col - 1))
            element.clear()
    return sheet, (rows, cols), not_computed


def _sheet_cell(cell: Any, theme: list[Rgb]) -> SheetCell:
    value = cell.value.date() if isinstance(cell.value, datetime) else cell.value
    fill, border = cell.fill, cell.border
    return SheetCell(
        "" if value is None else shown_text(value),
        cell.data_type == "e",
        _rgb(fill.fgColor, theme) if getattr(fill, "patternType", None) else None,
        frozenset(side for side in SIDES if getattr(getattr(border, side), "style", None)),
    )


def _theme_colours(xml: bytes | None) -> list[Rgb]:
    scheme = fromstring(xml).find(".//{*}clrScheme") if xml else None
    colours = (scheme.find(f"{{*}}{name}/*") for name in THEME_ORDER) if scheme is not None else ()
    return [rgb_of(one.get("lastClr", one.get("val", ""))) for one in colours if one is not None] or OFFICE_THEME


def _rgb(colour: Color, theme: list[Rgb]) -> Rgb:
    """A tint moves the colour's lightness towards white or, if it is negative, towards black."""
    value: Any = colour.value
    if colour.type == "rgb":
        base = rgb_of(value)
    elif colour.type == "theme":
        base = theme[value % len(theme)]
    else:
        base = rgb_of(COLOR_INDEX[value]) if colour.type == "indexed" and value < len(COLOR_INDEX) else BLACK
    hue, lightness, saturation = colorsys.rgb_to_hls(*(part / 255 for part in base))
    lightness += colour.tint * (lightness if colour.tint < 0 else 1 - lightness)
    red, green, blue = (round(255 * part) for part in colorsys.hls_to_rgb(hue, lightness, saturation))
    return red, green, blue
