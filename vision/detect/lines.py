"""Measures, for every side of every cell, how strong a line lies there and how far off it is."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Floats, Pixels
from vision.detect.evidence import DARK_INK, LIGHT_INK, Pyramid
from vision.lattice import Lattice

CELL = 24  # pixels to a cell in the straightened copy; the lengths below are 24ths of a cell
COARSEST = 17  # a level with smaller cells would blur thin lines into their neighbours
CROSSING = 2  # left out at each end of a side, where the other line crosses
PIECES = 4  # a line shows in all; a digit or a circle that comes near shows only in the middle ones
FLANK = 3  # a line is darker than both flanks at this distance
REACH = 7  # how far from its expected place a line is sought
NEAR = 2  # and how far off it may be to count as in place
STEP_WEIGHT = 0.3  # a shaded cell or a tile has an edge where others have a line
BLACK_LEVEL = 24  # added before the logarithm, so that the noise of black is not blown up
IN_PLACE = slice(CELL // 2 - NEAR, CELL // 2 + NEAR)
ASTRAY = (slice(1, 1 + 2 * NEAR), slice(-1 - 2 * NEAR, -1))
OFFSETS = (np.arange(CELL) - (CELL - 1) / 2) / CELL


@dataclass(frozen=True, eq=False)
class Lines:
    """The lines that run one way: line × cell × offset across the line × piece along the side."""

    response: Floats

    @cached_property
    def profile(self) -> Floats:
        """The mean of the weaker half of the pieces, at each offset."""
        a, b, c, d = np.moveaxis(self.response, -1, 0)
        low, high = np.minimum(a, b), np.maximum(a, b)
        other_low, other_high = np.minimum(c, d), np.maximum(c, d)
        return np.asarray(np.minimum(low + other_low, np.minimum(low + high, other_low + other_high)) / 2)

    def strength(self, reach: int = NEAR) -> Floats:
        return np.asarray(self.profile[..., _within(reach)].max(axis=-1))

    def astray(self) -> Floats:
        """The strength at two places where no line should be: what text and grain score by chance."""
        return np.stack([self.profile[..., place].max(axis=-1) for place in ASTRAY], axis=-1)

    def peaks(self) -> tuple[Floats, Floats, Floats]:
        """For each half of each side, the best line near it: its offset in cells, its strength and its evenness.

        Evenness is near 1 for a straight line, and low for a circle or a digit that only touches it.
        """
        halves = np.minimum(self.response[..., ::2], self.response[..., 1::2]).swapaxes(2, 3)
        nearness = (1 - (OFFSETS / 0.5) ** 2).astype(np.float32)  # the nearer of two equals wins
        profile = halves.reshape(len(halves), -1, CELL) * nearness
        best = profile[..., _within(REACH)].argmax(axis=-1)[..., None] + CELL // 2 - REACH
        around = np.take_along_axis(profile, best + np.arange(-1, 2), axis=-1)
        weights = around - around.min(axis=-1, keepdims=True) + 1e-9
        offsets = (OFFSETS[best + np.arange(-1, 2)] * weights).sum(axis=-1) / weights.sum(axis=-1)
        stronger = np.maximum(self.response[..., ::2], self.response[..., 1::2]).swapaxes(2, 3).reshape(profile.shape)
        return offsets, around[..., 1], around[..., 1] / (np.take_along_axis(stronger, best, axis=-1)[..., 0] + 1e-6)


def _within(reach: int) -> slice:
    return slice(CELL // 2 - reach, CELL // 2 + reach)


def straightened(pyramid: Pyramid, lattice: Lattice) -> Pixels:
    grey, scale = pyramid.for_pitch(lattice.pitch, COARSEST)
    return lattice.scaled(scale).straighten(grey, CELL, margin=CELL // 2)


def measure(straight: Pixels, polarity: int) -> tuple[Lines, Lines]:
    """The lines between rows, and those between columns. Logarithms make a shadow change neither."""
    greys = np.arange(256, dtype=np.float32)[::polarity]
    light = cv2.LUT(straight, np.log(greys + BLACK_LEVEL))
    return _across(light), _across(cv2.transpose(light))


def polarity_of(straight: Pixels) -> int:
    """Whether the lines are darker or lighter than the cells."""
    depths = []
    for view in (straight, straight.T):
        sides = _pieces(view.astype(np.float32)).reshape(len(view) // CELL, CELL, -1)[1:-1]
        on_line, flanks = sides[:, _within(1)].mean(axis=1), sides[:, [CELL // 2 - FLANK - 1, CELL // 2 + FLANK]]
        depths.append((flanks.mean(axis=1) - on_line).ravel())
    return LIGHT_INK if np.sign(np.concatenate(depths)).sum() < 0 else DARK_INK


def _pieces(light: Floats) -> Floats:
    """Each pixel row's mean over each piece of each cell's width."""
    length, cells = (CELL - 2 * CROSSING) // PIECES, light.shape[1] // CELL - 1
    middles = CELL // 2 + CROSSING + length // 2 + CELL * np.arange(cells)[:, None] + length * np.arange(PIECES)
    return cv2.blur(light, (length, 1))[:, middles.ravel()]


def _across(light: Floats) -> Lines:
    pieces = np.pad(_pieces(light), [(FLANK, FLANK), (0, 0)], mode="edge")
    before, on_line, after = pieces[: -2 * FLANK], pieces[FLANK:-FLANK], pieces[2 * FLANK :]
    step = cv2.blur(np.abs(after - before), (1, 2 * FLANK - 1))
    response = cv2.GaussianBlur(np.maximum(np.minimum(before, after) - on_line, 0), (1, 3), 0) + STEP_WEIGHT * step
    return Lines(response.reshape(len(light) // CELL, CELL, -1, PIECES).transpose(0, 2, 1, 3))
