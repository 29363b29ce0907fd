"""Makes a sheet of the user's own picture: all of it, cropped to the grid, or with the grid straightened."""

from dataclasses import replace

import numpy as np
from PIL import Image

from vision.arrays import Points
from vision.draw.layers import PURE_WHITE, square_lattice
from vision.draw.look import Look
from vision.draw.sheets.margins import DARK_PAPER
from vision.draw.sheets.sheet import Background, Box, Sheet
from vision.io.images.paint import coverage
from vision.io.page import Colour, PageImage, Shape
from vision.lattice import Lattice

MARGIN = 0.25  # The margin around a cropped grid, in cells. It has room for the frame and for corner labels.
LEVEL = 0.04  # A grid within this share of a cell of being level and square is only cropped, which keeps it sharp.
STRAIGHT_SIDE = 6000  # the most pixels along a straightened grid
DARK = 70  # A grid darker than this, out of 255, has a dark theme and not just a shadow.


def whole(page: PageImage, lattice: Lattice | None = None) -> Sheet:
    """A sheet of the whole page. Any margins that are added will be dark if the lattice's grid is dark."""
    image, box = page.image, Box(0, 0, *page.image.size)
    paper = _paper(image, in_pixels(lattice, page)) if lattice else PURE_WHITE
    return Sheet(box, paper, (Background(image, box),), info=image.info, true_size=page.true_size)


def in_pixels(lattice: Lattice, page: PageImage) -> Lattice:
    return Lattice(lattice.points * page.scale)


def viewed(page: PageImage, lattice: Lattice, look: Look, side: int = STRAIGHT_SIDE) -> tuple[Sheet, Lattice]:
    """The sheet of one grid, and where the grid lies on it. The lattice comes in the page's units.

    A grid that is straightened gets at most `side` pixels along it.
    """
    sheet, lattice = whole(page, lattice), in_pixels(lattice, page)
    if look.view == "original":
        return sheet, lattice
    sheet = _cropped(sheet, lattice)
    if _is_level(lattice):
        return sheet, lattice
    return (_cut_out(sheet, lattice), lattice) if look.view == "crop" else _straightened(sheet, lattice, side)


def resized(sheet: Sheet, lattice: Lattice, factor: float) -> tuple[Sheet, Lattice]:
    """Scales a sheet that holds nothing but its background."""

    def scaled(box: Box) -> Box:
        left, top, right, bottom = (round(side * factor) for side in box)
        return Box(left, top, max(right, left + 1), max(bottom, top + 1))

    (background,) = sheet.backgrounds
    image = background.image.resize(scaled(background.box).size, Image.Resampling.BICUBIC, reducing_gap=1.5)
    info = {**sheet.info, "dpi": tuple(float(dpi) * factor for dpi in sheet.info.get("dpi", (0, 0)))}
    sheet = replace(sheet, box=scaled(sheet.box), backgrounds=(Background(image, scaled(background.box)),), info=info)
    return sheet, Lattice(lattice.points * factor)


def _cropped(sheet: Sheet, lattice: Lattice) -> Sheet:
    """Removes the rest of the picture, so that a file cannot leak it. Any part past the picture's edge is blank."""
    box, (background,) = Box.around(_rim(lattice)), sheet.backgrounds
    width, height = background.image.size
    left, top = min(max(box.left, 0), width - 1), min(max(box.top, 0), height - 1)
    part = Box(left, top, max(min(box.right, width), left + 1), max(min(box.bottom, height), top + 1))
    return replace(sheet, box=box, backgrounds=(replace(background, image=background.image.crop(part), box=part),))


def _cut_out(sheet: Sheet, lattice: Lattice) -> Sheet:
    """Blanks the corners of the box around a tilted grid, which would show what is written beside it."""
    (background,) = sheet.backgrounds
    image = Image.new("RGB", background.box.size, sheet.paper)
    image.paste(background.image, mask=coverage(Shape((_rim(lattice),), sheet.paper), *background.box[:2], *image.size))
    return replace(sheet, backgrounds=(replace(background, image=image),))


def _rim(lattice: Lattice) -> Points:
    """The outline of the grid and its margin."""
    rows, cols = (np.r_[-MARGIN, 0 : cells + 1, cells + MARGIN] for cells in (lattice.rows, lattice.cols))
    points = lattice.at(rows[:, None], cols)
    return np.concatenate([points[0], points[:, -1], points[-1, ::-1], points[::-1, 0]])


def _is_level(lattice: Lattice) -> bool:
    square = square_lattice(lattice.rows, lattice.cols, lattice.pitch, 0).points
    offsets = lattice.points - square
    return bool(np.abs(offsets - offsets.mean(axis=(0, 1))).max() < LEVEL * lattice.pitch + 1)


def _straightened(sheet: Sheet, lattice: Lattice, side: int) -> tuple[Sheet, Lattice]:
    if (factor := side / (lattice.pitch * max(lattice.rows, lattice.cols))) < 1:
        sheet, lattice = resized(sheet, lattice, factor)
    (background,), cell = sheet.backgrounds, max(round(lattice.pitch), 1)
    margin = round(MARGIN * cell)
    # OpenCV counts from the middle of the first pixel.
    on_background = Lattice(lattice.points - background.box[:2] - 0.5)
    image = Image.fromarray(on_background.straighten(np.asarray(background.image), cell, margin))
    box = Box(0, 0, *image.size)
    straight = square_lattice(lattice.rows, lattice.cols, cell, margin)
    return replace(sheet, box=box, backgrounds=(Background(image, box),)), straight


def _paper(image: Image.Image, lattice: Lattice) -> Colour:
    box = Box.around(np.clip(lattice.corners, 0, np.subtract(image.size, 1)))
    sample = image.resize((32, 32), Image.Resampling.NEAREST, (box.left, box.top, box.right + 1, box.bottom + 1))
    return DARK_PAPER if np.median(np.asarray(sample.convert("L"))) < DARK else PURE_WHITE
