"""Crops of single cells, with a label for each of the reader's heads."""

from collections.abc import Iterator
from random import Random

import cv2
import numpy as np

from vision.arrays import Floats, Pixels
from vision.lattice import Lattice
from vision.recognise.network import CELL, CROP, HEADS, TURN_SHARES, Kind, normalise
from vision.training.examples.visibility import visible_shares
from vision.training.pages.scene import Scene
from vision.training.pages.sheet import Truth

IGNORED = -100  # the label of a head that has nothing to say about a cell
SLACK = 2  # pixels kept around a crop, so that each pass can shift it differently
KEPT = {Kind.EMPTY: 0.22, Kind.DOT: 0.6, Kind.SCRIBBLE: 0.6, Kind.DASH: 0.8}  # plain cells would crowd out the numbers
KIND, TENS, UNITS, TURN, CIRCLED, WRITTEN, STRUCK, COVERED = range(len(HEADS))


def examples(scene: Scene, random: Random) -> Iterator[tuple[Pixels, Floats]]:
    slip = np.random.default_rng(random.getrandbits(32)).normal(0, random.uniform(0, 0.04), scene.lattice.points.shape)
    pixels, lattice = Lattice(scene.lattice.points + slip * scene.lattice.pitch).region(scene.pixels, 1.2 * CELL)
    side, visible = CROP + 2 * SLACK, visible_shares(scene)
    straight = lattice.straighten(pixels, CELL, (side - CELL) // 2)
    for (row, col), truth in scene.cells.items():
        easy = truth.kind is Kind.NUMBER and not (truth.written or truth.struck)
        if visible[row, col] > 0.85 and (truth.covered or random.random() < (0.7 if easy else KEPT.get(truth.kind, 1))):
            yield straight[row * CELL :][:side, col * CELL :][:, :side], _labels(truth, scene.look.script)


def _labels(truth: Truth, script: bool) -> Floats:
    labels = np.full(len(HEADS), IGNORED)
    if truth.covered is not None:
        labels[COVERED] = truth.covered
    if not truth.covered:
        labels[KIND] = truth.kind
    if not truth.covered and truth.kind is Kind.NUMBER:
        labels[[TENS, UNITS, TURN, CIRCLED, STRUCK]] = *divmod(int(truth.text), 10), 0, truth.circled, truth.struck
        labels[WRITTEN] = IGNORED if script and not truth.written else truth.written
    return labels


def batch(crops: Pixels, labels: Floats, random: Random) -> tuple[Floats, Floats]:
    """Shifted, turned and recoloured afresh. Only an upright number is asked for its digits."""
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
            if labels[index, TURN] != IGNORED:
                labels[index, [TENS, UNITS, TURN]] = IGNORED, IGNORED, turn
        varied[index] = crop
    return normalise(varied), labels
