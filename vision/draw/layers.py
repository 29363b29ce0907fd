"""Turns an overlay into shapes. Each meaning has a shape of its own, so that none depends on colour alone.

filled square      shaded                    corner brackets and "?"   in doubt
dot                unshaded                  frame and a number        repaired to that number
cross on a disc    a wrong mark              red frame                 clues that clash, or a broken rule
ring               the reason for a hint     small ring on a wash      differs between solutions
pale wash          a line of sight           arrowheads                the grid may go on this way
violet frame       the supposed cell         violet square or ring     what would follow, numbered
teal label         what was read there       small number              the step that settles the cell
paper patch        the user's clue or mark   heavy black frame         the cell that a hint settles
green wash, "10?"  a number that would mend the puzzle
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import groupby

import numpy as np

from vision.arrays import Floats, Pixels
from vision.draw import figures
from vision.draw.figures import Figure
from vision.draw.look import PLAIN, PRINTED_INCHES, Look
from vision.draw.overlay import Overlay, Place
from vision.io.page import Colour, Shape
from vision.lattice import Lattice

INKS: tuple[Colour, ...] = ((40, 62, 190), (255, 196, 40), (0, 200, 170), (150, 20, 130))  # best first
PURE_WHITE: Colour = (255, 255, 255)
PURE_BLACK: Colour = (0, 0, 0)
RED: Colour = (214, 32, 40)
ORANGE: Colour = (226, 104, 0)
GREEN: Colour = (0, 138, 92)
VIOLET: Colour = (146, 56, 214)
TEAL: Colour = (0, 116, 136)
PATCH: Colour = (253, 252, 247)
GRAPHITE: Colour = (60, 60, 70)
HIGHLIGHTER: Colour = (255, 214, 0)

FILL = 0.88  # Shading covers this share of a cell's width, so that the grid's lines stay visible.
FILL_OPACITY = 0.92  # A little of the paper's light and grain shows through, as it does through ink.
LINE = 0.06
STRIPES = 5
TOP_LEFT, TOP_RIGHT, BOTTOM_RIGHT = (-0.34, -0.3), (-0.41, 0.41), (0.43, 0.33)  # where a cell's labels go
TOP = (-0.52, 0.0)
MOST_FIXES = 2  # A label with more numbers would run into the next one.
MOST_RINGED = 300  # More open cells get only their wash, which is then plain to see and far quicker to draw.
PALE_INK = 150  # A label that is lighter than this, out of 255, gets black text.
CLEAR_LIGHTNESS = 55  # An ink that is this much lighter or darker than the paper stands out even in grey.
CLEAR_HUE = 70  # It must also differ by this much in one channel, even from the deepest shadow on the page.
DPI = 240  # of a typed puzzle's clean grid
LONGER_SIDE = round(DPI * PRINTED_INCHES)
CELL = (40, 120)  # the smallest and the largest size of its cells, in pixels


def clean_grid_lattice(rows: int, cols: int, longer_side: int = LONGER_SIDE) -> Lattice:
    """The lattice of a clean grid, in pixels from the picture's corner."""
    cell = int(np.clip(longer_side // max(rows, cols), *CELL))
    return square_lattice(rows, cols, cell, cell // 2)


def square_lattice(rows: int, cols: int, cell: float, margin: float) -> Lattice:
    return Lattice(np.dstack(np.meshgrid(np.arange(cols + 1.0), np.arange(rows + 1.0))) * cell + margin)


def choose_ink(pixels: Pixels, lattice: Lattice) -> Colour:
    """The first ink that stands out all over this grid, or else the one that comes nearest."""
    rows, cols = ((np.arange(n)[:, None] + (0.2, 0.8)).ravel() for n in (lattice.rows, lattice.cols))
    x, y = np.rint(lattice.at(rows[:, None], cols)).astype(int).reshape(-1, 2).T
    paper = pixels[y.clip(0, pixels.shape[0] - 1), x.clip(0, pixels.shape[1] - 1)].astype(float)

    def contrast(ink: Colour) -> float:
        lightness = abs(_lightness(np.array(ink)) - np.median(_lightness(paper))) / CLEAR_LIGHTNESS
        hue = np.percentile(np.abs(paper - ink).max(axis=1), 2) / CLEAR_HUE
        return float(min(lightness, hue, 1))

    return max(INKS, key=contrast)


def shapes(overlay: Overlay, lattice: Lattice, ink: Colour, look: Look = PLAIN) -> list[Shape]:
    """The overlay's shapes, bottom layer first, in the lattice's units. The look's colour overrides `ink`."""
    return place_layers(_layers(overlay, lattice, look.colour or ink, look), lattice)


Layer = tuple[Collection[tuple[float, float]], Figure, Colour, float]  # the cells, what goes in each, and its opacity


def place_layers(layers: Iterable[Layer], lattice: Lattice) -> list[Shape]:
    placed = []
    for places, figure, colour, opacity in layers:
        if places:
            centres = np.array([*places])[:, None] + 0.5
            outlines = (lattice.at(*np.moveaxis(outline + centres, 2, 0)) for outline in figure)  # in all the cells
            placed += [Shape(in_one_cell, colour, opacity) for in_one_cell in zip(*outlines, strict=True)]
    return placed


def _layers(overlay: Overlay, lattice: Lattice, ink: Colour, look: Look) -> Iterator[Layer]:
    opacity = FILL_OPACITY if look.opacity is None else look.opacity
    yield from _patches(overlay.edits)
    yield overlay.sight, figures.box(1, 1, 0), HIGHLIGHTER, 0.3
    yield overlay.black, shading(look.style, printed=opacity == 1), ink, opacity
    # The frame is black with white edges, so that one of the two stands out on any ground.
    yield overlay.targets, figures.frame(1.3, 5.5 * LINE), PURE_WHITE, 1
    yield overlay.targets, figures.frame(1.06, 2.2 * LINE), PURE_BLACK, 1
    yield [place for place in overlay.white if place not in overlay.targets], figures.frame(FILL, LINE), ink, 1
    yield overlay.white, figures.disc(0.13), ink, 1
    yield overlay.dotted, figures.disc(0.09), ink, 1
    yield overlay.because, figures.ring(0.5, LINE), ORANGE, 1
    for place, step in overlay.order.items():
        yield from tag(place, str(step), ink, TOP_LEFT, 0.85)
    yield from _supposition(overlay)
    for place, text in overlay.seen.items():
        yield from tag(place, text, TEAL, BOTTOM_RIGHT)
    yield from wash(overlay.open, ORANGE, 0.4)
    if len(overlay.open) <= MOST_RINGED:
        yield overlay.open, figures.disc(0.19), PURE_WHITE, 1
        yield overlay.open, figures.ring(0.16, LINE), ORANGE, 1
    yield {*overlay.blamed, *overlay.wrong}, figures.frame(1, LINE), RED, 1
    yield overlay.wrong, figures.disc(0.27), PURE_WHITE, 1
    yield overlay.wrong, figures.disc(0.24), RED, 1
    yield overlay.wrong, figures.cross(0.17, 0.07), PURE_WHITE, 1
    yield overlay.doubts, figures.brackets(1.02, 1.3 * LINE), ORANGE, 1
    yield overlay.repairs, figures.frame(1, LINE), GREEN, 1
    for place in overlay.doubts:
        yield from tag(place, "?", ORANGE)
    for place, number in overlay.repairs.items():
        yield from tag(place, "-" if number == "." else number, GREEN)
    yield from _fixes(overlay.fixes)
    for side in overlay.cut_off:
        yield _arrows(side, lattice.rows, lattice.cols)


def wash(cells: Iterable[Place], colour: Colour, opacity: float) -> Iterator[Layer]:
    """One strip for each run of cells in a row. It has a point at each grid line, so that it bends with the page."""
    for (row, _), run in groupby(enumerate(sorted(cells)), lambda item: (item[1][0], item[1][1] - item[0])):
        cols = [col for _, (_, col) in run]
        along = np.r_[0 : len(cols) + 1, len(cols) : -1 : -1] - 0.5
        yield [(row, cols[0])], (np.column_stack([np.repeat([-0.5, 0.5], len(cols) + 1), along]),), colour, opacity


def _patches(edits: Mapping[Place, str]) -> Iterator[Layer]:
    """The user's own clues and marks, on patches that cover the print, as the web page shows them."""
    yield edits, figures.box(0.9, 0.9, 0), PATCH, 1
    yield edits, figures.frame(0.9, LINE / 2), INKS[0], 1
    for place, value in edits.items():
        if value in ("#", "o"):
            yield [place], figures.box(0.78, 0.78, 0) if value == "#" else figures.disc(0.11), GRAPHITE, 1
        elif value != ".":
            yield [place], figures.lettering(value, min(0.44, 0.95 / len(value))), INKS[0], 1


def _fixes(fixes: Mapping[Place, Sequence[str]]) -> Iterator[Layer]:
    """The label stands on the cell's top line, so that the printed clue can be compared with it."""
    yield fixes, figures.box(1, 1, 0), GREEN, 0.22
    yield fixes, figures.frame(1.08, 1.7 * LINE), GREEN, 1
    for place, numbers in fixes.items():
        text = "/".join(numbers[:MOST_FIXES]) + (".." if len(numbers) > MOST_FIXES else "?")
        yield from tag(place, text, GREEN, TOP)


def shading(style: str, *, printed: bool) -> Figure:
    """Solid ink fills its cell from line to line, as in a printed solution."""
    if style == "hatch":
        return figures.hatching(FILL, 0.7 * LINE, STRIPES)
    if style == "outline":
        return figures.frame(FILL, 2.2 * LINE)
    return figures.box(1, 1, 0) if printed else figures.box(FILL, FILL, 0.1)


def _supposition(overlay: Overlay) -> Iterator[Layer]:
    """The supposed cell shows its true mark, so that nobody copies the wrong one. Its label shows the supposition."""
    for number, link in enumerate(overlay.chain, 1):
        for place, mark in link.items():
            black = mark == "#"
            yield [place], figures.box(0.7, 0.7, 0.06) if black else figures.disc(0.3), VIOLET, 1
            if not black:
                yield [place], figures.disc(0.25), PURE_WHITE, 1
            height = 0.3 if number < 10 else 0.24
            yield [place], figures.lettering(str(number), height), PURE_WHITE if black else VIOLET, 1
    yield overlay.breaks, figures.frame(1.04, 1.3 * LINE), RED, 1
    for place in overlay.breaks:
        yield from tag(place, "×", RED, BOTTOM_RIGHT, 1.15)
    yield overlay.supposed, figures.frame(1.08, 1.3 * LINE), VIOLET, 1
    for place, mark in overlay.supposed.items():
        yield from tag(place, f"{mark}?", VIOLET, size=1.25)


def tag(
    place: Place, text: str, colour: Colour, corner: tuple[float, float] = TOP_RIGHT, size: float = 1
) -> Iterator[Layer]:
    """A label on a corner of the cell, clear of the clue. A mark's sign becomes a small picture of the mark."""
    row, col = place[0] + corner[0], place[1] + corner[1]
    height, pitch = 0.36 * size, 0.17 * size
    lettered = contrasting(colour)
    yield [(row, col)], figures.box(height, height + pitch * (len(text) - 1), height / 2), colour, 1
    for index, sign in enumerate(text):
        at = [(row, col + pitch * (index - (len(text) - 1) / 2))]
        if sign == "#":
            yield at, figures.box(0.22 * size, 0.22 * size, 0), PURE_WHITE, 1
            yield at, figures.box(0.17 * size, 0.17 * size, 0), PURE_BLACK, 1
        else:
            yield at, _sign(sign, size), lettered, 1


def _sign(sign: str, size: float) -> Figure:
    if sign == "o":
        return figures.disc(0.07 * size)
    if sign == "×":
        return figures.cross(0.12 * size, 0.05 * size)
    return figures.box(0.05 * size, 0.2 * size, 0) if sign == "-" else figures.lettering(sign, 0.22 * size)


def _arrows(side: str, rows: int, cols: int) -> Layer:
    """Arrowheads for a side that is cut off. They lie just inside it, since the picture ends there."""
    across, down = [col + 0.5 for col in range(cols - 1)] or [0], [row + 0.5 for row in range(rows - 1)] or [0]
    places, degrees = {
        "top": ([(-0.25, col) for col in across], 0),
        "left": ([(row, -0.25) for row in down], 90),
        "bottom": ([(rows - 0.75, col) for col in across], 180),
        "right": ([(row, cols - 0.75) for row in down], 270),
    }[side]
    return places, figures.turned(figures.arrowhead(0.36), degrees), ORANGE, 1


def contrasting(colour: Colour) -> Colour:
    return PURE_BLACK if _lightness(np.array(colour)) > PALE_INK else PURE_WHITE


def _lightness(colours: Floats) -> Floats:
    return np.asarray(colours @ (0.299, 0.587, 0.114))
