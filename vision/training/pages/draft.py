"""A page while it is being drawn, with the ground truth about its cells."""

from dataclasses import dataclass, field
from random import Random

import cv2
import numpy as np

from vision.arrays import Pixels, Points
from vision.evidence import Style
from vision.lattice import Lattice
from vision.recognise.network import Kind
from vision.training.pages.design import Design
from vision.training.pages.typefaces import Face, set_text

Place = tuple[int, int]


@dataclass
class CellTruth:
    kind: Kind = Kind.EMPTY
    text: str = ""
    written: bool = False
    struck: bool = False
    circled: bool = False
    mark: str = "."
    style: Style | None = Style.NONE  # None means that it is ambiguous.
    pencilled: bool = False  # Its number was added by the player, among printed clues.
    covered: bool | None = False  # None means that it is ambiguous.
    lost: float = 0.0  # This share of its number, or else of its middle, is covered.
    ink: Pixels | None = None  # This is the mask of its number, which is centred at the pixel `at`.
    at: Points | None = None
    middle: tuple[float, float] = (0.0, 0.0)  # This is the number's centre, in cells from the cell's.
    extent: tuple[float, float] = (0.55, 0.55)  # These are the width and height of its ink, in cells.


@dataclass
class Draft:
    random: Random
    design: Design
    pixels: Pixels
    lattice: Lattice
    cells: dict[Place, CellTruth]
    pen: Pixels  # All handwriting goes into this one mask, so that strokes which cross get no darker.
    others: list[Lattice] = field(default_factory=list)  # These are the other grids on the page.
    keypads: list[int] = field(default_factory=list)  # These sides have a keypad.
    folds: list[tuple[Points, Points]] = field(default_factory=list)  # Each is a point on a fold, and its normal.

    def __post_init__(self) -> None:
        points = self.lattice.points
        self.centres = (points[1:, 1:] + points[:-1, :-1] + points[1:, :-1] + points[:-1, 1:]) / 4
        self.hidden = self.blank()  # This marks where a bar or another sheet lies over a whole side.
        # This is the size of a cell.
        self.extent = (points[-1, -1] - points[0, 0]) / (self.lattice.cols, self.lattice.rows)

    def put(self, place: Place, text: str, ink: Pixels, at: Points) -> None:
        """Records that a cell holds this text."""
        truth, (x, y) = self.cells[place], (at - self.centres[place]) / self.extent
        truth.text, truth.ink, truth.at, truth.middle = text, ink, at, (x, y)
        truth.extent = tuple(np.maximum(cv2.boundingRect(ink)[2:], 1) / self.extent)

    def blank(self) -> Pixels:
        return np.zeros(self.pixels.shape[:2], np.uint8)

    def near(self, place: Place, slip: float) -> Points:
        """Returns a random point about `slip` cells from the cell's middle."""
        off = [min(max(self.random.gauss(0, slip), -2.2 * slip), 2.2 * slip) * self.design.cell for _ in "xy"]
        return np.asarray(self.centres[place] + off)


def printed(
    face: Face, text: str, height: float, widest: float, stretch: float = 1, bold: bool = False, tracking: float = 1
) -> Pixels:
    """Returns the mask of a text whose digits are `height` pixels high, squeezed to fit if necessary."""
    mask, eight = set_text(face, text, tracking)
    if bold:
        mask = cv2.dilate(np.pad(mask, 2), np.ones((3, 3), np.uint8))
    tall = height / eight
    wide = min(tall * stretch, widest / mask.shape[1])
    tall = min(tall, wide * 1.4)
    size = max(2, round(mask.shape[1] * wide)), max(2, round(mask.shape[0] * tall))
    return cv2.resize(mask, size, interpolation=cv2.INTER_AREA)
