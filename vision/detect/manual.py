"""Fits a grid to the size or the corners that the user gave."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from vision.arrays import Mask, Points
from vision.detect import frames, quads
from vision.detect.centres import Level
from vision.detect.counting import counted
from vision.detect.fit import Fit, snap
from vision.detect.locate import LEAST_SCORE
from vision.detect.surface import extended
from vision.detect.view import Pyramid
from vision.lattice import Lattice

Size = tuple[int, int]

NEAR = 0.6  # in cells: a corner given this near to a crossing means that crossing
AS_GOOD = 0.1  # by how much less the network may believe in the given size than in the one that was found
KEYPAD = 0.8  # of a row or a column: with numbers in so much of it, it is an app's buttons
AROUND = 3  # rows that the user's corners may add to a grid that was found


def with_corners(pyramid: Pyramid, found: Sequence[Fit], corners: ArrayLike, size: Size | None) -> Fit:
    """Corners say where a grid is, and not that it is whole: its sides are judged as any other's."""
    outline = quads.clockwise(np.asarray(corners, float).reshape(4, 2))
    # Where the corners lie on a grid that was found, its lattice is kept, and with it the page's bend.
    parts = [part for fit in found if (part := _between(extended(fit.lattice, AROUND), outline))]
    guesses = [*parts, Lattice.from_corners(outline, *counted(pyramid, outline)), frames.sized(pyramid, outline)]
    by_size = {(guess.rows, guess.cols): guess for guess in reversed(guesses) if guess}
    fits = {shape: _on_lines(pyramid, guess) for shape, guess in reversed(by_size.items())}
    likeliest = max(fits.values(), key=lambda fit: fit.score)
    if size is None:
        return replace(likeliest, sure=likeliest.score >= LEAST_SCORE, given=True)
    told = fits.get(size) or _on_lines(pyramid, Lattice.from_corners(outline, *size))
    return replace(told, fits_size=likeliest.score < max(LEAST_SCORE, told.score + AS_GOOD), given=True)


def with_size(pyramid: Pyramid, levels: Sequence[Level], found: Sequence[Fit], size: Size) -> list[Fit]:
    """The grids of that size; or else the largest, as it is if it may hold one and else cut into so many cells."""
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
    return [divided if divided.score > found[largest].score - AS_GOOD * (not may_hold) else found[largest]]


def _single_line(level: Level, size: Size) -> Lattice | None:
    """One row or column is no piece of grid, but its cells have centres too."""
    if min(size) > 1 or len(level.peaks) != max(size) or max(size) < 2:
        return None
    centres = level.in_picture(level.peaks)
    first, *_, last = centres[np.argsort(centres[:, int(size[1] == 1)])]
    step = (last - first) / (max(size) - 1)
    across, down = (step, step[::-1] * (-1, 1)) if size[0] == 1 else (step[::-1] * (1, -1), step)
    rows, cols = np.indices((size[0] + 1, size[1] + 1))[..., None] - 0.5
    return Lattice(first + cols * across + rows * down)


def part_of_size(lattice: Lattice, inked: Mask, size: Size) -> Lattice | None:
    """The part that holds every inked cell. Where several do, the one in the first corner, as in a spreadsheet."""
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
    """The part whose corners these are, numbered from the first of them."""
    distances = np.linalg.norm(lattice.points - outline[:, None, None], axis=-1).reshape(4, -1)
    rows, cols = np.unravel_index(distances.argmin(axis=1), lattice.points.shape[:2])
    if distances.min(axis=1).max() > NEAR * lattice.pitch or len(set(rows)) != 2 or len(set(cols)) != 2:
        return None
    part = Lattice(lattice.points[rows.min() : rows.max() + 1, cols.min() : cols.max() + 1])
    return part.turned(int(np.linalg.norm(part.corners - outline[0], axis=1).argmin()))


def _on_lines(pyramid: Pyramid, lattice: Lattice) -> Fit:
    """Or as it was given, with its low score, where it fits no lines."""
    if min(lattice.rows, lattice.cols) < 2:
        return Fit(lattice)
    snapped = snap(pyramid, lattice)
    return (
        snapped
        if snapped.score >= LEAST_SCORE
        else replace(snapped, lattice=lattice, out_of_view=pyramid.lacks(lattice))
    )
