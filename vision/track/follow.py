"""Follows a grid from the frame in which it was read to later ones, which is far cheaper than finding it again.

Every frame is laid on that key frame itself, so errors do not add up. A grid repeats, and could be followed to the
wrong cell or onto another puzzle. So its cells are compared too.
"""

from dataclasses import dataclass, field, replace
from typing import Self

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.arrays import Floats, Mask, Pixels, Points
from vision.lattice import Lattice

PITCH = 24  # pixels to a cell, at which frames are followed and compared
MOST_CORNERS, FEWEST_CORNERS = 120, 12
AROUND = 2  # cells: the page beside a grid does not repeat, and so holds it in place
SLIP = 1.5  # pixels by which a corner may miss its place
TAPS, SAMPLES = (
    7,
    2500,
)  # the side of the filter that blurs the key frame as the other is, and the pixels it is fitted to
EDGE = 4  # pixels of a cell that belong to its lines
CHANGE = 0.4  # of the ink's contrast: a larger difference is other ink
SOFTEN = 0.8  # pixels: a thin line looks otherwise as it falls on or between them
DARK = 24  # grey levels that are added, so that noise in black is not taken for ink
IN_VIEW = 0.5  # of the cells that the key frame shows: with fewer left, the grid is lost


@dataclass(frozen=True, eq=False)
class Sighting:
    lattice: Lattice
    changed: bool  # some cell no longer looks as it did
    moved: float  # since the key frame, in cells
    sharpness: float  # 1 is the key frame's


@dataclass(frozen=True, eq=False)
class Follower:
    key: Pixels  # grey, and reduced
    lattice: Lattice  # on that
    corners: Points  # where it is easy to follow
    motion: Floats = field(default_factory=lambda: np.eye(3))  # from the key frame to the last one

    @classmethod
    def of(cls, grey: Pixels, lattice: Lattice) -> Self:
        scale = min(PITCH / lattice.pitch, 1.0)
        key = _reduced(grey, round(grey.shape[1] * scale), round(grey.shape[0] * scale))
        lattice, near = _rescaled(lattice, grey, key), np.zeros_like(key)
        cv2.fillConvexPoly(near, lattice.resized(*[AROUND] * 4).corners.round().astype(np.int32), 255)
        corners = cv2.goodFeaturesToTrack(key, MOST_CORNERS, 0.02, lattice.pitch / 2, mask=near)
        return cls(key, lattice, np.empty((0, 1, 2)) if corners is None else corners)

    def follow(self, grey: Pixels) -> tuple[Self, Sighting | None]:
        """The follower for the next frame, and the grid in this one unless it is lost."""
        frame = _reduced(grey, *self.key.shape[::-1])
        if (motion := self._motion_to(frame)) is None:
            return self, None
        lattice = replace(self.lattice, points=cv2.perspectiveTransform(self.lattice.points, motion))
        shown = _inside(self.lattice, frame)
        both = shown & _inside(lattice, frame)
        if both.sum() <= IN_VIEW * shown.sum():
            return self, None
        before, now = _ink(self.key, self.lattice), _ink(frame, lattice)
        inner = np.pad(np.kron(both, np.pad(np.ones((PITCH - 2 * EDGE,) * 2, bool), EDGE)), TAPS)
        whole = np.pad(np.kron(both, np.ones((PITCH, PITCH), bool)), TAPS)
        changed = _difference(before, now, whole, inner) > CHANGE
        moved = np.linalg.norm(lattice.points - self.lattice.points, axis=2).max() / self.lattice.pitch
        sharpness = _detail(now, whole) / _detail(before, whole)
        seen = Sighting(_rescaled(lattice, frame, grey), bool(changed), float(moved), sharpness)
        return replace(self, motion=motion), seen

    def _motion_to(self, frame: Pixels) -> Floats | None:
        if len(self.corners) < FEWEST_CORNERS:
            return None
        expected = cv2.warpPerspective(self.key, self.motion, frame.shape[::-1], borderMode=cv2.BORDER_REPLICATE)
        starts = cv2.perspectiveTransform(self.corners, self.motion)
        ends, found, _ = cv2.calcOpticalFlowPyrLK(expected, frame, starts, starts.copy(), winSize=(15, 15), maxLevel=4)
        kept = found.ravel() > 0
        if kept.sum() < FEWEST_CORNERS:
            return None
        motion, agreeing = cv2.findHomography(self.corners[kept], ends[kept], cv2.RANSAC, SLIP)
        return motion if motion is not None and agreeing.sum() >= max(FEWEST_CORNERS, kept.sum() / 2) else None


def _reduced(grey: Pixels, width: int, height: int) -> Pixels:
    return cv2.resize(grey, (max(width, 1), max(height, 1)), interpolation=cv2.INTER_AREA)


def _rescaled(lattice: Lattice, old: Pixels, new: Pixels) -> Lattice:
    factors = np.divide(new.shape[::-1], old.shape[::-1])
    return replace(lattice, points=(lattice.points + 0.5) * factors - 0.5)


def _inside(lattice: Lattice, frame: Pixels) -> Mask:
    """The cells that lie wholly in the picture, but for their lines."""
    room = np.minimum(lattice.points, frame.shape[::-1] - lattice.points).min(axis=2) > -EDGE / 2
    return np.asarray(room[:-1, :-1] & room[:-1, 1:] & room[1:, :-1] & room[1:, 1:])


def _ink(grey: Pixels, lattice: Lattice) -> Floats:
    """The grid from straight above, as shares of the light around each pixel."""
    straight: Floats = cv2.GaussianBlur(lattice.straighten(grey, PITCH, TAPS).astype(np.float32) + DARK, (0, 0), SOFTEN)
    return np.asarray(straight / cv2.blur(straight, (PITCH + 1, PITCH + 1)) - 1)


def _difference(before: Floats, now: Floats, whole: Mask, inner: Mask) -> float:
    """The largest within the cells, as a share of the ink's contrast there."""
    expected = _blurred_like(before, now, whole)
    contrast = max(np.quantile(abs(one[inner]), 0.998) for one in (now, expected))
    return float(abs(now - expected)[inner].max() / (contrast + 1e-6))


def _blurred_like(before: Floats, now: Floats, where: Mask) -> Floats:
    """By least squares, which also takes up a change of contrast and what is left of a slip."""
    rows, cols = (along[:: len(along) // SAMPLES + 1 | 1] for along in np.nonzero(where))
    patches = sliding_window_view(np.pad(before, TAPS // 2, mode="edge"), (TAPS, TAPS))[rows, cols]
    terms = patches.reshape(len(rows), -1).astype(float)
    taps = np.linalg.solve(terms.T @ terms + 1e-3 * np.eye(TAPS**2), terms.T @ now[rows, cols])
    return cv2.filter2D(before, -1, taps.reshape(TAPS, TAPS), borderType=cv2.BORDER_REPLICATE)


def _detail(ink: Floats, where: Mask) -> float:
    return float(abs(cv2.Laplacian(ink, -1))[where].mean()) + 1e-6
