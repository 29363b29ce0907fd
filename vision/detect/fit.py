"""Grows a piece of a grid to where its lines stop, and moves every crossing onto its lines."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.arrays import Floats, Mask
from vision.detect import lines, sides
from vision.detect.evidence import Pyramid
from vision.detect.lines import Lines
from vision.detect.surface import smoothed
from vision.detect.surround import FAINTEST, Surround
from vision.lattice import SIDES, Lattice

MOST_CELLS = 101  # one past the limit on a grid's side, so that a larger grid is known to be larger
SMALLEST_PITCH = 8  # pixels; no digit fits in less
PARTS = (5, 4, 3, 2)  # cells to the side of such a box
MOST_BOXES = 5  # along a side, where thick lines group the cells into boxes
SETTLED = 0.05  # in cells: the crossings moved less than this in the last round
MOST_SNAPS = 4
MOST_SETBACKS = 2  # a side that has lost a row this often grows no more, so that growing ends
OUTLIER = 0.12  # in cells: a side that disagrees with its neighbours by more has found some other stroke
ALONG, ACROSS = 1.0, 0.6  # in cells: how far a side's offset speaks for its own line, and for the next
FEWEST_LINES = 0.5  # the share of inner sides that must show for growing to be worth a try


@dataclass(frozen=True, eq=False)
class Fit:
    lattice: Lattice
    polarity: int = 1
    score: float = 1.0  # the share of inner sides on which a line shows
    sure: bool = True  # no side of the grid was a close call
    covered: Mask | None = None  # cells where the lines vanish, as under a thumb or in glare


def grow(pyramid: Pyramid, lattice: Lattice) -> Fit:
    """The whole grid of which `lattice` is a piece, or of which its cells are the boxes."""
    polarity = lines.polarity_of(lines.straightened(pyramid, lattice))
    lattice = snap(pyramid, lattice, polarity)
    if max(lattice.rows, lattice.cols) <= MOST_BOXES:
        row, col = (lattice.rows - 1) // 2, (lattice.cols - 1) // 2
        box = Lattice(lattice.points[row : row + 2, col : col + 2])  # the other boxes may be another grid's
        for parts in PARTS:
            if box.pitch / parts >= SMALLEST_PITCH and _divides(pyramid, box, parts, polarity):
                finer = _to_the_ends(pyramid, snap(pyramid, box.divided(parts), polarity), polarity)
                if finer.score >= FEWEST_LINES and min(finer.lattice.rows, finer.lattice.cols) > parts:
                    return finer
    return _to_the_ends(pyramid, lattice, polarity)


def _divides(pyramid: Pyramid, box: Lattice, parts: int, polarity: int) -> bool:
    """Whether fainter lines cut a cell into so many parts each way."""
    found = lines.measure(lines.straightened(pyramid, box.divided(parts)), polarity)
    for one_way in found:
        strength, chance = one_way.strength(lines.NEAR + 1), one_way.astray()[1:-1]
        bar = max(FAINTEST, 2 * float(np.median(chance)))
        if (strength[1:-1] > bar).mean(axis=1).min() <= FEWEST_LINES:
            return False
    return True


def _to_the_ends(pyramid: Pyramid, lattice: Lattice, polarity: int) -> Fit:
    setbacks = [0, 0, 0, 0]
    while True:
        surround = Surround(pyramid, lattice, polarity)
        if surround.score < FEWEST_LINES:
            return Fit(lattice, polarity, surround.score)
        changes = [sides.change(side) for side in surround.sides]
        changes = [
            min(change, 0) if lost >= MOST_SETBACKS else change for change, lost in zip(changes, setbacks, strict=True)
        ]
        setbacks = [lost + (change < 0) for change, lost in zip(changes, setbacks, strict=True)]
        rows, cols = lattice.rows + changes[0] + changes[2], lattice.cols + changes[1] + changes[3]
        if not any(changes) or min(rows, cols) < 2 or max(rows, cols) > MOST_CELLS:
            break
        lattice = snap(pyramid, smoothed(lattice).resized(*changes), polarity)
    cut_off = tuple(SIDES[side] for side in sides.cut_off(surround))
    sure = not any(changes) and not surround.has_gap() and not any(map(sides.close_call, surround.sides))
    return Fit(replace(lattice, cut_off=cut_off), polarity, surround.score, sure, surround.covered())


def snap(pyramid: Pyramid, lattice: Lattice, polarity: int) -> Lattice:
    """Each round starts from the smooth page, so that a stray stroke cannot lead a crossing away step by step."""
    page = smoothed(lattice)
    for _ in range(MOST_SNAPS):
        between_rows, between_cols = lines.measure(lines.straightened(pyramid, page), polarity)
        down, across = _shifts(between_rows), _shifts(between_cols).T
        rows, cols = np.indices(down.shape)
        lattice = Lattice(page.at(rows + down, cols + across))
        before, page = page, smoothed(lattice)
        if np.abs(page.points - before.points).max() < SETTLED * page.pitch:
            break
    return lattice


def _shifts(found: Lines) -> Floats:
    """How far to move each crossing across these lines: their offsets, smoothed, without the outliers."""
    offsets, strengths, evenness = found.peaks()
    seen = np.clip(strengths / (np.median(strengths) + FAINTEST), 0, 1) ** 2 * evenness**3
    weights = seen
    for _ in range(3):
        # The wide average carries a crossing past a gap in its line; the narrow one follows a crease.
        wide = _average(offsets, weights, 2 * ALONG, 2 * ALONG, np.zeros_like(offsets))
        whole_line = ((offsets - wide) * weights).sum(axis=1, keepdims=True) / (weights.sum(axis=1, keepdims=True) + 2)
        smooth = _average(offsets, weights, ALONG, ACROSS, wide + whole_line)
        smooth = _average(offsets, weights, ALONG, ACROSS, smooth)  # one average flattens the ends of a curve
        weights = seen / (1 + ((offsets - smooth) / (OUTLIER / 2)) ** 4)
    ends = np.pad(smooth, [(0, 0), (1, 1)], mode="reflect", reflect_type="odd")
    return np.asarray((ends[:, ::2] + ends[:, 1::2]) / 2)


def _average(values: Floats, weights: Floats, along: float, across: float, otherwise: Floats) -> Floats:
    def blur(array: Floats) -> Floats:
        return cv2.GaussianBlur(array, (0, 0), 2 * along, sigmaY=across, borderType=cv2.BORDER_REFLECT)

    return np.asarray(otherwise + blur((values - otherwise) * weights) / (blur(weights.astype(float)) + 0.1))
