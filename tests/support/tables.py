"""Draws a puzzle as a table from an office program, with oblong cells."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from vision.lattice import Lattice

SHORT, MARGIN = 30, 40


def table(clues, aspect, anchor, ink="black"):
    """Returns the picture and its lattice. `anchor` is Pillow's: "lm" puts each number at the left."""
    rows, (width, height) = [row.split() for row in clues], SHORT * np.array([max(aspect, 1), max(1 / aspect, 1)])
    right, bottom = MARGIN + round(width) * len(rows[0]), MARGIN + round(height) * len(rows)
    image = Image.new("RGB", (right + MARGIN, bottom + MARGIN), "white")
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(0.62 * SHORT)
    lattice = Lattice.from_corners(
        [[MARGIN, MARGIN], [right, MARGIN], [right, bottom], [MARGIN, bottom]], len(rows), len(rows[0])
    )
    for (row, col), clue in np.ndenumerate(np.array(rows)):
        (left, top), (end, foot) = lattice.points[row, col].round(), lattice.points[row + 1, col + 1].round()
        pen.rectangle([left, top, end, foot], outline="black")
        x = {"l": left + 4, "m": (left + end) / 2, "r": end - 4}[anchor[0]]
        y = {"t": top + 6, "m": (top + foot) / 2, "b": foot - 6}[anchor[1]]
        pen.text((x, y), clue.strip("."), ink, font, anchor)
    return np.asarray(image), lattice
