"""Removes the numbers or letters that label a typed grid's rows and columns.

No Kuromasu has the clues 1, 2, 3 side by side, since a 1 sees no other cell: such a run is always a count.
"""

import re
from dataclasses import replace
from string import ascii_uppercase

from solver.formats.grid.cells import Line

LABEL = re.compile(r"(?:(?:row|riga|r|col|column|colonna|c|v) ?(?=\d))?(\d{1,3}|[a-z]{1,2})[.:)]?", re.I)
LETTERS = [*ascii_uppercase, *(first + second for first in "ABC" for second in ascii_uppercase)]
FEWEST = 3  # A shorter run of numbers may be clues.


def without_labels(lines: list[Line]) -> list[Line]:
    for start in range(len(lines)):
        end = start + _counted([line.fields[0] for line in lines[start:]])
        body = [replace(line, fields=line.fields[1:], cells=line.cells[1:]) for line in lines[start:end]]
        if len(body) < 2 or not all(line.cells for line in body) or not any(line.is_row for line in body):
            continue
        width = len(body[0].cells)
        headed = start > 0 and _is_header(lines[start - 1], width)
        above, below = lines[: start - headed], lines[end:]
        unlabelled = any(line.is_row and any(line.cells) and len(line.cells) == width + 1 for line in above + below)
        if (headed or len(body) >= FEWEST) and not unlabelled:
            lines = [*above, *body, *(line for line in below if any(line.fields))]
            if headed:
                return lines
            break
    return _without_header(lines)


def _without_header(lines: list[Line]) -> list[Line]:
    for n, line in enumerate(lines[:-1]):
        width = len(lines[n + 1].cells)
        if len(line.cells) == width and _is_header(line, width):
            return lines[:n] + lines[n + 1 :]
        if line.is_row and any(line.cells) and len(line.cells) == width:
            break
    return lines


def _is_header(line: Line, width: int) -> bool:
    """Whether the line labels the columns. It may have anything in the corner, above the rows' labels."""
    labels = line.fields[1:] if len(line.fields) == width + 1 else line.fields
    return len(labels) == width >= FEWEST and _counted(labels) == width


def _counted(fields: list[str]) -> int:
    """How many of the fields, from the first, count up from 0, 1 or A."""
    first = LABEL.fullmatch(fields[0])
    if not first or first[1].upper() not in ("0", "1", "A"):
        return 0
    for n, field in enumerate(fields[: len(LETTERS)]):
        label = LABEL.fullmatch(field)
        if not label or label[1].upper() != (str(int(first[1]) + n) if first[1].isdecimal() else LETTERS[n]):
            return n
    return min(len(fields), len(LETTERS))
