"""Rectifies a page along lattices that are nearly right or plainly wrong, with the labels for the edge network.

The labels lie on a grid of half cells: crossings at even rows and columns, cells at odd ones, and edges between them.
"""

from collections.abc import Iterator
from itertools import islice
from random import Random

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.arrays import Floats, Pixels
from vision.detect.network import VIEW_CELL, contrasts, view_channels
from vision.detect.surface import extended, smoothed
from vision.detect.view import Pyramid
from vision.lattice import Lattice
from vision.training.examples.visibility import in_view, visible_shares
from vision.training.pages.canvas import rotated
from vision.training.pages.scene import Scene

CROSSINGS = 7  # A view has so many crossings each way.
AROUND = 7  # The true lattice is extended by so many cells, so that views can reach past the grid.
BORDER, CUT, NEITHER = range(3)
WHOLE, LOST = 0.6, 0.44  # These are shares of a cell that are in view. Between the two, either answer is right.


def examples(scene: Scene, random: Random) -> Iterator[tuple[Pixels, Floats]]:
    pyramid, truth, labels = Pyramid(scene.pixels), extended(scene.lattice, AROUND), _labels(scene)
    smooth = extended(smoothed(scene.lattice), AROUND)
    yield from islice((view for _ in range(3) for view in _over_surroundings(scene, pyramid, random)), 1)
    has_sight_lines = scene.design.white == "sight" and any(truth.mark == "o" for truth in scene.cells.values())
    cuts = [np.argwhere(labels[first::2, 1 - first :: 2, 0] == CUT) for first in (0, 1)]
    for cut in [
        *[None] * (2 + (scene.design.furniture != "nothing") + 2 * len(scene.keypads) + 2 * has_sight_lines),
        *random.choices(np.vstack(cuts).tolist() or [None], k=1 + any(map(len, cuts))),
    ]:
        top, left = (
            AROUND + random.randint(-2, max(-1, count + 3 - CROSSINGS))
            for count in (scene.lattice.rows, scene.lattice.cols)
        )
        if cut:  # Cuts are rare and matter most, so the view is moved onto one.
            top, left = (np.clip(at, 1, CROSSINGS - 2).item() for at in np.subtract(cut, (top, left)))
            top, left = cut[0] - top, cut[1] - left
        window = np.s_[top : top + CROSSINGS, left : left + CROSSINGS]
        label = labels[2 * top :][: 2 * CROSSINGS - 1, 2 * left :][:, : 2 * CROSSINGS - 1].copy()
        if random.random() < (0.25 if scene.design.squares > 1 else 0.1) and not cut:
            seen, label = _wrong_pitch(smooth, top, left, random), np.full_like(label, np.nan)
            label[1::2, 1::2, 0] = np.nan if scene.others else 0
        elif random.random() < 0.2 and not cut:
            seen, label = _slid_over(truth, labels[1::2, 1::2, 0], top, left, random)
        elif random.random() < 0.06 and not cut:  # One line is skipped, so that a row covers two.
            missed, inside = random.randrange(1, CROSSINGS), labels[1::2, 1::2, 0][top:, left:]
            lines = np.delete(np.arange(CROSSINGS + 1), missed)
            seen, label = Lattice(truth.points[top + lines, left : left + CROSSINGS]), np.full_like(label, np.nan)
            label[1::2, 1::2, 0] = inside[lines[:-1], : CROSSINGS - 1]
            label[2 * missed - 1, 1::2, 0] = 0
        elif random.random() < (0.2 if has_sight_lines else 0.04) and not cut:
            seen, label = _split(truth, labels[1::2, 1::2, 0], top, left, random)
        else:
            seen = _jittered(Lattice(random.choice([truth, smooth]).points[window]), random)
            label[::2, ::2] += _offsets(seen, truth.points[window])
            if np.nanmax(np.abs(label[::2, ::2]), initial=0) > 0.42:
                continue
        view, absent = pyramid.view(seen)
        yield np.array([view, absent], np.uint8), label


def _jittered(lattice: Lattice, random: Random) -> Lattice:
    generator, size = np.random.default_rng(random.getrandbits(32)), random.choice([0.01, 0.02, 0.05, 0.09])
    rows, cols = np.indices((CROSSINGS, CROSSINGS))
    y, x = (2 * steps / (CROSSINGS - 1) - 1 for steps in (rows, cols))
    terms = np.dstack([x * 0 + 1, x, y, x * y, x * x / 2, y * y / 2])
    slip = terms @ generator.normal(0, size * 0.8, (6, 2)) + generator.normal(0, size / 5, (CROSSINGS, CROSSINGS, 2))
    for _ in range(random.choice([0, 0, 1, 2])):  # A whole line may have been guessed badly from its neighbours.
        axis = random.randrange(2)
        slip[..., axis] += ((rows, cols)[axis] == random.randrange(CROSSINGS)) * random.uniform(-0.33, 0.33)
    if random.random() < 0.3:  # So may a single crossing, at a curled corner.
        slip[random.randrange(CROSSINGS), random.randrange(CROSSINGS)] += generator.uniform(-0.3, 0.3, 2)
    return Lattice(lattice.at(rows + slip[..., 0], cols + slip[..., 1]))


def _slid_over(truth: Lattice, inside: Floats, top: int, left: int, random: Random) -> tuple[Lattice, Floats]:
    """Returns a lattice that slides over to the next line partway across the view. Its cells there are negatives."""
    places = np.indices((CROSSINGS, CROSSINGS)).astype(float)
    for axis in random.choice([(0,), (1,), (0, 1)]):
        way = rotated((1, 0), random.uniform(0, 7))
        along = np.tensordot(way, np.indices((CROSSINGS, CROSSINGS)) - random.uniform(2, CROSSINGS - 3), 1)
        places[axis] += random.choice([-1, 1]) * (along / random.uniform(2, 7) + 0.5).clip(0, 1)
    lines = np.rint(places).astype(int)
    corners, misses = (sliding_window_view(values, (2, 2), (1, 2)) for values in (lines, np.abs(places - lines)))
    square = (corners - corners[..., :1, :1] == np.indices((2, 2))[:, None, None]).all(axis=(0, 3, 4))
    label = np.full((2 * CROSSINGS - 1, 2 * CROSSINGS - 1, 2), np.nan, np.float32)
    own = inside[(top + lines[0, :-1, :-1]), left + lines[1, :-1, :-1]]
    label[1::2, 1::2, 0] = np.where(square, np.where(misses.max(axis=(0, 3, 4)) < 0.3, own, np.nan), 0)
    return Lattice(truth.at(top + places[0], left + places[1])), label


def _split(truth: Lattice, inside: Floats, top: int, left: int, random: Random) -> tuple[Lattice, Floats]:
    """Returns a lattice with a line too many, through the middle of a row, as a player's sight line suggests."""
    extra = random.randrange(CROSSINGS - 2)
    rows = np.insert(np.arange(CROSSINGS - 1.0), extra + 1, extra + random.uniform(0.4, 0.6))
    label = np.full((2 * CROSSINGS - 1, 2 * CROSSINGS - 1, 2), np.nan, np.float32)
    label[1::2, 1::2, 0] = inside[top + rows[:-1].astype(int), left : left + CROSSINGS - 1]
    label[2 * extra + 1 : 2 * extra + 4 : 2, 1::2, 0] = 0
    return Lattice(truth.at(top + rows[:, None], left + np.arange(CROSSINGS))), label


def _over_surroundings(scene: Scene, pyramid: Pyramid, random: Random) -> Iterator[tuple[Pixels, Floats]]:
    """Yields a view of any pitch over the puzzle's surroundings, because rows of letters can start a false lattice."""
    side, step = (
        scene.lattice.turned(random.randrange(4)),
        random.choice([0.2, 0.3, 0.45, 0.7]) * random.uniform(0.8, 1.2),
    )
    rows, cols = (np.indices((CROSSINGS, CROSSINGS)) - CROSSINGS // 2) * step
    lean, narrow = random.choice([0, 0, random.uniform(-0.6, 0.6)]), random.uniform(0.6, 1.1)
    middle = -random.uniform(1.5, 3.5) * step - 0.2, random.uniform(-1, side.cols + 1)
    view, absent = pyramid.view(Lattice(side.at(rows + middle[0], narrow * cols + lean * rows + middle[1])))
    label = np.full((2 * CROSSINGS - 1, 2 * CROSSINGS - 1, 2), np.nan, np.float32)
    label[1::2, 1::2, 0] = 0
    busy = np.mean(np.abs(contrasts(view)[0]) > 0.5)
    if absent.mean() < 0.5 and (busy > 0.2 or random.random() < 0.03):
        yield np.array([view, absent], np.uint8), label


def _wrong_pitch(truth: Lattice, top: int, left: int, random: Random) -> Lattice:
    """Returns a lattice that is too fine, too coarse, half a cell off, or along the diagonals."""
    down, across = random.choice(
        [((0.5, 0), (0, 0.5))] * 5
        + [((2, 0), (0, 2)), ((2, 0), (0, 2)), ((3, 0), (0, 3)), ((1 / 3, 0), (0, 1 / 3)), ((1, 0), (0, 0.5))]
        + [((2, 0), (0, 1)), ((1, 1), (0, 1)), ((1, 1), (-1, 1)), ((0.7, 0), (0, 0.7)), ((1, 0), (0, 1))]
    )
    shift = 0.5 * ((down, across) == ((1, 0), (0, 1)))
    rows, cols = np.indices((CROSSINGS, CROSSINGS)) - CROSSINGS // 2
    places = rows[..., None] * down + cols[..., None] * across + (top, left) + CROSSINGS // 2 + shift
    return _jittered(Lattice(truth.at(places[..., 0], places[..., 1])), random)


def _offsets(seen: Lattice, true_points: Floats) -> Floats:
    down, across = np.gradient(seen.points, axis=(0, 1))
    return np.linalg.solve(np.stack([across, down], axis=-1), (true_points - seen.points)[..., None])[..., 0]


def _labels(scene: Scene) -> Floats:
    """Returns the labels for the grid and AROUND cells around it. A crossing that can be located has an offset of 0."""
    lattice, design = scene.lattice, scene.design
    shares = np.pad(visible_shares(scene), AROUND)
    labels = np.full((2 * len(shares) + 1, 2 * shares.shape[1] + 1, 2), np.nan, np.float32)
    inside = np.where(shares > WHOLE, 1, np.where(shares < LOST, 0, np.nan))
    labels[1::2, 1::2, 0] = inside
    if design.ruling != "none" or design.paper != "plain":
        crossings = labels[2 * AROUND : -2 * AROUND : 2, 2 * AROUND : -2 * AROUND : 2]
        beside_a_cell = sliding_window_view(np.pad(inside == 1, 1), (2, 2)).max(axis=(2, 3))
        crossings[beside_a_cell[AROUND:-AROUND, AROUND:-AROUND]] = 0
    for side in range(4):
        turned, cells, edges = lattice.turned(side), np.rot90(inside, side), np.rot90(labels, side)[2:-1:2, 1::2, 0]
        if side < 2:  # The opposite side shares these edges.
            edges[cells[:-1] == cells[1:]] = NEITHER
        edges[(cells[:-1] == 0) & (cells[1:] == 1)] = CUT
        along = np.arange(turned.cols) + 0.5
        # The border counts as seen if its outer flank is in view. If only part of its width is, either answer is right.
        width = max(design.frame, design.line_width) / 2
        clear, partly = (in_view(scene, turned.at(depth, along)) for depth in (0.035 - width, 0.045 + width))
        outer, whole = edges[AROUND - 1, AROUND:-AROUND], cells[AROUND, AROUND:-AROUND] == 1
        outer[whole] = np.where(clear, BORDER, np.where(partly, np.nan, CUT))[whole]
    for other in scene.others:  # Another grid's cells are a puzzle's too, but they need not follow this lattice.
        around = extended(lattice, AROUND).divided(2).points
        low, high = other.points.min(axis=(0, 1)), other.points.max(axis=(0, 1))
        theirs = ((around > low - 0.4 * other.pitch) & (around < high + 0.4 * other.pitch)).all(axis=-1)
        theirs[2 * AROUND : -2 * AROUND, 2 * AROUND : -2 * AROUND] = False
        labels[theirs] = np.nan
    return labels


def batch(views: Pixels, labels: Floats, random: Random) -> tuple[Floats, Floats]:
    """Augmentation: transposes, mirrors and inverts each view."""
    inputs, outputs = np.empty((len(views), 3, *[CROSSINGS * VIEW_CELL] * 2), np.float32), labels.copy()
    for index, (view, label) in enumerate(zip(views, labels, strict=True)):
        label = label.copy()
        if random.random() < 0.5:
            view, label = view.swapaxes(1, 2), label.swapaxes(0, 1)
            label[::2, ::2] = label[::2, ::2, ::-1].copy()
        if random.random() < 0.5:
            view, label = view[:, ::-1], label[::-1]
            label[::2, ::2, 1] *= -1
        if random.random() < 0.5:
            view, label = view[:, :, ::-1], label[:, ::-1]
            label[::2, ::2, 0] *= -1
        grey = np.ascontiguousarray(view[0])
        inputs[index], outputs[index] = view_channels(255 - grey if random.random() < 0.2 else grey, view[1] > 0), label
    return inputs, outputs
