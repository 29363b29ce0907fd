"""The part after the `?` in a link to puzz.link or pzv.jp: `kurodoko/COLUMNS/ROWS/CELLS`.

A cell is a hexadecimal digit, `-` and two of them, `+` and three, or `.` for an unknown number. The letters g to z
stand for 1 to 20 empty cells.
"""

import re

from solver.formats.apps import pzprv3
from solver.formats.apps.runs import pack, unpack
from solver.formats.typed import FormatError, Typed, check_size, clue, number, quoted

QUERY = re.compile(r"(?:m[+ ])?(?P<name>[a-z][\w-]*?)(?:_edit|_play)?(?:/[a-z][^/]*)*/(\d+)/(\d+)(?:/(.*))?", re.I)
CELL = re.compile(r"[0-9a-f.]|-[0-9a-f]{2}|\+[0-9a-f]{3}")
GAPS = "ghijklmnopqrstuvwxyz"
LARGEST = 0xFFF


def read(query: str) -> Typed:
    if query.startswith(pzprv3.HEADER):  # a whole file, marks and all
        return pzprv3.read(query.replace("/", "\n").replace("_", " "))
    parts = QUERY.fullmatch(query)
    name = parts["name"] if parts else re.split("[/_]", query)[0]
    if name.lower() not in pzprv3.NAMES:
        raise FormatError("link.other-puzzle", name=quoted(name))
    if "/v:" in query:
        raise FormatError("variant")
    if not parts:
        raise FormatError("link.no-size")
    cols, rows = number(parts[2]), number(parts[3])
    check_size(rows, cols)
    body = (parts[4] or "").split("/")[0]
    cells = unpack(body, CELL, GAPS, rows, cols, "link") if body else [None] * (rows * cols)
    return Typed.from_cells(cols, [_clue(cell) for cell in cells])


def write(typed: Typed) -> str:
    body = pack([None if token == "." else _cell(token) for row in typed.clues for token in row], GAPS)
    closing = "/" * body.endswith(".")  # mail and chat programs take a last dot for the end of a sentence
    return f"https://puzz.link/p?kurodoko/{typed.cols}/{typed.rows}/{body}{closing}"


def _clue(cell: str | None) -> str:
    return "." if cell is None else "?" if cell == "." else clue(int(cell.lstrip("-+"), 16))


def _cell(token: str) -> str:
    if token == "?":
        return "."
    value = number(token)
    if value > LARGEST:
        raise FormatError("link.large-clue", clue=value)
    return f"{value:x}" if value < 0x10 else f"-{value:02x}" if value < 0x100 else f"+{value:03x}"
