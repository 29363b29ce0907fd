"""Finds every grid in a picture, and says why each other candidate lost."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision import lines
from vision.arrays import Points
from vision.evidence import Pyramid, Shapes
from vision.fit import MOST_CELLS, SMALLEST_PITCH, Fit, grow, snap
from vision.frames import size_from_numbers
from vision.lattice import Lattice
from vision.reading import Candidate
from vision.seeds import Seed, find_seeds

LEAST_SCORE = 0.7  # the share of inner sides with a line; shadows, glare and marks take the rest
MOST_FAILURES = 24  # seeds come largest first, so after this many the rest are text and texture
MOST_FRAMES = 24


def locate(pyramid: Pyramid, shapes: Sequence[Shapes]) -> tuple[list[Fit], list[Candidate]]:
    fits: list[Fit] = []
    losers: list[Candidate] = []
    for seed in sorted((seed for level in shapes for seed in find_seeds(level)), key=lambda seed: -len(seed.places)):
        if len(losers) >= MOST_FAILURES:
            break
        if any(_explains(fit, seed) for fit in fits):
            continue
        if (start := seed.lattice()) and start.pitch >= SMALLEST_PITCH and max(start.rows, start.cols) <= MOST_CELLS:
            fit = grow(pyramid, start.upright())
            if why := _why_not(fit, fits):
                losers.append(candidate(fit, why))
            else:
                pieces = [other for other in fits if _overlap(other, fit)]
                losers += [candidate(piece, "It is part of a larger grid.") for piece in pieces]
                fits = [other for other in fits if other not in pieces] + [fit]
    return fits + _without_lines(pyramid, shapes, fits), losers


def candidate(fit: Fit, lost: str | None = None) -> Candidate:
    return Candidate(fit.lattice.corners, (fit.lattice.rows, fit.lattice.cols), fit.score, lost)


def _explains(fit: Fit, seed: Seed) -> bool:
    """Whether the seed would only lead to this grid again. A doubtful grid gets another try from a seed that leaves it."""
    within = _share_within(seed.centres, fit.lattice.corners)
    return within > (0.5 if fit.sure and not fit.lattice.cut_off else 0.9)


def _why_not(fit: Fit, others: list[Fit]) -> str | None:
    if fit.score < LEAST_SCORE:
        return "Too few of its lines show."
    if max(fit.lattice.rows, fit.lattice.cols) >= MOST_CELLS:
        return "It is larger than the limit of 100 × 100 cells."
    if any(_overlap(fit, other) and _cells(other) >= _cells(fit) for other in others):
        return "It is part of a larger grid."
    return None


def _without_lines(pyramid: Pyramid, shapes: Sequence[Shapes], found: list[Fit]) -> list[Fit]:
    """Grids that are only a frame around numbers."""
    fits: list[Fit] = []
    tried = [fit.lattice.corners for fit in found]
    frames = [(_upright(level.in_picture(frame)), level.polarity) for level in shapes for frame in level.frames]
    failed: list[tuple[Points, int]] = []
    for corners, polarity in frames:
        middle, near = corners.mean(axis=0)[None], np.ptp(corners, axis=0).min() / 10
        if any(_share_within(middle, other) or _share_within(other.mean(axis=0)[None], corners) for other in tried):
            continue
        if any(polarity == ink and np.abs(corners - other).max() < near for other, ink in failed):
            continue
        if size := size_from_numbers(pyramid, corners, polarity):
            fits.append(Fit(Lattice.from_corners(corners, *size), polarity, score=0.0))
            tried.append(corners)
        elif len(failed := [*failed, (corners, polarity)]) >= MOST_FRAMES:
            break
    return fits


def overrule(
    pyramid: Pyramid,
    shapes: Sequence[Shapes],
    found: list[Fit],
    size: tuple[int, int] | None,
    corners: ArrayLike | None,
) -> list[Fit]:
    """The grids as the user's size or corners describe them; what is not given is taken from the picture."""
    if corners is not None:
        outline = _clockwise(np.asarray(corners, float).reshape(4, 2))
        size = size or _size_within(pyramid, shapes, outline)
        return [_told(pyramid, outline, size)] if size else []
    assert size is not None
    matching = [fit for fit in found if sorted((fit.lattice.rows, fit.lattice.cols)) == sorted(size)]
    if matching:
        return [replace(fit, lattice=Lattice(fit.lattice.points), sure=True) for fit in matching]
    outlines = [fit.lattice.corners for fit in found]
    outlines = outlines or [level.in_picture(frame) for level in shapes for frame in level.frames]
    largest = max(outlines, key=lambda outline: cv2.contourArea(outline.astype(np.float32)), default=None)
    return [] if largest is None else [_told(pyramid, _upright(largest), size)]


def _told(pyramid: Pyramid, outline: Points, size: tuple[int, int]) -> Fit:
    flat = Lattice.from_corners(outline, *size)
    if min(size) < 2:
        return Fit(flat)
    polarity = lines.polarity_of(lines.straightened(pyramid, flat))
    return Fit(snap(pyramid, flat, polarity), polarity)


def _size_within(pyramid: Pyramid, shapes: Sequence[Shapes], outline: Points) -> tuple[int, int] | None:
    """How many cells of the largest piece of grid within the outline would fill it."""
    to_square = cv2.getPerspectiveTransform(
        outline.astype(np.float32), np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
    )
    seeds = [seed for level in shapes for seed in find_seeds(level) if _share_within(seed.centres, outline) > 0.5]
    if seeds and (piece := max(seeds, key=lambda seed: len(seed.places)).lattice()):
        points = cv2.perspectiveTransform(grow(pyramid, piece).lattice.points, to_square)
        steps = np.max([np.abs(np.diff(points, axis=axis).mean(axis=(0, 1))) for axis in (0, 1)], axis=0)
        cols, rows = np.rint(1 / steps).clip(1, MOST_CELLS - 1).astype(int).tolist()
        return rows, cols
    return size_from_numbers(pyramid, outline, 1) or size_from_numbers(pyramid, outline, -1)


def _clockwise(corners: Points) -> Points:
    return corners if cv2.contourArea(corners.astype(np.float32), oriented=True) > 0 else corners[[0, 3, 2, 1]]


def _upright(corners: Points) -> Points:
    """Clockwise, with the first side the one that runs most nearly to the right."""
    return Lattice(corners[[[0, 1], [3, 2]], :]).upright().corners


def _cells(fit: Fit) -> int:
    return fit.lattice.rows * fit.lattice.cols


def _overlap(one: Fit, other: Fit) -> bool:
    return any(
        _share_within(a.lattice.points.reshape(-1, 2), b.lattice.corners) > 0.4 for a, b in ((one, other), (other, one))
    )


def _share_within(points: Points, corners: Points) -> float:
    sides, to_points = np.roll(corners, -1, axis=0) - corners, points[:, None] - corners
    turning = sides[:, 0] * to_points[..., 1] - sides[:, 1] * to_points[..., 0]
    return float(np.mean((turning > 0).all(axis=1) | (turning < 0).all(axis=1)))
