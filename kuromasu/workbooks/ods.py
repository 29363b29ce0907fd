"""Reads LibreOffice's .ods, straight from its XML.

The libraries for it either show no styles, or expand a repeated cell before its count can be checked. A file of one
kilobyte can repeat a cell fifty million times.
"""

import re
from collections.abc import Iterator
from io import BytesIO
from itertools import product
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from kuromasu.workbooks.sheet import (
    BLANK,
    MOST_COLUMNS,
    MOST_ROWS,
    NOT_COMPUTED,
    SIDES,
    SheetCell,
    Worksheet,
    rgb_of,
    shown_text,
)
from vision.io.formats import FileError

MOST_STYLED_ROWS = 300  # A style that is repeated further belongs to the whole column, and to no grid.
COLOUR = re.compile("#[0-9a-fA-F]{6}")

Attributes = dict[str, str]  # by their names without the namespace


def read_sheets(data: bytes) -> Iterator[Worksheet]:
    styles: dict[tuple[str, str], Attributes] = {}  # by family and name
    reader = _SheetReader(styles)
    with ZipFile(BytesIO(data)) as archive:
        for part in ["styles.xml"] * ("styles.xml" in archive.namelist()) + ["content.xml"]:
            for _, element in iterparse(archive.open(part)):
                tag = _name(element.tag)
                if tag == "style":
                    own = _attributes(element, *(part for part in element if "table" in _name(part.tag)))
                    family = own.get("family", "")
                    styles[family, own.get("name", "")] = (
                        styles.get((family, own.get("parent-style-name", "")), {}) | own
                    )
                elif tag == "table-column":
                    reader.add_columns(_attributes(element))
                elif tag == "table-row":
                    reader.add_rows(element)
                    element.clear()
                elif tag == "table":
                    yield reader.finished(_attributes(element))
                    reader = _SheetReader(styles)


class _SheetReader:
    def __init__(self, styles: dict[tuple[str, str], Attributes]) -> None:
        self._styles, self._sheet, self._next_row = styles, Worksheet(""), 0
        self._column_styles: list[str] = []

    def add_columns(self, column: Attributes) -> None:
        first = len(self._column_styles)
        cols = range(first, min(first + _count(column, "number-columns-repeated"), MOST_COLUMNS))
        self._column_styles += [column.get("default-cell-style-name", "")] * len(cols)
        self._sheet.hidden_cols.update(cols if column.get("visibility", "visible") != "visible" else ())

    def add_rows(self, element: Element) -> None:
        sheet, row, cols = self._sheet, _attributes(element), range(0)
        rows = range(self._next_row, self._next_row + _count(row, "number-rows-repeated"))
        self._next_row, kept_rows = rows.stop, range(rows.start, min(rows.stop, MOST_ROWS))
        sheet.hidden_rows.update(kept_rows if row.get("visibility", "visible") != "visible" else ())
        for child in () if sheet.too_large else element:
            cell = _attributes(child)
            cols = range(cols.stop, cols.stop + _count(cell, "number-columns-repeated"))
            text, is_error = _value(child, cell)
            if text and (rows.stop > MOST_ROWS or cols.stop > MOST_COLUMNS):
                self._sheet = Worksheet("", too_large=True)
                return
            height, width = _count(cell, "number-rows-spanned"), _count(cell, "number-columns-spanned")
            for col in range(cols.start, min(cols.stop, MOST_COLUMNS)):
                style = cell.get("style-name") or row.get("default-cell-style-name") or self._column_style(col)
                if (styled := _styled(text, is_error, self._styles.get(("table-cell", style), {}))) != BLANK:
                    sheet.cells |= dict.fromkeys(
                        product(kept_rows[: None if text else MOST_STYLED_ROWS], [col]), styled
                    )
                if height * width > 1:
                    sheet.merge(range(rows.start, rows.start + height), range(col, col + width))

    def finished(self, table: Attributes) -> Worksheet:
        is_hidden = self._styles.get(("table", table.get("style-name", "")), {}).get("display") == "false"
        sheet = Worksheet("") if is_hidden else self._sheet
        sheet.name = table.get("name", "")
        return sheet

    def _column_style(self, col: int) -> str:
        return self._column_styles[col] if col < len(self._column_styles) else ""


def _value(element: Element, cell: Attributes) -> tuple[str, bool]:
    """A cell's text, and whether that is an error."""
    text = shown_text(" ".join("".join(line.itertext()) for line in element.findall("{*}p")))
    if "formula" in cell and not text and "value-type" not in cell and element.find("{*}p") is None:
        return NOT_COMPUTED, True
    if "formula" in cell and text.startswith(("#", "Err:")) and len(text) > 1:
        return text, True
    return cell.get("date-value", "")[:10] or text or cell.get("value", ""), False


def _styled(text: str, is_error: bool, style: Attributes) -> SheetCell:
    colour = style.get("background-color", "")
    borders = frozenset(side for side in SIDES if style.get(f"border-{side}", style.get("border", "none")) != "none")
    return SheetCell(text, is_error, rgb_of(colour) if COLOUR.fullmatch(colour) else None, borders)


def _count(attributes: Attributes, name: str) -> int:
    digits = attributes.get(name, "1")
    if not digits.isdecimal() or len(digits) > 9:
        raise FileError("damaged", format=".ods")
    return int(digits)


def _attributes(*elements: Element) -> Attributes:
    return {_name(name): value for element in elements for name, value in element.attrib.items()}


def _name(qualified: str) -> str:
    return qualified.rpartition("}")[2]
