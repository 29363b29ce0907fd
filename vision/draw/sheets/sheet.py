"""A sheet describes a whole picture, which is then rendered as pixels, SVG or PDF.

Its units are pixels, with y down.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import ceil, floor, sqrt
from typing import Any, NamedTuple, Self

import numpy as np
from PIL import Image

from vision.arrays import Points
from vision.draw import typeface
from vision.draw.figures import TextShape
from vision.draw.look import PRINTED_INCHES
from vision.io.page import Colour, Shape

TILE_GAP = 0.03  # of the widest tile


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, points: Points) -> Self:
        (left, top), (right, bottom) = points.reshape(-1, 2).min(axis=0), points.reshape(-1, 2).max(axis=0)
        return cls(floor(left), floor(top), ceil(right), ceil(bottom))

    @property
    def size(self) -> tuple[int, int]:
        return self.right - self.left, self.bottom - self.top

    @property
    def area(self) -> int:
        return (self.right - self.left) * (self.bottom - self.top)

    @property
    def corners(self) -> Points:
        return np.array(self, float)[[[0, 1], [2, 1], [2, 3], [0, 3]]]

    def joined(self, other: Self) -> "Box":
        return Box.around(np.array([self, other]))

    def moved(self, x: int, y: int) -> "Box":
        return Box(self.left + x, self.top + y, self.right + x, self.bottom + y)


@dataclass(frozen=True)
class TextLine:
    """A line of upright text."""

    text: str
    x: float  # where it starts, or its middle
    y: float  # its baseline
    size: float
    colour: Colour
    bold: bool = False
    centred: bool = False

    @property
    def start(self) -> float:
        return self.x - self.centred * typeface.width(self.text, self.bold) * self.size / 2


@dataclass(frozen=True, eq=False)
class Background:
    """The user's own picture, or a part of it."""

    image: Image.Image
    box: Box


@dataclass(frozen=True, eq=False)
class Sheet:
    """Its parts are painted in this order: paper, backgrounds, labels, shapes."""

    box: Box
    paper: Colour
    backgrounds: tuple[Background, ...] = ()
    labels: tuple[TextLine, ...] = ()
    shapes: tuple[Shape, ...] = ()
    info: Mapping[Any, Any] = field(default_factory=dict)  # Pillow's metadata: dpi and colour space
    true_size: bool = False  # whether its dpi gives the size at which to print it

    @property
    def points_per_pixel(self) -> float:
        return float(72 / self.info["dpi"][0] if self.true_size else 72 * PRINTED_INCHES / max(self.box.size))

    def adding(self, shapes: Iterable[Shape] = (), labels: Iterable[TextLine] = ()) -> Self:
        return replace(self, shapes=(*self.shapes, *shapes), labels=(*self.labels, *labels))

    def moved(self, x: int, y: int) -> Self:
        return replace(
            self,
            box=self.box.moved(x, y),
            backgrounds=tuple(
                Background(background.image, background.box.moved(x, y)) for background in self.backgrounds
            ),
            labels=tuple(replace(label, x=label.x + x, y=label.y + y) for label in self.labels),
            shapes=tuple(moved(shape, x, y) for shape in self.shapes),
        )


@dataclass(frozen=True, eq=False)
class SlideLayer:
    """What one slide adds to a slide show's sheet. It is drawn over the persistent shapes of earlier slides."""

    shapes: Sequence[Shape]
    persistent: Sequence[Shape] = ()  # These are shown on the later slides.
    clears: bool = False  # whether it hides the persistent shapes of earlier slides
    labels: Sequence[TextLine] = ()  # its caption


@dataclass(frozen=True, eq=False)
class PdfAddition:
    """A sheet for a page of the user's PDF. The page itself stands in for the sheet's background, if that has one."""

    page: int
    sheet: Sheet
    scale: float = 1.0  # pixels to a point


def moved(shape: Shape, x: float, y: float) -> Shape:
    shape = replace(shape, axes=np.add(shape.axes, (x, y))) if isinstance(shape, TextShape) else shape
    return replace(shape, outlines=tuple(outline + np.array([x, y]) for outline in shape.outlines))


def tiled(sheets: Sequence[Sheet]) -> Sheet:
    """Joins sheets side by side, in rows."""
    if len(sheets) == 1:
        return sheets[0]
    width, height = (max(sheet.box.size[axis] for sheet in sheets) for axis in (0, 1))
    across, gap = ceil(sqrt(len(sheets))), round(TILE_GAP * width)
    tiles = [
        sheet.moved(n % across * (width + gap) - sheet.box.left, n // across * (height + gap) - sheet.box.top)
        for n, sheet in enumerate(sheets)
    ]
    return replace(
        tiles[0],
        box=Box.around(np.array([tile.box for tile in tiles])),
        backgrounds=tuple(background for tile in tiles for background in tile.backgrounds),
        labels=tuple(label for tile in tiles for label in tile.labels),
        shapes=tuple(shape for tile in tiles for shape in tile.shapes),
    )
