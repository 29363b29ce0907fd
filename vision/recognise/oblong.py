"""Makes oblong cells square without distorting their digits.

A table from an office program has cells up to five times as wide as they are high. Scaling such a cell to a square
would squeeze its number beyond reading. So the columns of pixels that hold ink keep their width, and only the blank
ones are squeezed. Nothing is cut out: where a cell is full of ink, this is plain scaling.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision.arrays import Floats, Pixels
from vision.lattice import Lattice

OBLONG = 1.5  # The networks read cells up to this aspect ratio after plain scaling.
INK_SCALE = 0.87  # Ink is narrowed a little, because a cell that is seen at a slant is oblong too.
MAX_INK = 0.92  # This is the share of the square that ink may take, before it is squeezed as well.
LINE_BAND = 0.11  # This share of the cell's short side, along each edge, may hold a grid line.
MIN_CONTRAST = 5.0  # A weaker gradient, in grey levels, is taken for noise.


@dataclass(frozen=True, eq=False)
class SquareCells:
    """A picture of one grid whose cells are about square, and the grid's lattice on that picture."""

    pixels: Pixels
    lattice: Lattice
    # For each cell of an oblong grid: where the edges of its new pixel columns lay in it before, from 0 to 1.
    sources: Floats | None = None
    axis: int = 0  # The cells were squeezed along x (0) or y (1).

    def moved(self, place: tuple[int, int], points: ArrayLike) -> Floats:
        """Returns where points of one cell are now. Each is (x, y), from 0 to 1 across the cell."""
        moved = np.array(points, float)
        if self.sources is not None:
            sources = self.sources[place]
            moved[..., self.axis] = np.interp(moved[..., self.axis], sources, np.linspace(0, 1, len(sources)))
        return moved


def square_cells(pixels: Pixels, lattice: Lattice, side: int) -> SquareCells:
    """Returns the grid's part of an RGB picture, with about `side` pixels to a cell at most."""
    width, height = lattice.cell_size
    if max(width, height) < OBLONG * min(width, height):
        return SquareCells(*lattice.region(pixels, 1.2 * side))
    if height > width:
        wide = square_cells(pixels, Lattice(lattice.points.swapaxes(0, 1)), side)
        assert wide.sources is not None
        upright = Lattice(wide.lattice.points.swapaxes(0, 1)[..., ::-1].copy())
        return SquareCells(np.ascontiguousarray(wide.pixels.swapaxes(0, 1)), upright, wide.sources.swapaxes(0, 1), 1)

    aspect = min(width / height, 8)
    side = int(np.clip(2 * height, min(side, 32), side))
    part, on_part = lattice.resized(1, 1, 1, 1).region(pixels, 1.2 * side * aspect**0.5)
    rows = [
        _squeezed_row(part, on_part.part(slice(row, row + 1), slice(None)), side, aspect) for row in range(on_part.rows)
    ]
    crossings = np.dstack(np.meshgrid(np.arange(lattice.cols + 1), np.arange(lattice.rows + 1)))
    return SquareCells(
        np.vstack([strip for strip, _ in rows]),
        Lattice((crossings + 1) * side - 0.5),
        np.array([sources for _, sources in rows])[1:-1, 1:-1],
    )


def _squeezed_row(pixels: Pixels, row: Lattice, side: int, aspect: float) -> tuple[Pixels, Floats]:
    """Returns one row of wide cells as squares, and `SquareCells.sources` for it."""
    width = round(side * aspect)
    strip = cv2.remap(pixels, *row.sampling((width, side)), cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    ink = _ink_by_column(strip, row.cols)
    total = ink.sum(axis=1, keepdims=True)
    ink_scale = np.minimum(INK_SCALE, MAX_INK * side / total)
    widths = ink * ink_scale + (1 - ink) * np.minimum((side - ink_scale * total) / (width - total + 1e-6), ink_scale)
    ends = np.pad(widths.cumsum(axis=1), [(0, 0), (1, 0)])
    sources = np.array([np.interp(np.linspace(0, end[-1], side + 1), end, np.arange(width + 1)) for end in ends])

    # Each new column is the mean of the columns that it replaces, which is a difference of two running sums.
    edges = np.append((sources[:, :-1] + width * np.arange(row.cols)[:, None]).ravel(), width * row.cols)
    sums = np.pad(strip.cumsum(axis=1, dtype=np.int32), [(0, 0), (1, 0), (0, 0)])
    whole = np.minimum(edges.astype(int), strip.shape[1] - 1)
    at_edges = sums[:, whole] + strip[:, whole] * (edges - whole)[:, None]
    return np.rint(np.diff(at_edges, axis=1) / np.diff(edges)[:, None]).astype(np.uint8), sources / width


def _ink_by_column(strip: Pixels, cells: int) -> Floats:
    """Returns, for each cell and each of its pixel columns, how surely it holds ink or a grid line, from 0 to 1."""
    band = round(LINE_BAND * len(strip))
    smooth = cv2.GaussianBlur(cv2.cvtColor(strip, cv2.COLOR_RGB2GRAY), (0, 0), len(strip) / 50)
    gradient = cv2.morphologyEx(smooth, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    strength = gradient[band + 2 : -band - 2].max(axis=0).reshape(cells, -1).astype(np.float32)
    noise = np.quantile(strength, 0.2, axis=1, keepdims=True)
    ink = ((strength - 1.5 * noise) / (noise + MIN_CONTRAST) - 0.5).clip(0, 1).astype(np.float32)
    ink[:, : band // 2] = ink[:, -band // 2 :] = 1
    return np.asarray(cv2.dilate(ink, np.ones((1, band | 1), np.uint8)))
