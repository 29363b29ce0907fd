"""Cuts a page into crops of single cells, with a label for each of the cell network's heads."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

import cv2
import numpy as np

from vision.arrays import Floats, Pixels
from vision.evidence import Style
from vision.lattice import Lattice
from vision.recognise.context import PLACES, SIZES
from vision.recognise.network import CELL, CROP, HEADS, TURN_SHARES, Kind, normalise
from vision.recognise.oblong import SquareCells, square_cells
from vision.training.examples.visibility import as_seen, visible_shares
from vision.training.pages.draft import CellTruth, Place
from vision.training.pages.scene import Scene

IGNORED = -100  # This label leaves a head out of the loss.
SLACK = 2  # So many pixels are kept around a crop, so that augmentation can shift it.
# Auxiliary heads are trained and not exported. They make the hidden layer keep what the context network needs.
AUXILIARY_HEADS = {"style": len(Style), "hundreds": 10, "size": len(SIZES), "across": PLACES, "down": PLACES}
ALL_HEADS = HEADS | AUXILIARY_HEADS
KIND, TENS, UNITS, TURN, CIRCLED, WRITTEN, STRUCK, COVERED, STYLE, HUNDREDS, SIZE, ACROSS, DOWN = range(len(ALL_HEADS))
# Only these shares of the plain cells are kept, or they would crowd out the numbers.
KEPT = {Kind.EMPTY: 0.22, Kind.DOT: 0.4, Kind.RING: 0.6, Kind.DASH: 0.6}
LEGIBLE = 0.3  # A number of which a smaller share is covered is still labelled with its digits.
MIN_IN_VIEW = 0.5  # The finder drops a row of which less than this is in view.
WIDEST_NUMBER = 1.3  # The size of a number is its height, or its width over this if that is larger.


def examples(scene: Scene, random: Random) -> Iterator[tuple[Pixels, Floats]]:
    side, visible = CROP + 2 * SLACK, visible_shares(scene)
    squared = square_cells(scene.pixels, jittered(scene.lattice, random), CELL)
    straight = squared.lattice.straighten(squared.pixels, CELL, (side - CELL) // 2)
    for (row, col), truth in as_seen(scene).items():
        if visible[row, col] > MIN_IN_VIEW and (truth.covered or random.random() < KEPT.get(truth.kind, 1)):
            labels = labels_of(in_square(truth, (row, col), squared), scene.design.script)
            yield straight[row * CELL :][:side, col * CELL :][:, :side], labels


def jittered(lattice: Lattice, random: Random) -> Lattice:
    """Returns the lattice with the small errors that the finder makes."""
    generator = np.random.default_rng(random.getrandbits(32))
    error = generator.normal(0, random.uniform(0, 0.035), lattice.points.shape) + generator.normal(0, 0.015, 2)
    error *= np.sqrt(min(lattice.cell_size) / np.array(lattice.cell_size[::-1]))
    rows, cols = np.indices(lattice.points.shape[:2])
    return Lattice(lattice.at(rows + error[..., 0], cols + error[..., 1]))


def in_square(truth: CellTruth, place: Place, squared: SquareCells) -> CellTruth:
    """Returns the truth with the place and extent that its number has once the cell is square."""
    if squared.sources is None or not truth.text:
        return truth
    start, end = squared.moved(place, np.add(truth.middle, 0.5) + np.outer([-0.5, 0.5], truth.extent))
    return replace(truth, middle=tuple((start + end) / 2 - 0.5), extent=tuple(end - start))


def size_of(truth: CellTruth) -> float:
    return float(np.clip(max(truth.extent[1], truth.extent[0] / WIDEST_NUMBER), SIZES[0], SIZES[-1]))


def digits_of(truth: CellTruth) -> list[int]:
    """Returns the hundreds, tens and units of a cell's number."""
    return [int(digit) for digit in truth.text.zfill(3)]


def labels_of(truth: CellTruth, script: bool) -> Floats:
    """`script` says that the page's typeface imitates handwriting, so that its print could be called either."""
    labels = np.full(len(ALL_HEADS), IGNORED)
    if truth.covered is not None:
        labels[COVERED] = truth.covered
    if truth.covered is False and truth.style is not None:
        labels[STYLE] = list(Style).index(truth.style)
    if truth.covered and (truth.kind is not Kind.NUMBER or truth.lost > LEGIBLE):
        return labels
    labels[KIND] = truth.kind
    if truth.kind is Kind.NUMBER:
        labels[[HUNDREDS, TENS, UNITS, TURN, CIRCLED, STRUCK]] = *digits_of(truth), 0, truth.circled, truth.struck
        labels[WRITTEN] = IGNORED if script and not truth.written else truth.written
        labels[[ACROSS, DOWN]] = np.clip(np.add(truth.middle, 0.5) * PLACES, 0, PLACES - 1)
        labels[SIZE] = np.abs(np.log(SIZES / size_of(truth))).argmin()
    return labels


def batch(crops: Pixels, labels: Floats, random: Random) -> tuple[Floats, Floats]:
    """Augmentation: warps, recolours and turns each crop. Only an upright number is asked for its digits."""
    varied, labels = warped(crops, CROP, random, stretch=0.03, shift=0.8), labels.copy()
    for index, turn in enumerate(random.choices(range(4), TURN_SHARES, k=len(crops))):
        if turn:
            varied[index] = np.rot90(varied[index], turn)
            labels[index, HUNDREDS:] = IGNORED
            if labels[index, TURN] != IGNORED:
                labels[index, [TENS, UNITS, TURN]] = IGNORED, IGNORED, turn
    return normalise(varied), labels


def warped(crops: Pixels, side: int, random: Random, *, stretch: float, shift: float) -> Pixels:
    """Returns the middle of each crop in other colours, after a random affine map with those standard deviations.

    Some are only shifted by whole pixels, so that the network also sees crops as sharp as a screenshot's.
    """
    generator, count = np.random.default_rng(random.getrandbits(32)), len(crops)
    exact = generator.random((count, 1)) < 0.3
    matrices = np.eye(2) + generator.normal(0, stretch, (count, 2, 2))
    matrices = np.where(
        exact[..., None], np.eye(2), matrices * np.exp(generator.normal(0, 1.3 * stretch, (count, 1, 1)))
    )
    shifts = (crops.shape[1] - 1) / 2 - matrices.sum(axis=2) * (side - 1) / 2 + generator.normal(0, shift, (count, 2))
    flags, varied = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, np.empty((count, side, side, 3), np.uint8)
    for index, matrix in enumerate(np.dstack([matrices, np.where(exact, shifts.round(), shifts)])):
        crop = cv2.warpAffine(crops[index], matrix, (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE)
        if (chance := random.random()) < 0.15:
            crop = cv2.cvtColor(cv2.cvtColor(crop, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
        elif chance < 0.3:
            crop = cv2.cvtColor(crop, cv2.COLOR_RGB2BGR)
        varied[index] = crop
    return varied
