"""The verdict on a typed puzzle. Its clues are certain, but a workbook's colours may have no known meaning."""

from collections.abc import Collection, Mapping

from kuromasu.trust.verdict import Doubt, Group, Place, Verdict, mark_rows
from solver.formats import Typed
from vision.evidence import NO_CLUE, SHADED, UNMARKED, UNSHADED, Style

FILL_MEANINGS = (UNSHADED, SHADED, UNMARKED)


def as_typed(
    typed: Typed, *, clues: Mapping[Place, str], marks: Mapping[Place, str], moves: Collection[Place] = ()
) -> Verdict:
    """Applies the user's clues and marks. A mark on a filled cell holds for all of its colour, unless it is a move."""
    rows = tuple(tuple(clues.get((r, c), clue) for c, clue in enumerate(row)) for r, row in enumerate(typed.clues))
    fills = [free for fill in typed.unsure_fills if (free := tuple((r, c) for r, c in fill if rows[r][c] == NO_CLUE))]
    answered = marks.keys() - moves
    settled = {cell: marks[one] for cells in fills for one in answered.intersection(cells) for cell in cells}
    groups = tuple(Group(Style.TINT, cells, FILL_MEANINGS) for cells in fills if cells[0] not in settled)
    doubts = tuple(Doubt(cell, marks=FILL_MEANINGS) for group in groups for cell in group.cells if cell not in marks)
    own = {(r, c): mark for r, row in enumerate(typed.marks) for c, mark in enumerate(row)}
    return Verdict("read", rows, mark_rows(rows, {**own, **settled, **marks}), doubts=doubts, groups=groups)
