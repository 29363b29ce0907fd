"""A spreadsheet's spare separators make empty outer rows and columns. Only the rules can tell them from real ones."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from solver.formats.typed import Margins, Typed


def margins_of(used: Sequence[Sequence[bool]]) -> Margins:
    """The outer rows and columns with no cell in use; none if no cell is."""
    rows = [n for n, row in enumerate(used) if any(row)]
    cols = [n for n, col in enumerate(zip(*used, strict=True)) if any(col)]
    if not rows:
        return Margins()
    return Margins(rows[0], len(used[0]) - 1 - cols[-1], len(used) - 1 - rows[-1], cols[0])


def trimmed(typed: Typed, cut: Margins) -> Typed:
    rows, cols = slice(cut.top, typed.rows - cut.bottom), slice(cut.left, typed.cols - cut.right)
    clues, marks = tuple(row[cols] for row in typed.clues[rows]), tuple(row[cols] for row in typed.marks[rows])
    return replace(typed, clues=clues, marks=marks, blank=Margins())


def likely_cuts(typed: Typed) -> list[Margins]:
    """The smallest first. On each side none of the blank lines is spare, or one, or all but one, or all."""
    cuts = product(*({0, min(count, 1), max(count - 1, 0), count} for count in typed.blank))
    return sorted((Margins(*cut) for cut in cuts if any(cut)), key=lambda cut: (sum(cut), cut))


def cuts_to_size(typed: Typed, rows: int, cols: int) -> Iterator[Margins]:
    """Each way to reach this size that loses no clue or mark."""
    lines = zip(typed.clues, typed.marks, strict=True)
    empty = margins_of([[cell != (".", ".") for cell in zip(*line, strict=True)] for line in lines])
    for top, left in product(range(empty.top + 1), range(empty.left + 1)):
        bottom, right = typed.rows - rows - top, typed.cols - cols - left
        if 0 <= bottom <= empty.bottom and 0 <= right <= empty.right:
            yield Margins(top, right, bottom, left)
