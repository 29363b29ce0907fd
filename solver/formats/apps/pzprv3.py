"""The files of pzpr.js, the program behind puzz.link: a header, rows, columns, the clues, then the marks."""

import re
from collections.abc import Callable

from solver.formats.typed import FormatError, Typed, check_size, clue, number, quoted

HEADER = "pzprv3"
NAMES = ("kurodoko", "kuromasu")
MARK_OF_SIGN = {".": ".", "#": "#", "+": "o"}
SIGN_OF_MARK = {mark: sign for sign, mark in MARK_OF_SIGN.items()}


def read(text: str) -> Typed:
    lines = [(n, line.strip()) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    head = [line for _, line in lines[:4]]
    if len(head) > 1 and head[1].lower() not in NAMES:
        raise FormatError("pzprv3.other-puzzle", name=quoted(head[1]))
    if any(line.startswith("v:") for _, line in lines) or re.search(r'"variant"\s*:\s*true', text):
        raise FormatError("variant")
    if len(head) < 4 or not (head[2].isdecimal() and head[3].isdecimal()):
        raise FormatError("pzprv3.no-size")
    rows, cols = number(head[2]), number(head[3])
    check_size(rows, cols)
    clues = _block(lines[4 : 4 + rows], rows, cols, _clue)
    rest = lines[4 + rows : 4 + 2 * rows]
    has_marks = bool(rest) and not rest[0][1].startswith(("history", "info"))
    return Typed.from_cells(cols, clues, _block(rest, rows, cols, MARK_OF_SIGN.get) if has_marks else ())


def write(typed: Typed) -> str:
    clues = [["-" if token == "?" else token for token in row] for row in typed.clues]
    marks = [[SIGN_OF_MARK[mark] for mark in row] for row in typed.marks]
    body = ["".join(f"{sign} " for sign in row) for row in clues + marks]
    return "\n".join([HEADER, NAMES[0], str(typed.rows), str(typed.cols), *body])


def _clue(sign: str) -> str | None:
    return clue(number(sign)) if sign.isdecimal() else {".": ".", "-": "?"}.get(sign)


def _block(lines: list[tuple[int, str]], rows: int, cols: int, meaning: Callable[[str], str | None]) -> list[str]:
    if len(lines) < rows:
        raise FormatError("pzprv3.cut-short", count=len(lines), rows=rows)
    cells = []
    for n, line in lines:
        signs = line.split()
        if len(signs) != cols:
            raise FormatError("pzprv3.ragged", line=n, count=len(signs), cols=cols)
        for sign in signs:
            if (cell := meaning(sign)) is None:
                raise FormatError("pzprv3.bad-cell", line=n, text=quoted(sign))
            cells.append(cell)
    return cells
