"""Where every crossing of a grid lies in the picture. Cropping and drawing both follow it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision.arrays import Pixels, Points
from vision.evidence import SIDES


@dataclass(frozen=True, eq=False)
class Lattice:
    points: Points  # (rows + 1) × (cols + 1) × 2, from the puzzle's top left
    cut_off: tuple[str, ...] = ()  # the SIDES past which the grid may go on

    @classmethod
    def from_corners(cls, corners: ArrayLike, rows: int, cols: int) -> Self:
        """A flat grid in perspective, from its corners clockwise from the top left."""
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
        """Clockwise from the puzzle's top left."""
        return self.points[[0, 0, -1, -1], [0, -1, -1, 0]]

    @cached_property
    def pitch(self) -> float:
        """The side of a typical cell, in pixels."""
        sides = [np.median(np.linalg.norm(np.diff(self.points, axis=axis), axis=2)) for axis in (0, 1)]
        return float(np.sqrt(sides[0] * sides[1]))

    def at(self, row: ArrayLike, col: ArrayLike) -> Points:
        """The picture's (x, y) at places counted in cells: (0.5, 0.5) is the middle of the first cell.

        The arguments broadcast, and may lie outside the grid.
        """
        y, x = np.broadcast_arrays(np.asarray(row, float), np.asarray(col, float))
        r, c = np.clip(np.floor(y), 0, self.rows - 1).astype(int), np.clip(np.floor(x), 0, self.cols - 1).astype(int)
        down, across, p = (y - r)[..., None], (x - c)[..., None], self.points
        upper = p[r, c] + across * (p[r, c + 1] - p[r, c])
        lower = p[r + 1, c] + across * (p[r + 1, c + 1] - p[r + 1, c])
        return np.asarray(upper + down * (lower - upper))

    def turned(self, quarters: int) -> Self:
        """The same grid, numbered as `np.rot90` would turn its cells."""
        cut_off = tuple(side for i, side in enumerate(SIDES) if SIDES[(i + quarters) % 4] in self.cut_off)
        return replace(self, points=np.rot90(self.points, quarters).copy(), cut_off=cut_off)

    def upright(self) -> Self:
        """Numbered as the picture is held: not mirrored, and with its rows as level as they can be."""
        clockwise = cv2.contourArea(self.corners.astype(np.float32), oriented=True) > 0
        mirrored = tuple(SIDES[3 - SIDES.index(side)] for side in self.cut_off)
        whole = self if clockwise else replace(self, points=self.points.transpose(1, 0, 2), cut_off=mirrored)
        sides = np.roll(whole.corners, -1, axis=0) - whole.corners
        return whole.turned(int(np.argmax(sides[:, 0] / (np.linalg.norm(sides, axis=1) + 1e-9))))

    def resized(self, top: int, right: int, bottom: int, left: int) -> Self:
        """With so many more rows or columns on each side; fewer where negative."""
        rows, cols = np.arange(-top, self.rows + bottom + 1), np.arange(-left, self.cols + right + 1)
        return replace(self, points=self.at(rows[:, None], cols))

    def part(self, rows: slice, cols: slice) -> Self:
        """With only those cells."""
        (top, bottom, _), (left, right, _) = rows.indices(self.rows), cols.indices(self.cols)
        return replace(self, points=self.points[top : bottom + 1, left : right + 1])

    def divided(self, parts: int) -> Self:
        """With each cell cut into so many parts each way."""
        rows, cols = (np.arange(cells * parts + 1) / parts for cells in (self.rows, self.cols))
        return replace(self, points=self.at(rows[:, None], cols))

    def scaled(self, factor: float) -> Self:
        """The same grid in a copy of the picture that is `factor` times as wide."""
        return replace(self, points=(self.points + 0.5) * factor - 0.5)

    def straighten(self, pixels: Pixels, cell: int, margin: int = 0) -> Pixels:
        """The grid seen from straight above, `cell` pixels to a cell, with `margin` pixels around it."""
        return cv2.remap(pixels, *self.sampling(cell, margin), cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)

    def sampling(self, cell: int, margin: int = 0) -> tuple[Points, Points]:
        """The picture's x and y for each pixel of the straightened grid."""
        rows, cols = ((np.arange(n * cell + 2 * margin) + 0.5 - margin) / cell for n in (self.rows, self.cols))
        down, across = _blend(rows, self.rows), _blend(cols, self.cols)
        x, y = (down @ self.points[..., axis].astype(np.float32) @ across.T for axis in (0, 1))
        return x, y

    def region(self, pixels: Pixels, pitch: float) -> tuple[Pixels, "Lattice"]:
        """The grid's part of the picture, reduced until a cell is at most `pitch` wide, and the lattice on it."""
        points, reach = self.points.reshape(-1, 2), self.pitch
        size = np.array(pixels.shape[1::-1])
        low = np.clip(points.min(axis=0) - reach, 0, size - 1).astype(int)
        high = np.clip(points.max(axis=0) + reach, low + 1, size).astype(int)
        part, moved = pixels[low[1] : high[1], low[0] : high[0]], Lattice(self.points - low)
        while reach >= 2 * pitch and min(part.shape[:2]) >= 2:  # halving is much the quickest way to reduce
            part, moved, reach = halved(part), moved.scaled(0.5), reach / 2
        scale = pitch / reach
        if scale >= 1 or min(part.shape[:2]) * scale < 1:
            return part, moved
        return cv2.resize(part, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), moved.scaled(scale)


def halved(pixels: Pixels) -> Pixels:
    height, width = (side // 2 for side in pixels.shape[:2])
    return cv2.resize(pixels[: 2 * height, : 2 * width], (width, height), interpolation=cv2.INTER_AREA)


def _blend(places: Points, cells: int) -> Points:
    """The weights with which each place, counted in cells, mixes the two nearest lines."""
    before = np.clip(np.floor(places), 0, cells - 1).astype(int)
    weights = np.zeros((len(places), cells + 1), np.float32)
    weights[np.arange(len(places)), before] = 1 - (places - before)
    weights[np.arange(len(places)), before + 1] = places - before
    return weights
