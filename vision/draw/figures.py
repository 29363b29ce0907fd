"""The outlines of simple figures. Their points are (row, col) offsets from a cell's centre, measured in cells."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from vision.arrays import Points
from vision.draw import typeface
from vision.io.page import Shape

Figure = tuple[Points, ...]  # An outline inside another is a hole.

ARC_STEPS = 9  # With this many segments to a quarter circle, no corner shows even in a 300-pixel cell.


@dataclass(frozen=True, eq=False, kw_only=True)
class TextShape(Shape):
    """Bold text that lies on the page. Pixels get its outlines; SVG and PDF get the text, in the same place."""

    text: str
    axes: Points  # the start of its baseline, and the points one font size along and one down from there

    @property
    def matrix(self) -> str:
        """The text's transform, in the notation that SVG and PDF share."""
        origin, along, down = self.axes
        return " ".join(f"{n:.3f}" for n in (*(along - origin), *(down - origin), *origin))


@lru_cache(maxsize=256)  # The viewfinder asks for the same few on every frame.
def box(height: float, width: float, radius: float) -> Figure:
    """A rectangle with round corners."""
    angles = np.linspace(0, np.pi / 2, ARC_STEPS + 1 if radius else 1) + np.arange(4)[:, None] * np.pi / 2
    centres = np.array([[1, 1], [1, -1], [-1, -1], [-1, 1]]) * (height / 2 - radius, width / 2 - radius)
    return ((centres[:, None] + radius * np.dstack([np.sin(angles), np.cos(angles)])).reshape(-1, 2),)


def disc(radius: float) -> Figure:
    return box(2 * radius, 2 * radius, radius)


def ring(radius: float, line: float) -> Figure:
    return disc(radius) + disc(radius - line)


def frame(side: float, line: float) -> Figure:
    return box(side, side, 1.5 * line) + box(side - 2 * line, side - 2 * line, line / 2)


def hatching(side: float, line: float, stripes: int) -> Figure:
    """A square frame, with diagonal stripes in it."""
    half = side / 2 - line

    def ends(offset: float) -> Points:
        """The two ends of the diagonal on which row + col equals the offset."""
        near, far = max(offset - half, -half), min(offset + half, half)
        return np.array([[near, far], [far, near]])

    edges = np.linspace(-2 * half, 2 * half, 2 * stripes + 2)[1:-1].reshape(-1, 2)
    bands = []
    for low, high in edges:
        (a, b), (c, d) = ends(low), ends(high)
        corners = ([[half, -half]], [[-half, half]]) if low < 0 < high else ([], [])
        bands.append(np.array([a, b, *corners[0], d, c, *corners[1]]))
    return box(side, side, 0) + box(2 * half, 2 * half, 0) + tuple(bands)


def brackets(side: float, line: float) -> Figure:
    """The four corners of a frame."""
    out, end = side / 2, side / 6
    corner = np.array([[out, out], [out, end], [out - line, end], [out - line] * 2, [end, out - line], [end, out]])
    return tuple(corner * (down, across) for down in (1, -1) for across in (1, -1))


def cross(reach: float, line: float) -> Figure:
    half = line / 2
    arm = np.array([[half, half], [reach, half], [reach, -half]])
    return (np.concatenate([turned((arm,), 45 - 90 * quarter)[0] for quarter in range(4)]),)


def arrowhead(size: float) -> Figure:
    """An arrowhead that points up."""
    return (np.array([[-0.5, 0], [0.5, 0.6], [0.2, 0], [0.5, -0.6]]) * size,)


def turned(figure: Figure, degrees: float) -> Figure:
    """The figure rotated anticlockwise."""
    sin, cos = np.sin(np.radians(degrees)), np.cos(np.radians(degrees))
    return tuple(outline @ np.array([[cos, sin], [-sin, cos]]) for outline in figure)


@lru_cache(maxsize=4096)
def lettering(text: str, height: float) -> Figure:
    """Bold text as outlines, so that it bends with the page. `height` is that of a digit."""
    glyphs = typeface.glyphs(text, bold=True)
    outlines = (
        np.add(line, (glyph.x, glyph.y)) for glyph in glyphs for line in typeface.outlines(glyph.face, glyph.id)
    )
    return tuple(text_to_figure(text, height, outline) for outline in outlines)


def text_to_figure(text: str, height: float, points: Points) -> Points:
    """Maps (x, y) points, in font sizes from the start of the text's baseline, to a figure's coordinates."""
    middle = np.array([typeface.width(text, True), -typeface.DIGIT_HEIGHT]) / 2
    return np.asarray((points - middle)[:, ::-1] * height / typeface.DIGIT_HEIGHT)
