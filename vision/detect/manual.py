"""Fits a grid to the size or the corners that the user gave."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision.arrays import Mask, Points
from vision.detect import frames, quads
from vision.detect.centres import Level
from vision.detect.fit import MOST_CELLS, Fit, snap
from vision.detect.locate import LEAST_SCORE
from vision.detect.surface import extended
from vision.detect.view import Pyramid
from vision.lattice import Lattice

Size = tuple[int, int]

NEAR = 0.6  # in cells: a corner given this near to a crossing means that crossing
AS_GOOD = 0.1  # by how much less the network may believe in the given size than in the one that was found
AROUND = 3  # rows that the user's corners may add to a grid that was found


def with_corners(pyramid: Pyramid, found: Sequence[Fit], corners: ArrayLike, size: Size | None) -> list[Fit]:
    """Where the corners lie on a grid that was found, its lattice is kept, and with it the page's bend."""
    outline = quads.clockwise(np.asarray(corners, float).reshape(4, 2))
    for fit in found:
        part = _between(extended(fit.lattice, AROUND), outline)
        if part and size in (None, (part.rows, part.cols)):
            return [_on_lines(pyramid, part)]
    under = [fit for fit in found if quads.overlap(fit.lattice.corners, outline) > 0.5]
    size = size or (_size_at_pitch_of(under[0].lattice, outline) if under else None)
    lattice = Lattice.from_corners(outline, *size) if size else frames.sized(pyramid, outline)
    if lattice is None:
        return []
    told = _on_lines(pyramid, lattice)
    return [replace(told, fits_size=not under or told.score >= under[0].score - AS_GOOD)]


def with_size(pyramid: Pyramid, levels: Sequence[Level], found: Sequence[Fit], size: Size) -> list[Fit]:
    """The grids of that size; or else the largest, as it is if it may hold one and else cut into so many cells."""
    if matching := [fit for fit in found if sorted((fit.lattice.rows, fit.lattice.cols)) == sorted(size)]:
        return [replace(fit, sure=True) for fit in matching]
    outlines = [fit.lattice.corners for fit in found] or [one for level in levels for one in frames.frames(level)]
    if not outlines:
        return []
    largest = int(np.argmax([quads.area(outline) for outline in outlines]))
    divided = _on_lines(pyramid, Lattice.from_corners(outlines[largest], *size))
    return [divided if not found or divided.score >= found[largest].score - AS_GOOD else found[largest]]


def part_of_size(lattice: Lattice, inked: Mask, size: Size) -> Lattice | None:
    """The part that holds every inked cell. Where several do, the one in the first corner, as in a spreadsheet."""
    rows, cols = size
    holding = [
        (top, left)
        for top, left in np.ndindex(max(0, lattice.rows - rows + 1), max(0, lattice.cols - cols + 1))
        if inked[top : top + rows, left : left + cols].sum() == inked.sum()
    ]
    if len(holding) != 1 and (0, 0) not in holding:
        return None
    top, left = holding[0]
    return Lattice(lattice.points[top : top + rows + 1, left : left + cols + 1])


def _between(lattice: Lattice, outline: Points) -> Lattice | None:
    """The part whose corners these are, numbered from the first of them."""
    distances = np.linalg.norm(lattice.points - outline[:, None, None], axis=-1).reshape(4, -1)
    rows, cols = np.unravel_index(distances.argmin(axis=1), lattice.points.shape[:2])
    if distances.min(axis=1).max() > NEAR * lattice.pitch or len(set(rows)) != 2 or len(set(cols)) != 2:
        return None
    part = Lattice(lattice.points[rows.min() : rows.max() + 1, cols.min() : cols.max() + 1])
    return part.turned(int(np.linalg.norm(part.corners - outline[0], axis=1).argmin()))


def _size_at_pitch_of(lattice: Lattice, outline: Points) -> Size:
    points = cv2.perspectiveTransform(lattice.points, quads.to_unit_square(outline))
    steps = np.max([np.abs(np.diff(points, axis=axis).mean(axis=(0, 1))) for axis in (0, 1)], axis=0)
    cols, rows = np.rint(1 / steps).clip(1, MOST_CELLS - 1).astype(int).tolist()
    return rows, cols


def _on_lines(pyramid: Pyramid, lattice: Lattice) -> Fit:
    """Or as it was given, with its low score, where it fits no lines."""
    if min(lattice.rows, lattice.cols) < 2:
        return Fit(lattice)
    snapped = snap(pyramid, lattice)
    return snapped if snapped.score >= LEAST_SCORE else replace(snapped, lattice=lattice)
