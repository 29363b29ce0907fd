"""Cuts a page into crops of single cells, with a label for each of the cell network's heads."""

from collections.abc import Iterator
from random import Random

import cv2
import numpy as np

from vision.arrays import Floats, Pixels
from vision.evidence import Style
from vision.lattice import Lattice
from vision.recognise.context import PLACES
from vision.recognise.network import CELL, CROP, HEADS, TURN_SHARES, Kind, normalise
from vision.training.examples.visibility import as_seen, visible_shares
from vision.training.pages.draft import CellTruth
from vision.training.pages.scene import Scene

IGNORED = -100  # This label leaves a head out of the loss.
SLACK = 2  # So many pixels are kept around a crop, so that augmentation can shift it.
# Auxiliary heads are trained and not exported. They make the hidden layer keep what the context network needs.
SIDE_HEADS = {"style": len(Style), "across": PLACES, "down": PLACES}
KIND, TENS, UNITS, TURN, CIRCLED, WRITTEN, STRUCK, COVERED, STYLE, ACROSS, DOWN = range(len(HEADS | SIDE_HEADS))
# Only these shares of the plain cells are kept, or they would crowd out the numbers.
KEPT = {Kind.EMPTY: 0.14, Kind.DOT: 0.35, Kind.RING: 0.5, Kind.DASH: 0.5}
LEGIBLE = 0.3  # A number of which a smaller share is covered is still labelled with its digits.
KEPT_ROW = 0.5  # The finder drops a row of which less than this is in view.


def examples(scene: Scene, random: Random) -> Iterator[tuple[Pixels, Floats]]:
    side, visible = CROP + 2 * SLACK, visible_shares(scene)
    pixels, lattice = slipped(scene.lattice, random).region(scene.pixels, 1.2 * CELL)
    straight = lattice.straighten(pixels, CELL, (side - CELL) // 2)
    for (row, col), truth in as_seen(scene).items():
        easy = truth.kind is Kind.NUMBER and not (truth.written or truth.struck)
        if visible[row, col] > KEPT_ROW and (
            truth.covered or random.random() < (0.6 if easy else KEPT.get(truth.kind, 1))
        ):
            yield straight[row * CELL :][:side, col * CELL :][:, :side], labels_of(truth, scene.design.script)


def slipped(lattice: Lattice, random: Random) -> Lattice:
    """Returns the lattice with the small errors that the finder makes."""
    dice = np.random.default_rng(random.getrandbits(32))
    slip = dice.normal(0, random.uniform(0, 0.035), lattice.points.shape) + dice.normal(0, 0.015, 2)
    rows, cols = np.indices(lattice.points.shape[:2])
    return Lattice(lattice.at(rows + slip[..., 0], cols + slip[..., 1]))


def labels_of(truth: CellTruth, script: bool) -> Floats:
    labels = np.full(len(HEADS | SIDE_HEADS), IGNORED)
    if truth.covered is not None:
        labels[COVERED] = truth.covered
    if truth.covered is False and truth.style is not None:
        labels[STYLE] = list(Style).index(truth.style)
    if truth.covered and (truth.kind is not Kind.NUMBER or truth.lost > LEGIBLE):
        return labels
    labels[KIND] = truth.kind
    if truth.kind is Kind.NUMBER:
        labels[[TENS, UNITS, TURN, CIRCLED, STRUCK]] = *divmod(int(truth.text), 10), 0, truth.circled, truth.struck
        labels[WRITTEN] = IGNORED if script and not truth.written else truth.written
        labels[[ACROSS, DOWN]] = np.clip(np.add(truth.middle, 0.5) * PLACES, 0, PLACES - 1)
    return labels


def batch(crops: Pixels, labels: Floats, random: Random) -> tuple[Floats, Floats]:
    """Augmentation: shifts, turns and recolours each crop. Only an upright number is asked for its digits."""
    varied, labels = np.empty((len(crops), CROP, CROP, 3), np.uint8), labels.copy()
    for index, crop in enumerate(crops):
        top, left = (SLACK + round(random.triangular(-SLACK, SLACK)) for _ in "yx")
        crop, chance = crop[top : top + CROP, left : left + CROP], random.random()
        if chance < 0.15:
            crop = cv2.cvtColor(cv2.cvtColor(crop, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
        elif chance < 0.3:
            crop = cv2.cvtColor(crop, cv2.COLOR_RGB2BGR)
        if turn := random.choices(range(4), TURN_SHARES)[0]:
            crop = np.rot90(crop, turn)
            labels[index, ACROSS:] = IGNORED
            if labels[index, TURN] != IGNORED:
                labels[index, [TENS, UNITS, TURN]] = IGNORED, IGNORED, turn
        varied[index] = crop
    return normalise(varied), labels
