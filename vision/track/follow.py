"""Tracks a grid from the key frame, in which it was read, to later frames. That is far cheaper than detecting it.

Every frame is registered against the key frame itself, so errors do not add up. A grid repeats, so tracking could slip
to the wrong cell or onto another puzzle. To notice that, the cells' contents are compared too.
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
MARGIN = 2  # In cells. The page around a grid does not repeat, so its features anchor the tracking.
WINDOW = (16, 16)  # for the optical flow. OpenCV is twice as fast if the width is a multiple of 8.
MAX_REPROJECTION_ERROR = 1.5  # in pixels, for RANSAC
KERNEL = 7  # of the filter that blurs the key frame to match a later one
SAMPLES = 2500  # The filter is fitted to about this many pixels.
LINE_WIDTH = 4  # pixels of a cell that belong to its lines
MAX_CHANGE = 0.4  # A difference of more than this share of the ink's contrast means that a cell has changed.
BLUR_SIGMA = 0.8  # In pixels. It hides whether a thin line falls on or between pixels.
BLACK_LEVEL = 24  # This is added to every pixel, so that noise in black areas is not taken for ink.
MIN_VISIBLE_SHARE = 0.5  # The grid is lost when no more than this share of the key frame's cells is still in view.


@dataclass(frozen=True, eq=False)
class Sighting:
    lattice: Lattice
    difference: float  # of the cell that has changed the most, as a share of the ink's contrast
    moved: float  # since the key frame, in cells
    sharpness: float  # relative to the key frame
    is_all_in_view: bool  # No cell of the key frame has left the picture.

    @property
    def changed(self) -> bool:
        """Whether some cell plainly no longer looks as it did."""
        return self.difference > MAX_CHANGE


@dataclass(frozen=True, eq=False)
class Tracker:
    key: Pixels  # grey, and reduced
    lattice: Lattice  # on the key frame
    corners: Points  # the features that are tracked
    flattened: Floats  # the key frame's grid, as later ones are compared with it
    motion: Floats = field(default_factory=lambda: np.eye(3))  # the homography from the key frame to the last one

    @classmethod
    def of(cls, grey: Pixels, lattice: Lattice) -> Self:
        scale = min(PITCH / lattice.pitch, 1.0)
        key = _reduced(grey, round(grey.shape[1] * scale), round(grey.shape[0] * scale))
        lattice, near = _rescaled(lattice, grey, key), np.zeros_like(key)
        cv2.fillConvexPoly(near, lattice.resized(*[MARGIN] * 4).corners.round().astype(np.int32), 255)
        corners = cv2.goodFeaturesToTrack(key, MOST_CORNERS, 0.02, lattice.pitch / 2, mask=near)
        return cls(key, lattice, np.empty((0, 1, 2)) if corners is None else corners, _flattened(key, lattice))

    def track(self, grey: Pixels) -> tuple[Self, Sighting | None]:
        """Returns the tracker for the next frame, and where the grid is in this one, or None if it is lost."""
        frame = _reduced(grey, *self.key.shape[::-1])
        if (motion := self._motion_to(frame)) is None:
            return self, None
        lattice = replace(self.lattice, points=cv2.perspectiveTransform(self.lattice.points, motion))
        shown = _inside(self.lattice, frame)
        both = shown & _inside(lattice, frame)
        if both.sum() <= MIN_VISIBLE_SHARE * shown.sum():
            return self, None
        before, now = self.flattened, _flattened(frame, lattice)
        inner = np.pad(np.kron(both, np.pad(np.ones((PITCH - 2 * LINE_WIDTH,) * 2, bool), LINE_WIDTH)), KERNEL)
        whole = np.pad(np.kron(both, np.ones((PITCH, PITCH), bool)), KERNEL)
        difference = _difference(before, now, whole, inner)
        moved = np.linalg.norm(lattice.points - self.lattice.points, axis=2).max() / self.lattice.pitch
        sharpness = _sharpness(now, whole) / _sharpness(before, whole)
        seen = Sighting(
            _rescaled(lattice, frame, grey), difference, float(moved), sharpness, bool((both == shown).all())
        )
        return replace(self, motion=motion), seen

    def _motion_to(self, frame: Pixels) -> Floats | None:
        if len(self.corners) < FEWEST_CORNERS:
            return None
        expected = cv2.warpPerspective(self.key, self.motion, frame.shape[::-1], borderMode=cv2.BORDER_REPLICATE)
        starts = cv2.perspectiveTransform(self.corners, self.motion)
        ends, found, _ = cv2.calcOpticalFlowPyrLK(expected, frame, starts, starts.copy(), winSize=WINDOW, maxLevel=4)
        kept = found.ravel() > 0
        if kept.sum() < FEWEST_CORNERS:
            return None
        motion, inliers = cv2.findHomography(self.corners[kept], ends[kept], cv2.RANSAC, MAX_REPROJECTION_ERROR)
        return motion if motion is not None and inliers.sum() >= max(FEWEST_CORNERS, kept.sum() / 2) else None


def _reduced(grey: Pixels, width: int, height: int) -> Pixels:
    return cv2.resize(grey, (max(width, 1), max(height, 1)), interpolation=cv2.INTER_AREA)


def _rescaled(lattice: Lattice, old: Pixels, new: Pixels) -> Lattice:
    factors = np.divide(new.shape[::-1], old.shape[::-1])
    return replace(lattice, points=(lattice.points + 0.5) * factors - 0.5)


def _inside(lattice: Lattice, frame: Pixels) -> Mask:
    """The cells whose interiors lie wholly in the picture."""
    inset = np.minimum(lattice.points, frame.shape[::-1] - lattice.points).min(axis=2) > -LINE_WIDTH / 2
    return np.asarray(inset[:-1, :-1] & inset[:-1, 1:] & inset[1:, :-1] & inset[1:, 1:])


def _flattened(grey: Pixels, lattice: Lattice) -> Floats:
    """Straightens the grid, and flattens its lighting by dividing each pixel by the brightness around it."""
    straight: Floats = cv2.GaussianBlur(
        lattice.straighten(grey, PITCH, KERNEL).astype(np.float32) + BLACK_LEVEL, (0, 0), BLUR_SIGMA
    )
    return np.asarray(straight / cv2.blur(straight, (PITCH + 1, PITCH + 1)) - 1)


def _difference(before: Floats, now: Floats, whole: Mask, inner: Mask) -> float:
    """The largest difference within the cells, as a share of the ink's contrast there."""
    expected = _blurred_like(before, now, whole)
    contrast = max(np.quantile(abs(one[inner]), 0.998) for one in (now, expected))
    return float(abs(now - expected)[inner].max() / (contrast + 1e-6))


def _blurred_like(before: Floats, now: Floats, where: Mask) -> Floats:
    """Filters `before` to match `now`. The least-squares kernel also absorbs changes of contrast and small shifts."""
    rows, cols = (along[:: len(along) // SAMPLES + 1 | 1] for along in np.nonzero(where))
    patches = sliding_window_view(np.pad(before, KERNEL // 2, mode="edge"), (KERNEL, KERNEL))[rows, cols]
    # Each term is a contiguous row, which triples the speed of the products in a browser, where numpy has no BLAS.
    terms = np.ascontiguousarray(patches.reshape(len(rows), -1).T, float)
    kernel = np.linalg.solve(terms @ terms.T + 1e-3 * np.eye(KERNEL**2), terms @ now[rows, cols])
    return cv2.filter2D(before, -1, kernel.reshape(KERNEL, KERNEL), borderType=cv2.BORDER_REPLICATE)


def _sharpness(ink: Floats, where: Mask) -> float:
    return float(abs(cv2.Laplacian(ink, -1))[where].mean()) + 1e-6
