"""Finds every grid in a picture, and says why each other candidate lost."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision import frames, lines
from vision.arrays import Points
from vision.evidence import DARK_INK, LIGHT_INK, Pyramid, Shapes
from vision.fit import MOST_CELLS, SMALLEST_PITCH, Fit, grow, snap
from vision.lattice import Lattice
from vision.reading import Candidate
from vision.seeds import Seed, find_seeds

LEAST_SCORE = 0.7  # the share of inner sides with a line; shadows, glare and marks take the rest
MOST_FAILURES = 24  # seeds come largest first, so after this many the rest are text and texture
MOST_FRAMES = 40
SAME_GRID, TOUCHING = 0.4, 0.1  # shares of the smaller of two grids that lie in the larger


def locate(pyramid: Pyramid, shapes: Sequence[Shapes]) -> tuple[list[Fit], list[Candidate]]:
    """Pieces of grid come first, as they follow any bend; a frame then stands in for cells too faint or busy to show."""
    search = _Search(pyramid)
    for seed in sorted((seed for level in shapes for seed in find_seeds(level)), key=lambda seed: -len(seed.places)):
        if len(search.losers) >= MOST_FAILURES:
            break
        if not any(_explains(fit, seed) for fit in search.fits):
            search.grow(seed.lattice())
    for corners, polarity in islice(_distinct_frames(shapes, search.fits), MOST_FRAMES):
        search.fill(corners, polarity)
    return search.result()


class _Search:
    def __init__(self, pyramid: Pyramid) -> None:
        self.pyramid = pyramid
        self.fits: list[Fit] = []
        self.losers: list[Candidate] = []

    def grow(self, start: Lattice | None) -> bool:
        if start is None or start.pitch < SMALLEST_PITCH or max(start.rows, start.cols) > MOST_CELLS:
            return False
        fit = grow(self.pyramid, start.upright())
        if why := _why_not(fit, self.fits):
            self.losers.append(candidate(fit, why))
            return False
        pieces = [other for other in self.fits if _overlap(other, fit) > SAME_GRID]
        self.losers += [candidate(piece, "It is part of a larger grid.") for piece in pieces]
        self.fits[:] = [other for other in self.fits if other not in pieces] + [fit]
        return True

    def fill(self, corners: Points, polarity: int) -> None:
        straight = frames.flatten(self.pyramid, corners, polarity)
        if straight is None:
            return
        if (size := frames.size_from_lines(straight)) and self.grow(Lattice.from_corners(corners, *size)):
            return
        if size := frames.size_from_numbers(straight):
            unlined = Fit(Lattice.from_corners(corners, *size), polarity, score=0.0)
            if not any(_overlap(unlined, other) for other in self.fits):
                self.fits.append(unlined)

    def result(self) -> tuple[list[Fit], list[Candidate]]:
        """Two grids that share cells cannot both be right."""
        clashing = [a for a in self.fits if any(a is not b and _overlap(a, b) > TOUCHING for b in self.fits)]
        return [replace(fit, sure=False) if fit in clashing else fit for fit in self.fits], self.losers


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
    if any(_overlap(fit, other) > SAME_GRID and _cells(other) >= _cells(fit) for other in others):
        return "It is part of a larger grid."
    return None


def _distinct_frames(shapes: Sequence[Shapes], fits: list[Fit]) -> Iterator[tuple[Points, int]]:
    """Each frame once, but for those that lie in, or closely around, one of the grids found by then."""
    seen: list[tuple[Points, int]] = []
    for level in shapes:
        for corners in map(_upright, level.in_picture(level.frames)):
            middle, near = corners.mean(axis=0)[None], np.ptp(corners, axis=0).min() / 25
            if any(level.polarity == ink and np.abs(corners - other).max() < near for other, ink in seen):
                continue
            seen.append((corners, level.polarity))
            whole = [fit.lattice.corners for fit in fits if fit.sure and not fit.lattice.cut_off]
            if not any(_share_within(middle, grid) and _area(grid) > _area(corners) / 2 for grid in whole):
                yield corners, level.polarity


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
    largest = max(outlines, key=_area, default=None)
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
    views = [view for ink in (DARK_INK, LIGHT_INK) if (view := frames.flatten(pyramid, outline, ink)) is not None]
    sizes = (sizer(view) for sizer in (frames.size_from_lines, frames.size_from_numbers) for view in views)
    return next(filter(None, sizes), None)


def _clockwise(corners: Points) -> Points:
    return corners if cv2.contourArea(corners.astype(np.float32), oriented=True) > 0 else corners[[0, 3, 2, 1]]


def _upright(corners: Points) -> Points:
    """Clockwise, with the first side the one that runs most nearly to the right."""
    return Lattice(corners[[[0, 1], [3, 2]], :]).upright().corners


def _cells(fit: Fit) -> int:
    return fit.lattice.rows * fit.lattice.cols


def _area(corners: Points) -> float:
    return cv2.contourArea(corners.astype(np.float32))


def _overlap(one: Fit, other: Fit) -> float:
    """The share of the smaller grid that lies in the larger."""
    first, second = (cv2.convexHull(fit.lattice.corners.astype(np.float32)) for fit in (one, other))
    return cv2.intersectConvexConvex(first, second)[0] / (min(_area(first), _area(second)) + 1)


def _share_within(points: Points, corners: Points) -> float:
    sides, to_points = np.roll(corners, -1, axis=0) - corners, points[:, None] - corners
    turning = sides[:, 0] * to_points[..., 1] - sides[:, 1] * to_points[..., 0]
    return float(np.mean((turning > 0).all(axis=1) | (turning < 0).all(axis=1)))
