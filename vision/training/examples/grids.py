"""Cuts a page into a whole grid of crops, with a label for each of the context network's heads."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from random import Random

import numpy as np

from vision.arrays import Floats, Pixels
from vision.evidence import Style
from vision.recognise.context import HEADS
from vision.recognise.crops import MARGIN, crops_of
from vision.recognise.network import CELL, Kind
from vision.training.examples import cells
from vision.training.examples.cells import IGNORED
from vision.training.examples.visibility import as_seen, in_view, visible_shares
from vision.training.pages.blemishes import blemish
from vision.training.pages.canvas import lightness, shade
from vision.training.pages.design import Materials, random_design
from vision.training.pages.draft import CellTruth
from vision.training.pages.marks import FLAT
from vision.training.pages.scene import Scene, draw, random_game, shoot
from vision.training.pages.typefaces import Face

CONTENTS = {Kind.NUMBER: 1, Kind.QUESTION: 2, Kind.CIRCLE: 2, Kind.OTHER: 3}
TINTED = 0.8  # This share of the screens is followed by an extra game whose marks are tints.
OUTSIDE = [IGNORED] * (len(HEADS) - 1) + [1]  # These are the labels of a cell that is not part of the grid.


def examples(scene: Scene, random: Random) -> Iterator[tuple[Pixels, Floats]]:
    yield from _cells(scene, random)
    if scene.design.medium == "screen" and random.random() < TINTED:
        yield from _cells(_tinted(scene.design.face, random), random)


def _tinted(face: Face, random: Random) -> Scene:
    """Draws a game whose marks are tints. Only whole pages teach which background is the bare one."""
    design = random_design(random, Materials(), "screen")
    while design.white not in FLAT and random.random() < 0.85:
        design = random_design(random, Materials(), "screen")
    if design.white == "clear" and lightness(design.ink) < 90 and random.random() < 0.7:
        # Undecided cells are grey, and the clues are white.
        design = replace(design, ground=shade(random, 150, 224, 0))
    draft = draw(random, Materials(), design := replace(design, face=face), random_game(random, design))
    if random.random() < 0.4:
        blemish(draft)
    return shoot(draft, photo=bool(draft.folds) or random.random() < 0.1, harm=random.uniform(0, 0.7))


def _cells(scene: Scene, random: Random) -> Iterator[tuple[Pixels, Floats]]:
    """Yields the cells in view, row by row. Each label begins with the numbers of rows and of columns."""
    shares = visible_shares(scene)
    rows, cols = (np.flatnonzero(shares.max(axis=axis) > cells.KEPT_ROW).tolist() for axis in (1, 0))
    top, right, bottom, left = beyond = _overshoot(scene, random)
    rows = [*range(-top, 0), *rows, *range(len(shares), len(shares) + bottom)]
    cols = [*range(-left, 0), *cols, *range(shares.shape[1], shares.shape[1] + right)]
    pixels, lattice = cells.slipped(scene.lattice.resized(*beyond), random).region(scene.pixels, 1.2 * CELL)
    crops, seen = crops_of(lattice.straighten(pixels, CELL, MARGIN)), as_seen(scene)
    for row, col in product(rows, cols):
        labels = [*_labels(seen[row, col], scene.design.script), 0] if (row, col) in seen else OUTSIDE
        yield crops[row + top, col + left], np.array([len(rows), len(cols), *labels])


def _overshoot(scene: Scene, random: Random) -> list[int]:
    """Returns how many rows past each side the finder might take for the grid's. A keypad misleads it most often."""

    def rows_past(side: int) -> int:
        turned, design = scene.lattice.turned(side), scene.design
        chance = 0.65 if side in scene.keypads else 0.12 if design.furniture in ("window", "headers") else 0.02
        count = random.choice([1] * 7 + [2]) * (random.random() < chance)
        clear = in_view(scene, turned.at(np.array([[0.5], [0.5 - count]]), np.arange(turned.cols) + 0.5)).all()
        return count * bool(clear and not scene.others and design.paper == "plain")

    return [rows_past(side) for side in range(4)]


def _labels(truth: CellTruth, script: bool) -> list[int]:
    """Returns the labels in the order of the network's heads, without the last."""
    own = cells.labels_of(truth, script)
    # Under a cover, the content is what still shows.
    content = 0 if own[cells.KIND] == IGNORED else CONTENTS.get(truth.kind, 0)
    inked = own[cells.STYLE] != IGNORED and truth.style is not Style.NONE
    copied = [
        cells.COVERED,
        cells.TENS,
        cells.UNITS,
        cells.CIRCLED,
        cells.WRITTEN,
        cells.STRUCK,
        cells.ACROSS,
        cells.DOWN,
    ]
    pencilled = truth.pencilled if content == 1 else IGNORED
    return [content, *own[copied], pencilled, own[cells.STYLE], ".#o".index(truth.mark) if inked else IGNORED]
