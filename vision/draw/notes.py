"""The shapes of the user's own notes. They are edged, so that they show on any paper and on shading.

No note hides a clue. A wash is translucent and never doubled, a line stops short of each number and goes on behind it,
and a label moves to the edge of its cell.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

import numpy as np

from vision.arrays import Points
from vision.draw import figures, layers, typeface
from vision.draw.figures import Figure, TextShape
from vision.draw.layers import Layer, contrasting, place_layers
from vision.draw.look import CellNote, Look
from vision.draw.overlay import Place
from vision.io.page import Colour, Shape
from vision.lattice import Lattice

MAGENTA: Colour = (204, 0, 122)  # Nothing else is drawn in this colour.
WASH = 0.3  # the opacity of a fill
# All lengths are in cells.
RING, LINE, THIN_LINE, EDGE = 0.52, 0.075, 0.05, 0.025
HEIGHT, WIDTH = 0.36, 0.8  # the largest size of a label in an empty cell
ABOVE, SMALLER = -0.44, 0.52  # where a label stands in a cell that has a number or a sign, and how much smaller
CLEARANCE = (0.33, 0.39)  # A line keeps this far from the middle of a number, down and across.
SIGN_CLEARANCE = (0.2, 0.2)
HEAD, SHORTEST_HEAD, HEAD_WIDTH = 0.36, 0.16, 0.34  # of an arrow
STOP, STOP_WIDTH = 0.45, 0.44  # how far from the last cell's middle a bar ends a line of sight, and its length
STEP, BEND = 0.02, 0.25  # A line is tested for numbers at each STEP, and has a point at each BEND.
AXES = np.array([[0.0, 0], [1, 0], [0, 1]])

Obstacles = Mapping[Place, tuple[float, float]]  # the cells whose middles a line must avoid, with their clearances


class Sight(NamedTuple):
    ends: tuple[Place, ...]  # the last cell that is seen in each direction in which any is
    label: str  # the count


@dataclass(frozen=True)
class Surroundings:
    """What the notes must know of the grid that they are drawn on."""

    clues: Collection[Place]
    signs: Collection[Place]  # the cells with a dot, a cross or the like in their middle
    sights: Mapping[Place, Sight]


def note_shapes(look: Look, lattice: Lattice, around: Surroundings) -> Iterator[tuple[CellNote, list[Shape]]]:
    """Yields each note with its shapes, bottom layer first."""
    notes = look.notes.in_layers()
    top_fill = {cell: note for note in notes if note.kind == "fill" for cell in note.area}
    filled = {note.first for note in notes if note.kind == "label" or (note.kind, note.text) == ("mark", "#")}
    occupied = {*around.clues, *around.signs}
    obstacles = dict.fromkeys(around.signs, SIGN_CLEARANCE) | dict.fromkeys({*around.clues, *filled}, CLEARANCE)
    for note in notes:
        colour = note.colour or MAGENTA
        drawn: Iterable[Layer]
        match note.kind:
            case "fill":
                drawn = layers.wash([cell for cell in note.area if top_fill[cell] is note], colour, WASH)
            case "sight":
                drawn = _sight(note.first, around.sights[note.first], obstacles, colour)
            case "mark":
                drawn = _mark(note, look)
            case "ring":
                drawn = _edged(note.first, [_ring(EDGE)], [_ring(0)], colour)
            case "arrow":
                drawn = _arrow(note.first, note.last, obstacles, colour)
            case "label":
                yield note, _label(note, lattice, colour, aside=note.first in occupied)
                continue
        yield note, place_layers(drawn, lattice)


def _edged(place: Place, edges: Iterable[Figure], bodies: Iterable[Figure], colour: Colour) -> Iterator[Layer]:
    yield from (([place], edge, contrasting(colour), 1) for edge in edges)
    yield from (([place], body, colour, 1) for body in bodies)


def _ring(grown: float) -> Figure:
    return figures.ring(RING + grown, LINE + 2 * grown)


def _mark(note: CellNote, look: Look) -> Iterator[Layer]:
    """A shaded cell is drawn as the look says."""
    if note.text == "#":
        opacity = layers.FILL_OPACITY if look.opacity is None else look.opacity
        figure = layers.shading(look.style, printed=opacity == 1)
        yield [note.first], figure, note.colour or look.colour or MAGENTA, opacity
    elif note.text == "o":
        yield from _edged(note.first, [figures.disc(0.15 + EDGE)], [figures.disc(0.15)], note.colour or MAGENTA)


def _sight(place: Place, sight: Sight, obstacles: Obstacles, colour: Colour) -> Iterator[Layer]:
    def lines(grown: float) -> Iterator[Figure]:
        for end in sight.ends:
            way, length = _heading(place, end)
            for start, stop in _clear_spans(place, way, length + STOP, obstacles):
                yield _strip(way, start - grown, stop, THIN_LINE + 2 * grown)
            middle, half = length + STOP, THIN_LINE / 2 + grown
            yield _strip(way, middle - half, middle + half, STOP_WIDTH + 2 * grown)

    yield from _edged(place, lines(EDGE), lines(0), colour)
    yield from layers.tag(place, sight.label, colour, (0.44, 0.44))


def _arrow(first: Place, last: Place, obstacles: Obstacles, colour: Colour) -> Iterator[Layer]:
    way, length = _heading(first, last)
    # Between two numbers that touch at a corner or a side, only a short head fits.
    *spans, (start, tip) = _clear_spans(first, way, length, obstacles) or [((length - SHORTEST_HEAD) / 2, length / 2)]
    neck = tip - min(max(tip - start, SHORTEST_HEAD), HEAD)
    spans += [(start, neck + STEP)] if start < neck else []
    head = np.outer([neck, tip, neck], way) + np.outer([-HEAD_WIDTH / 2, 0, HEAD_WIDTH / 2], _across(way))
    middle = head.mean(axis=0)
    edges = [_strip(way, start - EDGE, stop + EDGE, LINE + 2 * EDGE) for start, stop in spans]
    bodies = [_strip(way, start, stop, LINE) for start, stop in spans]
    yield from _edged(first, [*edges, (middle + 1.25 * (head - middle),)], [*bodies, (head,)], colour)


def _heading(first: Place, last: Place) -> tuple[Points, float]:
    """The unit vector from one cell to another, and their distance."""
    offset = np.subtract(last, first)
    length = float(np.hypot(*offset))
    return offset / length, length


def _across(way: Points) -> Points:
    return np.array([way[1], -way[0]])


def _clear_spans(first: Place, way: Points, length: float, obstacles: Obstacles) -> list[tuple[float, float]]:
    """The stretches of a line that cross no number or sign, as distances from its start."""
    distances = np.linspace(0, length, ceil(length / STEP) + 1)
    points = np.outer(distances, way) + first
    cells = np.rint(points).astype(int)
    clearances = np.array([obstacles.get((row, col), (0, 0)) for row, col in cells.tolist()])
    is_clear = (np.abs(points - cells) >= clearances).any(axis=1)
    changes = np.flatnonzero(np.diff(np.r_[False, is_clear, False])).reshape(-1, 2)
    return [(float(distances[start]), float(distances[stop - 1])) for start, stop in changes]


def _strip(way: Points, start: float, stop: float, width: float) -> Figure:
    middle = np.outer(np.linspace(start, stop, ceil(abs(stop - start) / BEND) + 2), way)
    side = _across(way) * width / 2
    return (np.concatenate([middle + side, middle[::-1] - side]),)


def _label(note: CellNote, lattice: Lattice, colour: Colour, *, aside: bool) -> list[Shape]:
    (row, col), text = note.first, note.text
    place, most = ((row + ABOVE, col), SMALLER * HEIGHT) if aside else ((row, col), HEIGHT)
    aspect = typeface.width(text, True) / typeface.DIGIT_HEIGHT
    height = min(most, WIDTH / max(aspect, 1))
    patch = figures.box(1.75 * height, (max(aspect, 1) + 0.5) * height, 0.4 * height)
    letters = (figures.text_to_figure(text, height, AXES), *figures.lettering(text, height))
    paper, ink = place_layers([([place], patch, contrasting(colour), 1), ([place], letters, colour, 1)], lattice)
    axes, *outlines = ink.outlines
    return [paper, TextShape(tuple(outlines), colour, by_winding=True, text=text, axes=axes)] if outlines else [paper]
