"""Measures the lines of a grid and of the row beyond each side. `vision.detect.sides` judges what they mean."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Floats, Mask
from vision.detect import lines
from vision.detect.evidence import Pyramid
from vision.lattice import Lattice

FAINTEST = 0.006  # a line's depth as a share of the light: about one grey level
USUAL = 0.3  # the quantile that is a plain thin line, though half the sides border on shaded cells
SHOWS = 0.4  # a line shows when it has this share of the grid's usual strength
CHANCE_FORGIVEN = 0.5  # circles and digits score by chance too, so half of it is held against a row
FRAME = 1.5  # a frame has at least this many times the ink of an inner line
GAP = 0.4  # a row with a smaller share of its lines is no row


@dataclass(frozen=True)
class Side:
    """Shares of the lines that show around one side."""

    own: float  # the short lines within the grid's outermost row
    next: float  # those within the row beyond it
    run_on: float  # those that at least start into the row beyond
    closing: float  # the line that would close the row beyond
    border: float  # the side itself
    ends: float  # how strongly the two outer lines that meet it run on past it, where 1 is undiminished
    past_frame: bool  # the line within the outermost row is a thick one
    room: float  # in cells, from the side's middle to the picture's edge
    least_room: float  # and from its nearest point


class Surround:
    """The lines of a grid and of one more row on each side."""

    def __init__(self, pyramid: Pyramid, lattice: Lattice, polarity: int) -> None:
        self.pyramid, self.lattice, self.polarity = pyramid, lattice, polarity
        self.lines = lines.measure(lines.straightened(pyramid, lattice.resized(1, 1, 1, 1)), polarity)
        self.strengths = [found.strength() for found in self.lines]
        inner = [strength[2:-2, 1:-1] for strength in self.strengths]
        self.usual = [float(np.quantile(strength, USUAL)) if strength.size else 0.0 for strength in inner]
        grain = np.median(np.concatenate([found.profile[1:-1, 1:-1, [2, -3]].ravel() for found in self.lines]))
        self.floor = max(FAINTEST, 2 * float(grain))
        shown = [(strength > self._bar(axis)).mean() for axis, strength in enumerate(inner) if strength.size]
        self.score = float(min(shown, default=0))

    def _bar(self, axis: int) -> float:
        return max(self.floor, SHOWS * self.usual[axis])

    @cached_property
    def sides(self) -> list[Side]:
        """Top, right, bottom and left."""
        return [self._side(side) for side in range(4)]

    def _side(self, side: int) -> Side:
        axis, outward = side % 2, slice(None, None, 1 if side in (0, 3) else -1)
        across = self.lines[1 - axis]
        profile = across.profile[1:-1, outward]  # line × row × offset, from the outside in
        start = across.response[1:-1, outward, :, outward][:, 0, :, -1]  # the first piece beyond the side
        beyond = np.minimum(profile[:, 0], start)
        closing = self.lines[axis].strength(lines.REACH - 1)[outward][0, 1:-1]
        parallel = np.median(self.strengths[axis][outward][1:3, 1:-1], axis=1)  # the side, and the line within it
        # Glare weakens a line on both sides of a crossing alike.
        usual, inside = self.usual[1 - axis], profile[:, 1, lines.IN_PLACE].max(axis=1)
        bar = np.maximum(self.floor, SHOWS * np.clip(inside, usual / 2, usual))

        def share(responses: Floats) -> float:
            """Of the lines that show, beyond what shows by chance where no line should be."""
            shown, *astray = (np.mean(responses[:, at].max(axis=1) > bar) for at in (lines.IN_PLACE, *lines.ASTRAY))
            chance = min(float(np.mean(astray)), 0.8)
            return max(0.0, float(shown - chance) / (1 - chance * CHANCE_FORGIVEN))

        room = self.pyramid.inside(np.rot90(self.lattice.points, side)[0]) / self.lattice.pitch
        return Side(
            own=share(profile[:, 1]),
            next=share(beyond),
            run_on=share(start),
            closing=float(np.mean(closing > self._bar(axis))),
            border=float(np.mean(self.strengths[axis][outward][1, 1:-1] > self._bar(axis))),
            ends=float((beyond[:, lines.IN_PLACE].max(axis=1) / (inside + self.floor))[[0, -1]].min()),
            past_frame=bool(parallel[1] > FRAME * self.usual[axis] and parallel[1] > parallel[0]),
            room=float(np.median(room)),
            least_room=float(room.min()),
        )

    def has_gap(self) -> bool:
        """Whether the lines stop for a whole row or column, as between two grids."""
        shown = [(strength[1:-1, 1:-1] > self._bar(axis)).mean(axis=0) for axis, strength in enumerate(self.strengths)]
        return bool(np.concatenate(shown).min() < GAP)

    def covered(self) -> Mask:
        """The cells that show a line on at most one side."""
        rows, cols = (strength[1:-1, 1:-1] > self._bar(axis) / 2 for axis, strength in enumerate(self.strengths))
        return np.asarray(np.sum([rows[:-1], rows[1:], cols[:-1].T, cols[1:].T], axis=0) <= 1)

    def weights(self) -> list[float]:
        """The ink in each side, as a multiple of an inner line's. Glare fades both alike, but only so far."""
        outer, inner = np.transpose([self._inks(side) for side in range(4)])
        usual = np.median(inner)
        return list(outer / (np.clip(inner, 0.7 * usual, 1.4 * usual) + 0.01))

    def _inks(self, side: int) -> tuple[float, float]:
        """The ink in a side, and in the thinner of the two lines within it."""
        turned = self.lattice.turned(side)
        across = np.arange(min(3, turned.rows))[:, None, None] + np.linspace(-0.2, 0.25, 28)
        along = (np.arange(turned.cols)[:, None] + [0.15, 0.2, 0.8, 0.85]).reshape(-1, 1)
        points = turned.at(across, along)
        grey, scale = self.pyramid.for_pitch(turned.pitch, 2 * lines.COARSEST)
        places = ((points + 0.5) * scale - 0.5).astype(np.float32).reshape(-1, points.shape[2], 2)
        values = cv2.remap(grey, places[..., 0], places[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        light: Floats = (values if self.polarity > 0 else 255 - values).reshape(points.shape[:3]) + 1.0
        ground = light[..., light.shape[2] // 2 :].max(axis=2, keepdims=True)
        ink = ((1 - light / ground).clip(0) * (self.pyramid.inside(points) > 0)).sum(axis=2)
        unshaded = ground[..., 0] >= ground.max(axis=1) / 2  # a line cannot be weighed against a shaded cell
        by_cell = zip(
            ink.reshape(len(ink), -1, 4).mean(axis=2), unshaded.reshape(len(ink), -1, 4).any(axis=2), strict=True
        )
        inks = np.array([np.quantile(line[kept], 0.35) for line, kept in by_cell])
        return float(inks[0]), float(inks[1:].min())
