"""Finds every grid in a picture, and says why each other candidate lost."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from vision.arrays import Points
from vision.detect import frames, quads
from vision.detect.evidence import DARK_INK, LIGHT_INK, Frame, Pyramid, Shapes
from vision.detect.fit import MOST_CELLS, SMALLEST_PITCH, Fit, grow
from vision.detect.seeds import Seed, find_seeds
from vision.lattice import Lattice
from vision.reading import Proposal, Rejection

TOO_LARGE = Rejection.TOO_LARGE

LEAST_SCORE = 0.7  # the share of inner sides with a line; shadows, glare and marks take the rest
SOUND_SCORE = 0.93  # below this, another start may fit the same grid better
MOST_FAILURES = 24  # seeds come largest first, so after this many the rest are text and texture
MOST_FRAMES = 40
ALIKE = 0.04  # of a frame's width: two outlines this close are one frame, seen at two sizes
SAME_GRID, TOUCHING = 0.4, 0.1  # shares of the smaller of two grids that lie in the larger


def locate(pyramid: Pyramid, shapes: Sequence[Shapes]) -> tuple[list[Fit], list[Proposal]]:
    """Pieces of grid come first; a frame then stands in for cells that are too faint or too busy to show."""
    search = _Search(pyramid)
    for seed in sorted((seed for level in shapes for seed in find_seeds(level)), key=lambda seed: -len(seed.places)):
        if len(search.losers) >= MOST_FAILURES:
            break
        if not any(_explains(fit, seed) for fit in search.fits):
            search.grow(seed.lattice())
    for frame, polarity in islice(_distinct_frames(shapes, search.fits), MOST_FRAMES):
        search.fill(frame, polarity)
    return search.result()


class _Search:
    def __init__(self, pyramid: Pyramid) -> None:
        self.pyramid = pyramid
        self.fits: list[Fit] = []
        self.losers: list[Proposal] = []

    def grow(self, start: Lattice | None) -> bool:
        if start is None or start.pitch < SMALLEST_PITCH or self._within_too_large(start.corners):
            return False
        if max(start.rows, start.cols) >= MOST_CELLS:
            self.losers.append(candidate(Fit(start), TOO_LARGE))
            return False
        fit = grow(self.pyramid, start.upright())
        if why := _why_not(fit, self.fits):
            self.losers.append(candidate(fit, why))
            return False
        pieces = [other for other in self.fits if _overlap(other, fit) > SAME_GRID]
        self.losers += [candidate(piece, Rejection.OVERLAPPED) for piece in pieces]
        self.fits[:] = [other for other in self.fits if other not in pieces] + [fit]
        return True

    def fill(self, frame: Frame, polarity: int) -> None:
        straight = frames.flatten(self.pyramid, frame, polarity)
        if straight is None or self._within_too_large(frame.corners):
            return
        if (size := frames.size_from_lines(straight)) and self.grow(frames.spanned(frame, *size)):
            return
        if size := frames.size_from_numbers(straight):
            unlined = Fit(frames.spanned(frame, *size), polarity, score=0.0)
            if unlined.lattice.pitch >= SMALLEST_PITCH and not any(_overlap(unlined, other) for other in self.fits):
                self.fits.append(unlined)

    def _within_too_large(self, corners: Points) -> bool:
        return any(loser.lost == TOO_LARGE and quads.overlap(corners, loser.outline) for loser in self.losers)

    def result(self) -> tuple[list[Fit], list[Proposal]]:
        """Two grids that share cells cannot both be right."""
        clashing = [a for a in self.fits if any(a is not b and _overlap(a, b) > TOUCHING for b in self.fits)]
        return [replace(fit, sure=False) if fit in clashing else fit for fit in self.fits], self.losers


def candidate(fit: Fit, lost: Rejection | None = None) -> Proposal:
    return Proposal(fit.lattice.corners, (fit.lattice.rows, fit.lattice.cols), fit.score, lost)


def _explains(fit: Fit, seed: Seed) -> bool:
    """Whether the seed would only lead to this grid again. A doubtful grid is tried again from more seeds."""
    within = quads.share_within(seed.centres, fit.lattice.corners)
    return within > (0.5 if _is_sound(fit) else 0.9)


def _why_not(fit: Fit, others: list[Fit]) -> Rejection | None:
    if fit.score < LEAST_SCORE:
        return Rejection.WEAK
    if max(fit.lattice.rows, fit.lattice.cols) >= MOST_CELLS:
        return TOO_LARGE
    if any(_overlap(fit, other) > SAME_GRID and _merit(other) >= _merit(fit) for other in others):
        return Rejection.OVERLAPPED
    return None


def _distinct_frames(shapes: Sequence[Shapes], fits: list[Fit]) -> Iterator[tuple[Frame, int]]:
    """Each frame once, but for those that lie in or around a grid that is sound by then."""
    seen: dict[int, list[Points]] = {DARK_INK: [], LIGHT_INK: []}
    for level in shapes:
        for frame in level.frames:
            corners = level.in_picture(frame.corners)
            if any(_is_sound(fit) and quads.overlap(corners, fit.lattice.corners) > SAME_GRID for fit in fits):
                continue
            corners, earlier = quads.upright(corners), np.reshape(seen[level.polarity], (-1, 4, 2))
            if not (np.abs(earlier - corners).max(axis=(1, 2)) < ALIKE * np.ptp(corners, axis=0).min()).any():
                seen[level.polarity].append(corners)
                yield Frame(corners, level.in_picture(frame.outline)), level.polarity


def _is_sound(fit: Fit) -> bool:
    return fit.sure and not fit.lattice.cut_off and fit.score >= SOUND_SCORE


def _merit(fit: Fit) -> tuple[int, bool, float]:
    return fit.lattice.rows * fit.lattice.cols, fit.sure, fit.score


def _overlap(one: Fit, other: Fit) -> float:
    return quads.overlap(one.lattice.corners, other.lattice.corners)
