"""Fits a grid to the size or the corners that the user gave."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from vision.arrays import Mask, Points
from vision.detect import frames, quads
from vision.detect.centres import Level
from vision.detect.counting import count_cells
from vision.detect.fit import Fit, snap
from vision.detect.locate import MIN_SCORE
from vision.detect.surface import extended
from vision.detect.view import Pyramid
from vision.lattice import Lattice

Size = tuple[int, int]

NEAR = 0.6  # A corner that is given within so many cells of a crossing is taken to mean that crossing.
# The given size is accepted if its score is at most this much below that of the size that was found.
SCORE_TOLERANCE = 0.1
KEYPAD = 0.8  # A row or column with numbers in this share of its cells is taken for an app's buttons.
AROUND = 3  # The user's corners may add so many rows to a grid that was found.


def with_corners(pyramid: Pyramid, found: Sequence[Fit], corners: ArrayLike, size: Size | None) -> Fit:
    """Fits a grid between the corners. They do not promise that it is whole, so its sides are judged as usual."""
    outline = quads.clockwise(np.asarray(corners, float).reshape(4, 2))
    # If the corners lie on a grid that was found, its lattice is reused, because it follows the bend of the page.
    parts = [part for fit in found if (part := _between(extended(fit.lattice, AROUND), outline))]
    guesses = [
        *parts,
        Lattice.from_corners(outline, *count_cells(pyramid, outline)),
        frames.size_frame(pyramid, outline),
    ]
    by_size = {(guess.rows, guess.cols): guess for guess in reversed(guesses) if guess}
    fits = {shape: _on_lines(pyramid, guess) for shape, guess in reversed(by_size.items())}
    likeliest = max(fits.values(), key=lambda fit: fit.score)
    if size is None:
        return replace(likeliest, sure=likeliest.score >= MIN_SCORE, given=True)
    of_given_size = fits.get(size) or _on_lines(pyramid, Lattice.from_corners(outline, *size))
    return replace(
        of_given_size, fits_size=likeliest.score < max(MIN_SCORE, of_given_size.score + SCORE_TOLERANCE), given=True
    )


def with_size(pyramid: Pyramid, levels: Sequence[Level], found: Sequence[Fit], size: Size) -> list[Fit]:
    """Returns the grids that have that size.

    If none has, it returns the largest grid: unchanged if it may contain one of that size, and otherwise divided into
    that many cells.
    """
    if matching := [fit for fit in found if sorted((fit.lattice.rows, fit.lattice.cols)) == sorted(size)]:
        return [replace(fit, sure=True) for fit in matching]
    outlines = [fit.lattice.corners for fit in found] or [one for level in levels for one in frames.frames(level)]
    if not outlines:
        return [Fit(line) for level in levels if (line := _single_line(level, size))][:1]
    largest = int(np.argmax([quads.area(outline) for outline in outlines]))
    divided = _on_lines(pyramid, Lattice.from_corners(outlines[largest], *size))
    if not found:
        return [divided]
    whole = found[largest].lattice
    may_hold = all(side <= has < 2 * side for side, has in zip(size, (whole.rows, whole.cols), strict=True))
    return [divided if divided.score > found[largest].score - SCORE_TOLERANCE * (not may_hold) else found[largest]]


def _single_line(level: Level, size: Size) -> Lattice | None:
    """Builds the lattice of a single row or column from its cell centres, which are too few to form a piece."""
    if min(size) > 1 or len(level.peaks) != max(size) or max(size) < 2:
        return None
    centres = level.in_picture(level.peaks)
    first, *_, last = centres[np.argsort(centres[:, int(size[1] == 1)])]
    step = (last - first) / (max(size) - 1)
    across, down = (step, step[::-1] * (-1, 1)) if size[0] == 1 else (step[::-1] * (1, -1), step)
    rows, cols = np.indices((size[0] + 1, size[1] + 1))[..., None] - 0.5
    return Lattice(first + cols * across + rows * down)


def part_of_size(lattice: Lattice, inked: Mask, size: Size) -> Lattice | None:
    """Returns the part that holds every inked cell. If several do, the top left one is taken, as in a spreadsheet."""
    rows, cols = size
    inked = inked & (inked.mean(axis=1, keepdims=True) < KEYPAD) & (inked.mean(axis=0) < KEYPAD)
    holding = [
        (top, left)
        for top, left in np.ndindex(max(0, lattice.rows - rows + 1), max(0, lattice.cols - cols + 1))
        if inked[top : top + rows, left : left + cols].sum() == inked.sum()
    ]
    if len(holding) != 1 and (0, 0) not in holding:
        return None
    top, left = holding[0]
    return Lattice(lattice.points[top : top + rows + 1, left : left + cols + 1])


def _between(lattice: Lattice, outline: Points) -> Lattice | None:
    """Returns the part of the lattice that has those corners, numbered from the first of them."""
    distances = np.linalg.norm(lattice.points - outline[:, None, None], axis=-1).reshape(4, -1)
    rows, cols = np.unravel_index(distances.argmin(axis=1), lattice.points.shape[:2])
    if distances.min(axis=1).max() > NEAR * lattice.pitch or len(set(rows)) != 2 or len(set(cols)) != 2:
        return None
    part = Lattice(lattice.points[rows.min() : rows.max() + 1, cols.min() : cols.max() + 1])
    return part.turned(int(np.linalg.norm(part.corners - outline[0], axis=1).argmin()))


def _on_lines(pyramid: Pyramid, lattice: Lattice) -> Fit:
    """Snaps the lattice to the lines. If it fits none, it is returned unchanged with a low score."""
    if min(lattice.rows, lattice.cols) < 2:
        return Fit(lattice)
    snapped = snap(pyramid, lattice)
    return (
        snapped
        if snapped.score >= MIN_SCORE
        else replace(snapped, lattice=lattice, out_of_view=pyramid.missing_cells(lattice))
    )
