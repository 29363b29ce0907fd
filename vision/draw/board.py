"""A clean picture of a puzzle that came as text, fit to print."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from vision.draw import figures
from vision.draw.paint import paint
from vision.io.page import Colour, Shape
from vision.lattice import Lattice

INK: Colour = (24, 24, 28)
PENCIL: Colour = (112, 112, 118)  # the player's marks
RULING: Colour = (90, 90, 96)
LONGER_SIDE = 1800  # pixels: 240 dpi across a sheet of A4
CELL = (40, 120)  # the least and the most pixels


def board_lattice(rows: int, cols: int) -> Lattice:
    """Where `draw_board` puts the grid, in pixels from the picture's corner."""
    cell = int(np.clip(LONGER_SIDE // max(rows, cols), *CELL))
    return Lattice(np.dstack(np.meshgrid(np.arange(cols + 1.0), np.arange(rows + 1.0))) * cell + cell // 2)


def draw_board(clues: Sequence[Sequence[str]], marks: Sequence[str]) -> Image.Image:
    lattice = board_lattice(len(clues), len(clues[0]))
    cell, (left, top), (right, bottom) = lattice.pitch, lattice.corners[0], lattice.corners[2]
    image = Image.new("RGB", (int(right + left), int(bottom + top)), "white")
    pen = ImageDraw.Draw(image)
    thin, thick = max(round(cell / 100), 1), round(cell / 22)
    for x in lattice.points[0, :, 0]:
        pen.rectangle((x - thin, top, x + thin - 1, bottom), RULING)
    for y in lattice.points[:, 0, 1]:
        pen.rectangle((left, y - thin, right, y + thin - 1), RULING)
    pen.rectangle((left - thick, top - thick, right + thick - 1, bottom + thick - 1), outline=INK, width=thick + thin)

    fonts = {
        length: ImageFont.load_default(cell * min(0.58, 1.3 / length)) for length in {len(c) for r in clues for c in r}
    }
    pencilled = {"#": figures.box(0.88, 0.88, 0.1), "o": figures.disc(0.09)}
    for row, col in np.ndindex(lattice.rows, lattice.cols):
        middle, clue = lattice.at(row + 0.5, col + 0.5), clues[row][col]
        if clue != ".":
            font = fonts[len(clue)]
            baseline = middle[1] - font.getbbox("1", anchor="ms")[1] / 2
            pen.text((middle[0], baseline), clue, INK, font, anchor="ms")
        elif figure := pencilled.get(marks[row][col]):
            paint(image, Shape(tuple(middle + outline * cell for outline in figure), PENCIL))
    return image
