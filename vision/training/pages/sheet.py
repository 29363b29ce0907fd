"""A page being drawn, and the truth about its cells."""

from dataclasses import dataclass, field
from random import Random

import cv2
import numpy as np

from vision.arrays import Pixels, Points
from vision.lattice import Lattice
from vision.recognise.network import Kind
from vision.training.pages.look import Look
from vision.training.pages.typefaces import Face, set_text

Place = tuple[int, int]


@dataclass
class Truth:
    kind: Kind = Kind.EMPTY
    text: str = ""
    written: bool = False
    struck: bool = False
    circled: bool = False
    mark: str = "."
    covered: bool | None = False  # None where it could be called either
    ink: Pixels | None = None  # of its number, and where that has its middle
    at: Points | None = None


@dataclass
class Sheet:
    random: Random
    look: Look
    pixels: Pixels
    lattice: Lattice
    cells: dict[Place, Truth]
    pen: Pixels  # all that is written by hand, as one mask: strokes that cross get no darker
    others: list[Lattice] = field(default_factory=list)  # more grids on the page

    def __post_init__(self) -> None:
        points = self.lattice.points
        self.centres = (points[1:, 1:] + points[:-1, :-1] + points[1:, :-1] + points[:-1, 1:]) / 4
        self.hidden = self.blank()  # where a bar or another sheet lies over a whole side

    def blank(self) -> Pixels:
        return np.zeros(self.pixels.shape[:2], np.uint8)

    def near(self, place: Place, slip: float) -> Points:
        """A point about `slip` cells from the cell's middle."""
        off = [min(max(self.random.gauss(0, slip), -2.2 * slip), 2.2 * slip) * self.look.cell for _ in "xy"]
        return np.asarray(self.centres[place] + off)


def printed(face: Face, text: str, height: float, widest: float, stretch: float = 1, bold: bool = False) -> Pixels:
    """The ink of a text whose digits are `height` pixels high, squeezed to fit if need be."""
    mask, eight = set_text(face, text, 1.0)
    if bold:
        mask = cv2.dilate(np.pad(mask, 2), np.ones((3, 3), np.uint8))
    tall = height / eight
    wide = min(tall * stretch, widest / mask.shape[1])
    tall = min(tall, wide * 1.4)
    size = max(2, round(mask.shape[1] * wide)), max(2, round(mask.shape[0] * tall))
    return cv2.resize(mask, size, interpolation=cv2.INTER_AREA)
