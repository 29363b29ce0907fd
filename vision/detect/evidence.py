"""The picture in grey at halving sizes, and the four-sided shapes that its ink encloses at each."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Mask, Pixels, Points

DARK_INK, LIGHT_INK = 1, -1

# Shapes are sought at every size, so each of these lengths in pixels stands for the same share of some cell.
SMALLEST_LEVEL = 40  # three cells of a size that can still be told from their lines
LARGEST_SEARCHED = 8.5e6  # pixels; keeps 16-pixel cells whole on a 4K desktop, and halves a phone photo
NEIGHBOURHOOD = 9  # ink is darker than the mean of a square this wide
INK_DEPTHS = (2, 1, 5)  # grey levels: as low as the usual grain allows, then for faint lines, and for heavy grain
CHEAP = 2.5e5  # pixels; a larger level is tried at the first depth alone
CELL_SIDES = (6, 64)  # more than a factor of four, so that every cell is seen at two or three sizes
SMALLEST_FRAME = 48
SQUARENESS = 0.82  # a shape's share that its four corners span: 1 for a cell, 0.64 for a circle
LONGEST = 2.2  # a square's two sides differ by less, even at a tilt of 60°


class Pyramid:
    """The picture in grey; each level is half as wide as the one before."""

    def __init__(self, pixels: Pixels) -> None:
        self.levels = [cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY) if pixels.ndim == 3 else pixels]
        while min(self.levels[-1].shape) >= 2 * SMALLEST_LEVEL:
            height, width = (side // 2 for side in self.levels[-1].shape)
            even = self.levels[-1][: 2 * height, : 2 * width]
            self.levels.append(cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA))

    def for_pitch(self, pitch: float, at_least: float) -> tuple[Pixels, float]:
        """The smallest level on which a cell is still `at_least` pixels wide, and its scale."""
        level = int(np.clip(np.floor(np.log2(max(pitch, 1) / at_least)), 0, len(self.levels) - 1))
        return self.levels[level], 0.5**level

    def inside(self, points: Points) -> Points:
        """How many pixels each point lies within the picture's edge; negative outside."""
        far = np.array(self.levels[0].shape[::-1]) - 0.5
        return np.asarray(np.minimum(points + 0.5, far - points).min(axis=-1))


@dataclass(frozen=True, eq=False)
class Frame:
    """A large four-sided outline of ink."""

    corners: Points
    outline: Points


@dataclass(frozen=True, eq=False)
class Shapes:
    """What one level shows, taking the ink as dark or as light. Corners are in that level's pixels."""

    scale: float
    polarity: int
    paper: Mask
    cells: Points  # n × 4 × 2: patches of paper shaped like a cell
    frames: list[Frame]

    def in_picture(self, points: Points) -> Points:
        return (points + 0.5) / self.scale - 0.5


def find_shapes(pyramid: Pyramid) -> list[Shapes]:
    """From the finest level to the coarsest."""
    last = len(pyramid.levels) - 1
    levels = [level for level, grey in enumerate(pyramid.levels) if grey.size <= LARGEST_SEARCHED or level == last]
    with ThreadPoolExecutor(min(2, cv2.getNumThreads())) as pool:  # OpenCV traces outlines on one core only
        tasks = [pool.submit(_shapes, pyramid, level, ink) for level in levels for ink in (DARK_INK, LIGHT_INK)]
    return [shapes for task in tasks for shapes in task.result()]


def _shapes(pyramid: Pyramid, level: int, polarity: int) -> list[Shapes]:
    grey = pyramid.levels[level]
    smooth, mean = cv2.GaussianBlur(grey, (3, 3), 0), cv2.blur(grey, (NEIGHBOURHOOD, NEIGHBOURHOOD))
    depth = cv2.subtract(mean, smooth) if polarity == DARK_INK else cv2.subtract(smooth, mean)
    depths = INK_DEPTHS if grey.size <= CHEAP else INK_DEPTHS[:1]
    papers = [cv2.threshold(depth, least, 255, cv2.THRESH_BINARY_INV)[1] for least in depths]
    return [Shapes(0.5**level, polarity, paper, *_enclosed(paper)) for paper in papers]


def _enclosed(paper: Mask) -> tuple[Points, list[Frame]]:
    # Widening the ink closes the gaps where a dashed line meets another, and leaves fewer specks to trace.
    outlines, _ = cv2.findContours(cv2.erode(paper, np.ones((2, 2), np.uint8)), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    cells, frames = [], []
    for outline in outlines:
        if len(outline) < 4:
            continue
        area = cv2.contourArea(outline, oriented=True)  # negative around paper, positive around ink
        if CELL_SIDES[0] ** 2 <= -area <= CELL_SIDES[1] ** 2:
            if (corners := _four_corners(outline, -area)) is not None:
                cells.append(corners)
        elif area >= SMALLEST_FRAME**2 and (corners := _four_corners(outline, area)) is not None:
            frames.append(Frame(corners - 0.5, outline[:, 0] - 0.5))
    found = np.array(cells, float).reshape(-1, 4, 2) - 0.5
    sides = np.linalg.norm(found - np.roll(found, 1, axis=1), axis=2)
    whole = ((found > 0) & (found < np.array(paper.shape[::-1]) - 2)).all(axis=(1, 2))
    return found[whole & (sides.max(axis=1) < LONGEST * sides.min(axis=1))], frames


def _four_corners(outline: Points, area: float) -> Points | None:
    hull = cv2.convexHull(outline)
    hull_area = cv2.contourArea(hull)
    if area < SQUARENESS * hull_area:
        return None
    corners = cv2.approxPolyDP(hull, 0.22 * hull_area**0.5, closed=True)
    return corners[:, 0] if len(corners) == 4 and cv2.contourArea(corners) > SQUARENESS * hull_area else None
