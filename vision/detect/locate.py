"""Finds every grid in a picture, and records why each other proposal was rejected."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.arrays import Points
from vision.detect import frames, quads
from vision.detect.assemble import CORE_CELLS, Piece, pieces
from vision.detect.centres import Level, find_centres
from vision.detect.counting import count_cells
from vision.detect.fit import MAX_CELLS, Fit, grow
from vision.detect.view import Pyramid
from vision.lattice import Lattice
from vision.reading import Proposal, Rejection

MIN_SCORE = 0.75
CONFIDENT_SCORE = 0.95  # Below this score, starting from another piece may fit the same grid better.
MAX_FAILURES = 12  # Pieces are tried largest first, so after this many failures the rest are text and texture.
SAME_GRID, TOUCHING = 0.4, 0.1  # These are shares of the smaller of two grids that lie inside the larger.
SAME_PITCH = 1.3
PLAINLY_CUT = 0.01  # Below this probability, a side is surely not the border.
ON_FRAME = 0.3  # A corner lies on a frame if it is within so many cells of it.
WORTH_FADING = 25  # A picture with fewer cell centres is not searched again with its ink faded.


def locate(pyramid: Pyramid, levels: Sequence[Level]) -> tuple[list[Fit], list[Proposal]]:
    search = _search(pyramid, levels)
    if not any(fit.sure and fit.score >= CONFIDENT_SCORE for fit in search.fits):
        _search_further(search, levels)
    # Where the edge network is torn, it is asked again with the view turned each way. A plain cut is not worth that.
    if search.fits and not any(map(_is_confident, search.fits)):
        best = max(search.fits, key=_quality)
        if min(side.border for side in best.sides) > PLAINLY_CUT:
            search.grow(best.lattice, turns=4)
    return search.result()


def _search_further(search: "_Search", levels: Sequence[Level]) -> None:
    pyramid = search.pyramid
    # The centre network cannot see both ends of a very long cell, but the lines of such a table can be counted.
    if not search.fits and (outline := frames.ruled_outline(pyramid, levels)) is not None:
        search.grow(Lattice.from_corners(outline, *count_cells(pyramid, outline)))
    # A player's lines can outweigh the printed ones. The faded picture only suggests a grid, as it may hide a cover.
    if max(len(level.peaks) for level in levels) >= WORTH_FADING and not any(map(_is_confident, search.fits)):
        faded = pyramid.with_faded_ink()
        for fit in filter(_is_confident, _search(faded, find_centres(faded)).fits):
            search.grow(fit.lattice)


def _search(pyramid: Pyramid, levels: Sequence[Level]) -> "_Search":
    search = _Search(pyramid)
    waiting = [
        Piece(piece.places, level.in_picture(piece.centres)) for level in levels for piece in pieces(level.peaks)
    ]
    while waiting and len(search.rejected) < MAX_FAILURES:
        waiting.sort(key=lambda piece: len(piece.places))
        piece = waiting.pop()
        start = piece.lattice()
        if not any(_explains(fit, piece, start) for fit in search.fits) and (fit := search.grow(start)):
            if not _is_confident(fit) and len(piece.places) > 2 * CORE_CELLS and piece.core().places.max(axis=0).all():
                fit = search.grow(piece.core().lattice()) or fit
            waiting += _leftover_pieces(piece, fit)
    for corners in (corners for level in levels for corners in frames.frames(level)):
        if not search.has_confident_fit_in(corners) and (unlined := frames.size_frame(pyramid, corners)):
            search.grow(unlined)
        # Where lines are missing or written over, a corner of the lattice can drift off the frame as it grows.
        for drifted in [fit.lattice for fit in search.fits if _has_drifted(fit.lattice, corners)]:
            search.grow(Lattice.from_corners(corners, drifted.rows, drifted.cols))
    return search


class _Search:
    def __init__(self, pyramid: Pyramid) -> None:
        self.pyramid = pyramid
        self.fits: list[Fit] = []
        self.rejected: list[Proposal] = []

    def grow(self, start: Lattice, turns: int = 1) -> Fit | None:
        fit = Fit(start) if max(start.rows, start.cols) >= MAX_CELLS else grow(self.pyramid, start, turns)
        if why := self._rejection(fit):
            self.rejected.append(proposal(fit, why))
            return None
        beaten = [other for other in self.fits if _overlap(other, fit) > SAME_GRID]
        self.rejected += [proposal(other, Rejection.OVERLAPPED) for other in beaten]
        self.fits = [other for other in self.fits if other not in beaten] + [fit]
        return fit

    def _rejection(self, fit: Fit) -> Rejection | None:
        large = (proposed.outline for proposed in self.rejected if proposed.lost is Rejection.TOO_LARGE)
        if max(fit.lattice.rows, fit.lattice.cols) >= MAX_CELLS:
            return Rejection.TOO_LARGE
        if fit.score < MIN_SCORE:
            return Rejection.WEAK
        if any(_overlap(fit, other) > SAME_GRID and _quality(other) >= _quality(fit) for other in self.fits):
            return Rejection.OVERLAPPED
        if not _is_confident(fit) and any(quads.overlap(fit.lattice.corners, outline) for outline in large):
            return Rejection.OVERLAPPED
        return None

    def has_confident_fit_in(self, corners: Points) -> bool:
        return any(_is_confident(fit) and quads.overlap(corners, fit.lattice.corners) > SAME_GRID for fit in self.fits)

    def result(self) -> tuple[list[Fit], list[Proposal]]:
        """Two grids that share cells cannot both be right. A confident fit wins; otherwise both are left in doubt."""
        kept = []
        for fit in self.fits:
            rivals = [
                _is_confident(other) for other in self.fits if other is not fit and _overlap(fit, other) > TOUCHING
            ]
            if any(rivals) and not _is_confident(fit):
                self.rejected.append(proposal(fit, Rejection.OVERLAPPED))
            else:
                kept.append(replace(fit, sure=False) if _is_confident(fit) in rivals else fit)
        return kept, self.rejected


def proposal(fit: Fit, lost: Rejection | None = None) -> Proposal:
    return Proposal(fit.lattice.corners, (fit.lattice.rows, fit.lattice.cols), fit.score, lost)


def _explains(fit: Fit, piece: Piece, start: Lattice) -> bool:
    """Whether growing the piece would only give this grid again, or the piece is a few stray centres inside it."""
    within = quads.within(piece.centres, fit.lattice.corners).mean()
    alike = abs(np.log(start.pitch / fit.lattice.pitch)) < np.log(SAME_PITCH)
    small = quads.area(start.corners) < SAME_GRID * quads.area(fit.lattice.corners)
    return bool(within > 0.7 and (alike or small) and (_is_confident(fit) or (alike and small)))


def _has_drifted(lattice: Lattice, frame: Points) -> bool:
    """Whether the lattice fills that frame, except for one corner."""
    *others, furthest = np.sort(np.linalg.norm(lattice.corners - frame, axis=1)) / lattice.pitch
    return bool(max(others) < ON_FRAME < furthest)


def _leftover_pieces(piece: Piece, fit: Fit) -> list[Piece]:
    """Returns the part of a piece that lies outside the fitted grid, as happens where two grids nearly touch."""
    outside = ~quads.within(piece.centres, fit.lattice.corners)
    places = piece.places[outside]
    if outside.all() or len(places) < 9 or np.ptp(places, axis=0).min() < 2:
        return []
    size = np.ptp(places, axis=0) + 1
    rest = Piece(places - places.min(axis=0), piece.centres[outside])
    return [rest] if len(places) > 0.4 * size.prod() else []


def _is_confident(fit: Fit) -> bool:
    return fit.sure and not fit.lattice.cut_off and fit.score >= CONFIDENT_SCORE


def _quality(fit: Fit) -> float:
    """Scores how surely the fit is a whole puzzle. A tie goes to the one with more cells, which contains the other."""
    seen = np.mean([0.7 * side.stops + 0.3 * side.border for side in fit.sides])
    # Uneven rows are penalised, because a status bar can pass for a narrow row.
    uneven = max(np.abs(np.diff(np.log(along))).max() for along in fit.lattice.spacings)
    return float(2 * fit.score + seen - uneven + 0.03 * np.log(fit.lattice.rows * fit.lattice.cols))


def _overlap(one: Fit, other: Fit) -> float:
    return quads.overlap(one.lattice.corners, other.lattice.corners)
