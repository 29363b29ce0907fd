"""The run-length encoding of links and game IDs: cells row after row, with a letter for each run of empty ones."""

import re
from collections.abc import Sequence
from itertools import groupby

from solver.formats.typed import FormatError, quoted


def unpack(body: str, cell: re.Pattern[str], gaps: str, rows: int, cols: int, what: str) -> list[str | None]:
    """Each cell as it is written, or None for an empty one. The nth letter of `gaps` stands for n empty cells."""
    cells: list[str | None] = []
    at = 0
    while at < len(body) and len(cells) < rows * cols:
        if body[at] in gaps:
            cells += [None] * (gaps.index(body[at]) + 1)
            at += 1
        elif found := cell.match(body, at):
            cells.append(found[0])
            at = found.end()
        else:
            raise FormatError(f"{what}.damaged", text=quoted(body[at:]))
    if len(cells) < rows * cols:
        raise FormatError(f"{what}.cut-short", count=len(cells), total=rows * cols)
    if len(cells) > rows * cols or body[at:].strip(".,;!"):
        raise FormatError(f"{what}.too-many-cells", rows=rows, cols=cols)
    return cells


def pack(cells: Sequence[str | None], gaps: str, between: str = "") -> str:
    """The reverse of `unpack`. `between` separates two clues that have no gap between them."""
    pieces = []
    for is_gap, group in groupby(cells, key=lambda cell: cell is None):
        run = [cell or "" for cell in group]
        whole, rest = divmod(len(run), len(gaps))
        pieces.append(gaps[-1] * whole + gaps[rest - 1] * (rest > 0) if is_gap else between.join(run))
    return "".join(pieces)
