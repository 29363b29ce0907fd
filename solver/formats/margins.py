"""Removes or adds empty outer rows and columns. A spreadsheet's export may have too many of them, or too few."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from solver.formats.typed import MAX_SIDE, Margins, Typed

MOST_ADDED = 2  # A puzzle hardly ever ends in more empty rows or columns.


def margins_of(used: Sequence[Sequence[bool]]) -> Margins:
    """Counts the outer rows and columns with no cell in use. A wholly unused grid has no margins."""
    rows = [n for n, row in enumerate(used) if any(row)]
    cols = [n for n, col in enumerate(zip(*used, strict=True)) if any(col)]
    if not rows:
        return Margins()
    return Margins(rows[0], len(used[0]) - 1 - cols[-1], len(used) - 1 - rows[-1], cols[0])


def trimmed(typed: Typed, cut: Margins) -> Typed:
    """Removes the cut's rows and columns. A negative cut, on the right or at the bottom, adds empty ones."""
    width, added = typed.cols - cut.right, max(-cut.bottom, 0)
    rows, cols = slice(cut.top, typed.rows - cut.bottom), slice(cut.left, width)
    clues = tuple((*row, *"." * width)[cols] for row in (*typed.clues, *[()] * added)[rows])
    marks = tuple(row.ljust(width, ".")[cols] for row in (*typed.marks, *[""] * added)[rows])
    fills = tuple(tuple((row - cut.top, col - cut.left) for row, col in cells) for cells in typed.unsure_fills)
    return replace(typed, clues=clues, marks=marks, blank=Margins(), open_ended=False, unsure_fills=fills)


def growths(typed: Typed, cut: Margins) -> list[Margins]:
    """Variants of a cut that add empty rows and columns, since a workbook holds none after its last clue."""
    room = (range(min(MOST_ADDED, MAX_SIDE - side) + 1) for side in (typed.rows, typed.cols))
    return [cut._replace(bottom=-rows, right=-cols) for rows, cols in product(*room) if rows or cols]


def likely_cuts(typed: Typed) -> list[Margins]:
    """The cuts to try, smallest first. On each side they remove no blank line, one, all but one, or all."""
    cuts = product(*({0, min(count, 1), max(count - 1, 0), count} for count in typed.blank))
    return sorted((Margins(*cut) for cut in cuts if any(cut)), key=lambda cut: (sum(cut), cut))


def cuts_to_size(typed: Typed, rows: int, cols: int) -> Iterator[Margins]:
    """Each way to reach this size that loses no clue or mark."""
    lines = zip(typed.clues, typed.marks, strict=True)
    empty = margins_of([[cell != (".", ".") for cell in zip(*line, strict=True)] for line in lines])
    for top, left in product(range(empty.top + 1), range(empty.left + 1)):
        bottom, right = typed.rows - rows - top, typed.cols - cols - left
        if bottom <= empty.bottom and right <= empty.right and (typed.open_ended or min(bottom, right) >= 0):
            yield Margins(top, right, bottom, left)
