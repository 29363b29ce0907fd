"""The lattice of a grid: where each crossing of its lines lies in the picture. Cropping and drawing both follow it."""

from dataclasses import dataclass, replace
from functools import cached_property
from statistics import median
from typing import Self

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision.arrays import Pixels, Points
from vision.evidence import SIDES


@dataclass(frozen=True, eq=False)
class Lattice:
    points: Points  # This is an array of (rows + 1) × (cols + 1) × 2, from the puzzle's top left corner.
    cut_off: tuple[str, ...] = ()  # The grid may continue past these SIDES.

    @classmethod
    def from_corners(cls, corners: ArrayLike, rows: int, cols: int) -> Self:
        """Returns a flat grid in perspective. Its corners are given clockwise from the top left."""
        square = np.array([[0, 0], [cols, 0], [cols, rows], [0, rows]], np.float32)
        matrix = cv2.getPerspectiveTransform(square, np.asarray(corners, np.float32))
        steps = np.dstack(np.meshgrid(np.arange(cols + 1.0), np.arange(rows + 1.0)))
        return cls(cv2.perspectiveTransform(steps, matrix))

    @property
    def rows(self) -> int:
        return int(self.points.shape[0]) - 1

    @property
    def cols(self) -> int:
        return int(self.points.shape[1]) - 1

    @property
    def corners(self) -> Points:
        """The four outer corners, clockwise from the puzzle's top left."""
        return self.points[[0, 0, -1, -1], [0, -1, -1, 0]]

    @cached_property
    def cell_size(self) -> tuple[float, float]:
        """The width and the height of a typical cell, in pixels."""
        points = self.points[..., 0] + 1j * self.points[..., 1]
        steps = points[:, 1:] - points[:, :-1], points[1:] - points[:-1]
        # `np.median` is slower on so few values.
        width, height = (median(np.abs(step).ravel().tolist()) for step in steps)
        return float(width), float(height)

    @property
    def pitch(self) -> float:
        """The side of a square with the area of a typical cell, in pixels."""
        return float((self.cell_size[0] * self.cell_size[1]) ** 0.5)

    @property
    def spacings(self) -> list[Points]:
        """The mean height of each row, and the mean width of each column, in pixels."""
        return [np.linalg.norm(np.diff(self.points, axis=axis), axis=2).mean(axis=1 - axis) for axis in (0, 1)]

    def at(self, row: ArrayLike, col: ArrayLike) -> Points:
        """Returns the picture's (x, y) for positions that are counted in cells.

        For example, (0.5, 0.5) is the middle of the first cell. The arguments broadcast, and may lie outside the grid.
        """
        y, x = np.broadcast_arrays(np.asarray(row, float), np.asarray(col, float))
        r, c = np.clip(np.floor(y), 0, self.rows - 1).astype(int), np.clip(np.floor(x), 0, self.cols - 1).astype(int)
        down, across, p = (y - r)[..., None], (x - c)[..., None], self.points
        upper = p[r, c] + across * (p[r, c + 1] - p[r, c])
        lower = p[r + 1, c] + across * (p[r + 1, c + 1] - p[r + 1, c])
        return np.asarray(upper + down * (lower - upper))

    def turned(self, quarters: int) -> Self:
        """Returns the same grid, with its cells numbered as `np.rot90` would turn them."""
        cut_off = tuple(side for i, side in enumerate(SIDES) if SIDES[(i + quarters) % 4] in self.cut_off)
        return replace(self, points=np.rot90(self.points, quarters).copy(), cut_off=cut_off)

    def upright(self) -> Self:
        """Returns the same grid, numbered so that it is not mirrored and its rows are as level as they can be."""
        clockwise = cv2.contourArea(self.corners.astype(np.float32), oriented=True) > 0
        mirrored = tuple(SIDES[3 - SIDES.index(side)] for side in self.cut_off)
        whole = self if clockwise else replace(self, points=self.points.transpose(1, 0, 2), cut_off=mirrored)
        sides = np.roll(whole.corners, -1, axis=0) - whole.corners
        return whole.turned(int(np.argmax(sides[:, 0] / (np.linalg.norm(sides, axis=1) + 1e-9))))

    def resized(self, top: int, right: int, bottom: int, left: int) -> Self:
        """Returns the grid with so many more rows or columns on each side. A negative number removes some."""
        rows, cols = np.arange(-top, self.rows + bottom + 1), np.arange(-left, self.cols + right + 1)
        return replace(self, points=self.at(rows[:, None], cols))

    def part(self, rows: slice, cols: slice) -> Self:
        """Returns the lattice of only those cells."""
        (top, bottom, _), (left, right, _) = rows.indices(self.rows), cols.indices(self.cols)
        return replace(self, points=self.points[top : bottom + 1, left : right + 1])

    def divided(self, parts: int) -> Self:
        """Returns the lattice with each cell cut into so many parts each way."""
        rows, cols = (np.arange(cells * parts + 1) / parts for cells in (self.rows, self.cols))
        return replace(self, points=self.at(rows[:, None], cols))

    def scaled(self, factor: float) -> Self:
        """Returns the same grid in a copy of the picture that is `factor` times as wide."""
        return replace(self, points=(self.points + 0.5) * factor - 0.5)

    def straighten(self, pixels: Pixels, cell: int, margin: int = 0) -> Pixels:
        """Returns the rectified grid, with `cell` pixels to a cell and `margin` pixels around it."""
        return cv2.remap(pixels, *self.sampling(cell, margin), cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)

    def sampling(self, cell: int | tuple[int, int], margin: int | tuple[int, int] = 0) -> tuple[Points, Points]:
        """Returns the picture's x and y for each pixel of the straightened grid. A pair is a width and a height."""
        cols, rows = (
            (np.arange(count * side + 2 * extra) + 0.5 - extra) / side
            for count, side, extra in zip(
                (self.cols, self.rows), np.broadcast_to(cell, 2), np.broadcast_to(margin, 2), strict=True
            )
        )
        down, across = _blend(rows, self.rows), _blend(cols, self.cols)
        x, y = (down @ self.points[..., axis].astype(np.float32) @ across.T for axis in (0, 1))
        return x, y

    def region(self, pixels: Pixels, pitch: float) -> tuple[Pixels, "Lattice"]:
        """Crops the picture to the grid and shrinks it until a cell is at most `pitch` wide. Returns it with its
        lattice.
        """
        points, reach = self.points.reshape(-1, 2), self.pitch
        size = np.array(pixels.shape[1::-1])
        low = np.clip(points.min(axis=0) - reach, 0, size - 1).astype(int)
        high = np.clip(points.max(axis=0) + reach, low + 1, size).astype(int)
        part, moved = pixels[low[1] : high[1], low[0] : high[0]], Lattice(self.points - low)
        # Halving is by far the quickest way to shrink a picture.
        while reach >= 2 * pitch and min(part.shape[:2]) >= 2:
            part, moved, reach = halved(part), moved.scaled(0.5), reach / 2
        scale = pitch / reach
        if scale >= 1 or min(part.shape[:2]) * scale < 1:
            return part, moved
        return cv2.resize(part, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), moved.scaled(scale)


def halved(pixels: Pixels) -> Pixels:
    height, width = (side // 2 for side in pixels.shape[:2])
    return cv2.resize(pixels[: 2 * height, : 2 * width], (width, height), interpolation=cv2.INTER_AREA)


def _blend(places: Points, cells: int) -> Points:
    """Returns the weights that interpolate each position, counted in cells, between the two nearest lines."""
    before = np.clip(np.floor(places), 0, cells - 1).astype(int)
    weights = np.zeros((len(places), cells + 1), np.float32)
    weights[np.arange(len(places)), before] = 1 - (places - before)
    weights[np.arange(len(places)), before + 1] = places - before
    return weights
