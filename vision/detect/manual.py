"""Fits a grid to the size or the corners that the user gave."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision.arrays import Points
from vision.detect import frames, lines, quads
from vision.detect.evidence import DARK_INK, LIGHT_INK, Frame, Pyramid, Shapes
from vision.detect.fit import FEWEST_LINES, MOST_CELLS, Fit, grow, snap
from vision.detect.seeds import find_seeds
from vision.detect.surround import Surround
from vision.lattice import Lattice

SAME_FRAME = 0.5  # of the largest outline's area


def overrule(
    pyramid: Pyramid,
    shapes: Sequence[Shapes],
    found: list[Fit],
    size: tuple[int, int] | None,
    corners: ArrayLike | None,
) -> list[Fit]:
    """The grids as the user's size or corners describe them; what is not given is taken from the picture."""
    if corners is not None:
        outline = quads.clockwise(np.asarray(corners, float).reshape(4, 2))
        size = size or _size_within(pyramid, shapes, outline)
        return [_told(pyramid, outline, size)] if size else []
    assert size is not None
    matching = [fit for fit in found if sorted((fit.lattice.rows, fit.lattice.cols)) == sorted(size)]
    if matching:
        return [replace(fit, lattice=Lattice(fit.lattice.points), sure=True) for fit in matching]
    outlines = [fit.lattice.corners for fit in found]
    outlines = outlines or [level.in_picture(frame.corners) for level in shapes for frame in level.frames]
    largest = max(map(quads.area, outlines), default=0)
    # Frames come finest first, and a coarser level sees the same frame with a blur around it.
    sharpest = [outline for outline in outlines if quads.area(outline) > SAME_FRAME * largest][:1]
    return [_told(pyramid, quads.upright(outline), size) for outline in sharpest]


def _told(pyramid: Pyramid, outline: Points, size: tuple[int, int]) -> Fit:
    flat = Lattice.from_corners(outline, *size)
    if min(size) < 2:
        return Fit(flat)
    polarity = lines.polarity_of(lines.straightened(pyramid, flat))
    snapped = snap(pyramid, flat, polarity)
    score = Surround(pyramid, snapped, polarity).score
    return Fit(snapped, polarity, score) if score >= FEWEST_LINES else Fit(flat, score=0.0)  # no lines to follow


def _size_within(pyramid: Pyramid, shapes: Sequence[Shapes], outline: Points) -> tuple[int, int] | None:
    """How many cells of the largest piece of grid within the outline would fill it."""
    to_square = quads.to_unit_square(outline)
    seeds = [seed for level in shapes for seed in find_seeds(level) if quads.share_within(seed.centres, outline) > 0.5]
    if seeds and (piece := max(seeds, key=lambda seed: len(seed.places)).lattice()):
        points = cv2.perspectiveTransform(grow(pyramid, piece).lattice.points, to_square)
        steps = np.max([np.abs(np.diff(points, axis=axis).mean(axis=(0, 1))) for axis in (0, 1)], axis=0)
        cols, rows = np.rint(1 / steps).clip(1, MOST_CELLS - 1).astype(int).tolist()
        return rows, cols
    views = [
        view
        for ink in (DARK_INK, LIGHT_INK)
        if (view := frames.flatten(pyramid, Frame(outline, outline), ink)) is not None
    ]
    sizes = (sizer(view) for sizer in (frames.size_from_lines, frames.size_from_numbers) for view in views)
    return next(filter(None, sizes), None)
