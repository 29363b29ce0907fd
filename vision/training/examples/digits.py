"""Draws pages that are full of written or struck numbers, and cuts close-ups from them for the digit network."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

import cv2
import numpy as np

from vision.arrays import Floats, Pixels
from vision.recognise import glyphs
from vision.recognise.crops import close_up
from vision.recognise.network import CROP, Kind, normalise
from vision.training.pages.design import Materials
from vision.training.pages.scene import Game, Scene, draw, shoot

SIDE = 56  # A stored example is larger than the network's input, so that augmentation can warp and shift it.
CELLS = 7


def examples(scene: Scene, random: Random) -> Iterator[tuple[Pixels, Floats]]:
    """Draws a page in the scene's style. Its numbers are written, unless its player strikes out printed ones."""
    if scene.design.medium == "screen":
        return
    design = replace(scene.design, furniture="nothing")
    printed = (design.script or design.done in ("strike", "cross", "tick")) and random.random() < 0.4
    clues = {(row, col): None for row in range(CELLS) for col in range(CELLS) if random.random() < 0.9}
    draft = draw(random, Materials(), design, Game(CELLS, CELLS, clues, {}, pencilled=0 if printed else 1))
    page = shoot(draft, photo=random.random() < 0.92, harm=random.uniform(0.1, 1))
    pixels, lattice = page.lattice.region(page.pixels, 1.2 * glyphs.SIDE)
    for (row, col), truth in page.cells.items():
        if truth.kind is Kind.NUMBER and truth.covered is False and (truth.written or truth.struck or design.script):
            seen = close_up(pixels, lattice, row + truth.middle[1], col + truth.middle[0], SIDE, SIDE / CROP)
            yield seen, np.array(divmod(int(truth.text), 10))


def batch(crops: Pixels, labels: Floats, random: Random) -> tuple[Floats, Floats]:
    dice = np.random.default_rng(random.getrandbits(32))
    warps = (np.eye(2) + dice.normal(0, 0.07, (len(crops), 2, 2))) * dice.uniform(0.8, 1.15, (len(crops), 1, 1))
    shifts = (SIDE - 1) / 2 - warps.sum(axis=2) * (CROP - 1) / 2 + dice.normal(0, 1.6, (len(crops), 2))
    flags, edge = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, cv2.BORDER_REPLICATE
    varied = [
        cv2.warpAffine(crop, matrix, (CROP, CROP), flags=flags, borderMode=edge)
        for crop, matrix in zip(crops, np.dstack([warps, shifts]), strict=True)
    ]
    return normalise(np.array(varied)), labels
