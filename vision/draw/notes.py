"""The user's own rings and labels. They are edged with white, so that they show on any paper and on shading."""

from collections.abc import Collection, Iterator

import numpy as np

from vision.draw import figures, typeface
from vision.draw.layers import PURE_WHITE, place_layers
from vision.draw.look import Notes
from vision.draw.overlay import Place
from vision.draw.sheets.sheet import TextShape
from vision.io.page import Colour, Shape
from vision.lattice import Lattice

MAGENTA: Colour = (204, 0, 122)  # Nothing else is drawn in this colour.
RING, LINE, EDGE = 0.52, 0.075, 0.025  # in cells
HEIGHT, WIDTH = 0.36, 0.8  # the largest size of a label in an empty cell, in cells
ABOVE, SMALLER = -0.36, 0.52  # where a label stands in a cell that has a number or a sign, and how much smaller
AXES = np.array([[0.0, 0], [1, 0], [0, 1]])


def note_shapes(notes: Notes, lattice: Lattice, occupied: Collection[Place]) -> Iterator[Shape]:
    edge, ring = figures.ring(RING + EDGE, LINE + 2 * EDGE), figures.ring(RING, LINE)
    yield from place_layers([(notes.rings, edge, PURE_WHITE, 1), (notes.rings, ring, MAGENTA, 1)], lattice)
    for (row, col), text in notes.labels:
        place, most = ((row + ABOVE, col), SMALLER * HEIGHT) if (row, col) in occupied else ((row, col), HEIGHT)
        aspect = typeface.width(text, True) / typeface.DIGIT_HEIGHT
        height = min(most, WIDTH / max(aspect, 1))
        patch = figures.box(1.75 * height, (max(aspect, 1) + 0.5) * height, 0.4 * height)
        letters = (figures.text_to_figure(text, height, AXES), *figures.lettering(text, height))
        paper, ink = place_layers([([place], patch, PURE_WHITE, 1), ([place], letters, MAGENTA, 1)], lattice)
        axes, *outlines = ink.outlines
        yield paper
        if outlines:
            yield TextShape(tuple(outlines), MAGENTA, by_winding=True, text=text, axes=axes)
