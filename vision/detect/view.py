"""The picture as the finder sees it: as a grey image pyramid, and rectified along a lattice."""

from functools import reduce

import cv2
import numpy as np

from vision.arrays import Mask, Pixels, Points
from vision.detect.network import STRIP_CELL, STRIP_MARGIN, VIEW_CELL, Strip
from vision.lattice import Lattice, halved

SMALLEST_LEVEL = 24  # The smallest level has so many pixels, which is two of the smallest cells that the network marks.
DARKEST_FADED = 0.65  # Faded ink keeps at least this share of the paper's brightness.


class Pyramid:
    """Each level is half as wide as the one before. `missing` marks the pixels that a damaged file lacks."""

    def __init__(self, pixels: Pixels, missing: Mask | None = None) -> None:
        self.levels = [cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY) if pixels.ndim == 3 else pixels]
        self.pixels, self.missing = pixels, missing
        while min(self.levels[-1].shape) >= 2 * SMALLEST_LEVEL:
            self.levels.append(halved(self.levels[-1]))

    def with_faded_ink(self) -> "Pyramid":
        """Drops out coloured ink, as a form scanner does, and makes dark ink no stronger than a pale line."""
        lightest = self.pixels if self.pixels.ndim == 2 else reduce(np.maximum, np.moveaxis(self.pixels, 2, 0))
        paper = cv2.dilate(self.levels[-1], np.ones((3, 3), np.uint8))
        floor = cv2.resize(cv2.convertScaleAbs(paper, None, DARKEST_FADED, 0), lightest.shape[::-1])
        return Pyramid(np.maximum(lightest, floor), self.missing)

    def for_pitch(self, pitch: float, at_least: float) -> tuple[Pixels, float]:
        """Returns the smallest level on which a cell is still `at_least` pixels wide, and its scale."""
        level = int(np.clip(np.floor(np.log2(max(pitch, 1) / at_least)), 0, len(self.levels) - 1))
        return self.levels[level], 0.5**level

    def inside(self, points: Points) -> Points:
        """Returns how many pixels each point lies inside the picture's edge. It is negative outside."""
        far = np.array(self.levels[0].shape[::-1]) - 0.5
        return np.asarray(np.minimum(points + 0.5, far - points).min(axis=-1))

    def missing_cells(self, lattice: Lattice) -> Mask:
        """Marks the cells whose middle lies outside the picture, or of which a damaged file lacks any part."""
        lost = self.inside(lattice.at(np.arange(lattice.rows)[:, None] + 0.5, np.arange(lattice.cols) + 0.5)) < 0
        if self.missing is not None:
            missing = cv2.remap(self.missing.view(np.uint8), *lattice.sampling(4), cv2.INTER_NEAREST)
            lost |= missing.reshape(lattice.rows, 4, lattice.cols, 4).any(axis=(1, 3))
        return np.asarray(lost)

    def view(self, lattice: Lattice, cell: int = VIEW_CELL, margin: int = VIEW_CELL // 2) -> tuple[Pixels, Mask]:
        """Returns the rectified lattice with a margin around it, and a mask of the pixels that the picture lacks."""
        x, y = lattice.sampling(cell, margin)
        height, width = self.levels[0].shape
        absent = (x < -0.5) | (x > width - 0.5) | (y < -0.5) | (y > height - 0.5)
        if self.missing is not None:
            absent |= cv2.remap(self.missing.view(np.uint8), x, y, cv2.INTER_NEAREST) > 0
        return self._straightened(lattice, cell, margin), absent

    def _straightened(self, lattice: Lattice, cell: int, margin: int) -> Pixels:
        """Oblong cells are oversampled along their long side, or the thin lines across it would be skipped."""
        across, down = (min(round(side / max(min(lattice.cell_size), 1)), 6) or 1 for side in lattice.cell_size)
        pitch = cell * (across * down) ** 0.5
        level, scale = self.for_pitch(lattice.pitch, pitch)
        grey, on_grey = lattice.scaled(scale).region(level, 1.3 * pitch)
        x, y = on_grey.sampling((across * cell, down * cell), (across * margin, down * margin))
        straight = cv2.remap(grey, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        return cv2.resize(straight, None, fx=1 / across, fy=1 / down, interpolation=cv2.INTER_AREA)

    def strip(self, lattice: Lattice) -> Strip:
        """Returns a closer view of the same kind, along the lattice's top line."""
        grey, absent = self.view(Lattice(lattice.points[:2]), STRIP_CELL, STRIP_MARGIN)
        return grey[: 2 * STRIP_MARGIN], absent[: 2 * STRIP_MARGIN]
