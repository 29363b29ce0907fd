"""Draws a clean grid: the puzzle's lines, clues and marks on white paper, ready to print."""

from collections.abc import Sequence

import numpy as np

from vision.draw import figures
from vision.draw.layers import DPI, FILL, PURE_BLACK, PURE_WHITE, place_layers
from vision.draw.look import PRINTED_INCHES
from vision.draw.sheets.sheet import Box, Sheet, TextLine
from vision.draw.typeface import DIGIT_HEIGHT
from vision.io.page import Colour, Shape
from vision.lattice import Lattice

INK = PURE_BLACK
PENCIL: Colour = (112, 112, 118)  # the player's marks
RULING: Colour = (90, 90, 90)
CIRCLE, CIRCLE_LINE, IN_A_CIRCLE = 0.43, 0.03, 0.86  # in cells; the last is the room for a circled number


def clean_grid(
    clues: Sequence[Sequence[str]], marks: Sequence[str], lattice: Lattice, *, circled: bool = False
) -> Sheet:
    cell, (left, top), (right, bottom) = lattice.pitch, lattice.corners[0], lattice.corners[2]
    thin, thick = max(round(cell / 100), 1), round(cell / 22)
    xs, ys = lattice.points[0, :, 0].tolist(), lattice.points[:, 0, 1].tolist()
    lines = [
        *(_bar(x - thin, top, x + thin, bottom, RULING) for x in xs[1:-1]),
        *(_bar(left, y - thin, right, y + thin, RULING) for y in ys[1:-1]),
        _bar(left - thick, top - thick, left + thin, bottom + thick, INK),
        _bar(right - thin, top - thick, right + thick, bottom + thick, INK),
        _bar(left - thick, top - thick, right + thick, top + thin, INK),
        _bar(left - thick, bottom - thin, right + thick, bottom + thick, INK),
    ]
    cells = list(np.ndindex(lattice.rows, lattice.cols))
    pencilled = place_layers(
        (
            ([(r, c) for r, c in cells if marks[r][c] == mark and clues[r][c] == "."], figure, PENCIL, 1)
            for mark, figure in (("#", figures.box(FILL, FILL, 0.1)), ("o", figures.disc(0.09)))
        ),
        lattice,
    )
    given, room = [(r, c) for r, c in cells if clues[r][c] != "."], cell * (IN_A_CIRCLE if circled else 1)
    numbers = [_number(clues[r][c], xs[c] + cell / 2, ys[r] + cell / 2, room) for r, c in given]
    lines += place_layers([(given if circled else (), figures.ring(CIRCLE, CIRCLE_LINE), INK, 1)], lattice)
    box = Box(0, 0, int(right + left), int(bottom + top))
    dpi = max(DPI, (max(right, bottom) - left) / PRINTED_INCHES)
    return Sheet(box, PURE_WHITE, (), tuple(numbers), (*lines, *pencilled), {"dpi": (dpi, dpi)}, true_size=True)


def _bar(left: float, top: float, right: float, bottom: float, colour: Colour) -> Shape:
    return Shape((np.array([[left, top], [right, top], [right, bottom], [left, bottom]]),), colour)


def _number(clue: str, x: float, y: float, cell: float) -> TextLine:
    size = cell * min(0.58, 1.3 / len(clue))
    return TextLine(clue, x, y + size * DIGIT_HEIGHT / 2, size, INK, centred=True)
