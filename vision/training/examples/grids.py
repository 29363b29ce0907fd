"""Cuts a page into a whole grid of crops, with a label for each of the context network's heads."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from random import Random

import numpy as np

from vision.arrays import Floats, Pixels
from vision.evidence import MARKS, Style
from vision.recognise import context, network
from vision.recognise.crops import MARGIN, crops_of
from vision.recognise.network import CELL, Kind
from vision.recognise.oblong import square_cells
from vision.training.examples import cells
from vision.training.examples.cells import IGNORED
from vision.training.examples.visibility import as_seen, in_view, visible_shares
from vision.training.pages.draft import CellTruth
from vision.training.pages.scene import Scene

CONTENTS = {Kind.NUMBER: 1, Kind.QUESTION: 2, Kind.CIRCLE: 2, Kind.OTHER: 3}  # These index `context.CONTENTS`.


def examples(scene: Scene, random: Random) -> Iterator[tuple[Pixels, Floats]]:
    """Yields the cells in view, row by row. Each label begins with the numbers of rows and of columns."""
    shares = visible_shares(scene)
    rows, cols = (np.flatnonzero(shares.max(axis=axis) > cells.MIN_IN_VIEW).tolist() for axis in (1, 0))
    top, right, bottom, left = beyond = _overshoot(scene, random)
    rows = [*range(-top, 0), *rows, *range(len(shares), len(shares) + bottom)]
    cols = [*range(-left, 0), *cols, *range(shares.shape[1], shares.shape[1] + right)]
    squared = square_cells(scene.pixels, cells.jittered(scene.lattice.resized(*beyond), random), CELL)
    crops, seen = crops_of(squared.lattice.straighten(squared.pixels, CELL, MARGIN)), as_seen(scene)
    for row, col in product(rows, cols):
        place, labels = (row + top, col + left), {"outside": 1}
        if (row, col) in seen:
            labels = _labels(cells.in_square(seen[row, col], place, squared), scene.design.script)
        yield crops[place], np.array([len(rows), len(cols), *(labels.get(head, IGNORED) for head in context.HEADS)])


def _overshoot(scene: Scene, random: Random) -> list[int]:
    """Returns how many rows past each side the finder might take for the grid's. A keypad misleads it most often."""

    def rows_past(side: int) -> int:
        turned, design = scene.lattice.turned(side), scene.design
        chance = 0.65 if side in scene.keypads else 0.12 if design.furniture in ("window", "headers") else 0.02
        count = random.choice([1] * 7 + [2]) * (random.random() < chance)
        clear = in_view(scene, turned.at(np.array([[0.5], [0.5 - count]]), np.arange(turned.cols) + 0.5)).all()
        return count * bool(clear and not scene.others and design.paper == "plain")

    return [rows_past(side) for side in range(4)]


def _labels(truth: CellTruth, script: bool) -> dict[str, int]:
    labels = dict(zip(cells.ALL_HEADS, cells.labels_of(truth, script).tolist(), strict=True))
    # Under a cover, the content is what still shows.
    labels |= {"outside": 0, "content": 0 if labels["kind"] == IGNORED else CONTENTS.get(truth.kind, 0)}
    if labels["content"] == context.NUMBER:
        labels["pencilled"] = truth.pencilled
    if labels["style"] != IGNORED and truth.style is not Style.NONE:
        labels["meaning"] = MARKS.index(truth.mark)
    return labels


def each_grid(labels: Floats) -> Iterator[Floats]:
    """Yields the indices of each grid's examples, as an array of its shape."""
    start = 0
    while start < len(labels):
        rows, cols = labels[start, :2].tolist()
        yield np.arange(start, start := start + rows * cols).reshape(rows, cols)


def tokenised(crops: Pixels, labels: Floats, cell_weights: Path) -> Floats:
    """Returns the context network's input for each example, as that cell network gives it."""
    logits, features = network.logits_and_features(crops, cell_weights)
    tokens = (context.tokens(crops[grid], logits[grid.ravel()], features[grid.ravel()]) for grid in each_grid(labels))
    return np.vstack([grid.reshape(-1, grid.shape[-1]) for grid in tokens], dtype=np.float16)


def split(labels: Floats, cells_at_once: int, random: Random) -> list[Floats]:
    """Returns the indices of each batch, which holds grids of one size.

    Augmentation: each grid is flipped and cropped, so that its cells get new neighbours.
    """
    grids, by_size = list(each_grid(labels)), defaultdict(list)
    for grid in random.sample(grids, len(grids)):
        part = tuple(slice(random.choice([None, None, 1]) if side > 4 else None, None) for side in grid.shape)
        varied = grid[:: random.choice([1, -1]), :: random.choice([1, -1])][part]
        by_size[varied.shape].append(varied)
    batches = []
    for (rows, cols), alike in by_size.items():
        if count := round(len(alike) * rows * cols / cells_at_once):
            batches += np.array_split(np.array(alike), count)
    return random.sample(batches, len(batches))


def batch(tokens: Floats, labels: Floats, _: Random) -> tuple[Floats, Floats]:
    return tokens.astype(np.float32), labels[..., 2:].reshape(-1, len(context.HEADS))
