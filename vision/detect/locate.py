"""Finds every grid in a picture, and says why each other proposal lost."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.arrays import Points
from vision.detect import frames, quads
from vision.detect.assemble import CORE, Piece, pieces
from vision.detect.centres import Level
from vision.detect.fit import MOST_CELLS, Fit, grow
from vision.detect.view import Pyramid
from vision.lattice import Lattice
from vision.reading import Proposal, Rejection

LEAST_SCORE = 0.75
SOUND_SCORE = 0.95  # below this, another start may fit the same grid better
MOST_FAILURES = 12  # pieces come largest first, so after this many the rest are text and texture
SAME_GRID, TOUCHING = 0.4, 0.1  # shares of the smaller of two grids that lie in the larger
SAME_PITCH = 1.3


def locate(pyramid: Pyramid, levels: Sequence[Level]) -> tuple[list[Fit], list[Proposal]]:
    search = _Search(pyramid)
    waiting = [
        Piece(piece.places, level.in_picture(piece.centres)) for level in levels for piece in pieces(level.peaks)
    ]
    while waiting and len(search.losers) < MOST_FAILURES:
        waiting.sort(key=lambda piece: len(piece.places))
        piece = waiting.pop()
        start = piece.lattice()
        if not any(_explains(fit, piece, start) for fit in search.fits) and (fit := search.grow(start)):
            if not _is_sound(fit) and len(piece.places) > 2 * CORE and piece.core().places.max(axis=0).all():
                fit = search.grow(piece.core().lattice()) or fit
            waiting += _beside(piece, fit)
    for corners in (corners for level in levels for corners in frames.frames(level)):
        if not search.has_sound_fit_in(corners) and (unlined := frames.sized(pyramid, corners)):
            search.grow(unlined)
    return search.result()


class _Search:
    def __init__(self, pyramid: Pyramid) -> None:
        self.pyramid = pyramid
        self.fits: list[Fit] = []
        self.losers: list[Proposal] = []

    def grow(self, start: Lattice) -> Fit | None:
        fit = Fit(start) if max(start.rows, start.cols) >= MOST_CELLS else grow(self.pyramid, start)
        if why := self._why_not(fit):
            self.losers.append(proposal(fit, why))
            return None
        beaten = [other for other in self.fits if _overlap(other, fit) > SAME_GRID]
        self.losers += [proposal(other, Rejection.OVERLAPPED) for other in beaten]
        self.fits = [other for other in self.fits if other not in beaten] + [fit]
        return fit

    def _why_not(self, fit: Fit) -> Rejection | None:
        large = (loser.outline for loser in self.losers if loser.lost is Rejection.TOO_LARGE)
        if max(fit.lattice.rows, fit.lattice.cols) >= MOST_CELLS:
            return Rejection.TOO_LARGE
        if fit.score < LEAST_SCORE:
            return Rejection.WEAK
        if any(_overlap(fit, other) > SAME_GRID and _merit(other) >= _merit(fit) for other in self.fits):
            return Rejection.OVERLAPPED
        if fit.lattice.cut_off and any(quads.overlap(fit.lattice.corners, outline) for outline in large):
            return Rejection.OVERLAPPED
        return None

    def has_sound_fit_in(self, corners: Points) -> bool:
        return any(_is_sound(fit) and quads.overlap(corners, fit.lattice.corners) > SAME_GRID for fit in self.fits)

    def result(self) -> tuple[list[Fit], list[Proposal]]:
        """Two grids that share cells cannot both be right. A sound one wins, and two of a kind are both in doubt."""
        kept = []
        for fit in self.fits:
            rivals = [_is_sound(other) for other in self.fits if other is not fit and _overlap(fit, other) > TOUCHING]
            if any(rivals) and not _is_sound(fit):
                self.losers.append(proposal(fit, Rejection.OVERLAPPED))
            else:
                kept.append(replace(fit, sure=False) if _is_sound(fit) in rivals else fit)
        return kept, self.losers


def proposal(fit: Fit, lost: Rejection | None = None) -> Proposal:
    return Proposal(fit.lattice.corners, (fit.lattice.rows, fit.lattice.cols), fit.score, lost)


def _explains(fit: Fit, piece: Piece, start: Lattice) -> bool:
    """Whether the piece would only lead to this grid again, or is a few stray centres within it."""
    within = quads.within(piece.centres, fit.lattice.corners).mean()
    alike = abs(np.log(start.pitch / fit.lattice.pitch)) < np.log(SAME_PITCH)
    small = quads.area(start.corners) < SAME_GRID * quads.area(fit.lattice.corners)
    return bool(within > 0.7 and (alike or small) and (_is_sound(fit) or (alike and small)))


def _beside(piece: Piece, fit: Fit) -> list[Piece]:
    """What a walk found past the fit's border, as it does where two grids nearly touch."""
    outside = ~quads.within(piece.centres, fit.lattice.corners)
    places = piece.places[outside]
    if outside.all() or len(places) < 9 or np.ptp(places, axis=0).min() < 2:
        return []
    size = np.ptp(places, axis=0) + 1
    rest = Piece(places - places.min(axis=0), piece.centres[outside])
    return [rest] if len(places) > 0.4 * size.prod() else []


def _is_sound(fit: Fit) -> bool:
    return fit.sure and not fit.lattice.cut_off and fit.score >= SOUND_SCORE


def _merit(fit: Fit) -> float:
    """How surely it is a whole puzzle. Of two that are as sure, the one with more cells holds the other."""
    seen = np.mean([0.7 * side.stops + 0.3 * side.border for side in fit.sides])
    steps = (np.linalg.norm(np.diff(fit.lattice.points, axis=axis), axis=2).mean(axis=1 - axis) for axis in (0, 1))
    uneven = max(np.abs(np.diff(np.log(along))).max() for along in steps)  # a status bar can pass for a narrow row
    return float(2 * fit.score + seen - uneven + 0.03 * np.log(fit.lattice.rows * fit.lattice.cols))


def _overlap(one: Fit, other: Fit) -> float:
    return quads.overlap(one.lattice.corners, other.lattice.corners)
