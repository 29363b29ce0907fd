"""An overlay as shapes. Each meaning has a shape of its own, so that none rests on colour alone.

filled square      shaded                    corner brackets and "?"   in doubt
dot                unshaded                  frame and a number        repaired to that number
cross on a disc    a wrong mark              red frame                 clues that clash, or a broken rule
ring               the reason for a hint     small hollow ring         differs between solutions
pale wash          a line of sight           arrowheads                the grid may go on this way
"""

from collections.abc import Collection, Iterator

import numpy as np

from vision.arrays import Floats, Pixels
from vision.draw import figures
from vision.draw.figures import Figure
from vision.draw.overlay import Overlay, Place
from vision.io.page import Colour, Shape
from vision.lattice import Lattice

INKS: tuple[Colour, ...] = ((40, 62, 190), (255, 196, 40), (0, 200, 170), (150, 20, 130))  # in order of choice
PURE_WHITE: Colour = (255, 255, 255)
RED: Colour = (214, 32, 40)
ORANGE: Colour = (226, 104, 0)
GREEN: Colour = (0, 138, 92)
HIGHLIGHTER: Colour = (255, 214, 0)

FILL = 0.88  # of a cell's width: the grid's lines stay in view
FILL_OPACITY = 0.92  # a little of the paper's light and grain shows through, as it does through ink
LINE = 0.06
CLEAR_LIGHTNESS = 55  # of 255: an ink this much lighter or darker than the paper stands out without its hue
CLEAR_HUE = 70  # of 255, in one channel: and this much sets it apart in the deepest shadow on the page


def choose_ink(pixels: Pixels, lattice: Lattice) -> Colour:
    """The first ink that stands out all over this grid, or else the one that comes nearest."""
    rows, cols = ((np.arange(n)[:, None] + (0.2, 0.8)).ravel() for n in (lattice.rows, lattice.cols))
    x, y = np.rint(lattice.at(rows[:, None], cols)).astype(int).reshape(-1, 2).T
    paper = pixels[y.clip(0, pixels.shape[0] - 1), x.clip(0, pixels.shape[1] - 1)].astype(float)

    def clearness(ink: Colour) -> float:
        lightness = abs(_lightness(np.array(ink)) - np.median(_lightness(paper))) / CLEAR_LIGHTNESS
        hue = np.percentile(np.abs(paper - ink).max(axis=1), 2) / CLEAR_HUE
        return float(min(lightness, hue, 1))

    return max(INKS, key=clearness)


def shapes(overlay: Overlay, lattice: Lattice, ink: Colour, *, solid: bool = False) -> list[Shape]:
    """The overlay on the page, bottom layer first, in whatever units the lattice has. `solid` is for print."""
    return [
        Shape(tuple(lattice.at(*(outline + np.add(place, 0.5)).T) for outline in figure), colour, opacity)
        for places, figure, colour, opacity in _layers(overlay, lattice, ink, solid)
        for place in places
    ]


_Layer = tuple[Collection[tuple[float, float]], Figure, Colour, float]


def _layers(overlay: Overlay, lattice: Lattice, ink: Colour, solid: bool) -> Iterator[_Layer]:
    yield overlay.sight, figures.box(1, 1, 0), HIGHLIGHTER, 0.3
    yield overlay.black, figures.box(FILL, FILL, 0.1), ink, 1 if solid else FILL_OPACITY
    yield overlay.white, figures.frame(FILL, LINE), ink, 1
    yield overlay.white, figures.disc(0.13), ink, 1
    yield overlay.because, figures.ring(0.5, LINE), ORANGE, 1
    yield overlay.differ, figures.disc(0.19), PURE_WHITE, 1
    yield overlay.differ, figures.ring(0.16, LINE), ORANGE, 1
    yield {*overlay.blamed, *overlay.wrong}, figures.frame(1, LINE), RED, 1
    yield overlay.wrong, figures.disc(0.27), PURE_WHITE, 1
    yield overlay.wrong, figures.disc(0.24), RED, 1
    yield overlay.wrong, figures.cross(0.17, 0.07), PURE_WHITE, 1
    yield overlay.doubts, figures.brackets(1.02, 1.3 * LINE), ORANGE, 1
    yield overlay.repairs, figures.frame(1, LINE), GREEN, 1
    for place in overlay.doubts:
        yield from _tag(place, "?", ORANGE)
    for place, number in overlay.repairs.items():
        yield from _tag(place, "-" if number == "." else number, GREEN)
    for side in overlay.cut_off:
        yield _arrows(side, lattice.rows, lattice.cols)


def _tag(place: Place, text: str, colour: Colour) -> Iterator[_Layer]:
    """A label on the cell's top right corner, clear of the clue."""
    corner = [(place[0] - 0.41, place[1] + 0.41)]
    yield corner, figures.box(0.36, 0.2 + 0.16 * len(text), 0.18), colour, 1
    yield corner, figures.box(0.05, 0.2, 0) if text == "-" else figures.lettering(text, 0.22), PURE_WHITE, 1


def _arrows(side: str, rows: int, cols: int) -> _Layer:
    """Just inside the side, on the lines between cells, since beyond it there is no picture."""
    across, down = [col + 0.5 for col in range(cols - 1)] or [0], [row + 0.5 for row in range(rows - 1)] or [0]
    places, degrees = {
        "top": ([(-0.25, col) for col in across], 0),
        "left": ([(row, -0.25) for row in down], 90),
        "bottom": ([(rows - 0.75, col) for col in across], 180),
        "right": ([(row, cols - 0.75) for row in down], 270),
    }[side]
    return places, figures.turned(figures.arrowhead(0.36), degrees), ORANGE, 1


def _lightness(colours: Floats) -> Floats:
    return np.asarray(colours @ (0.299, 0.587, 0.114))
