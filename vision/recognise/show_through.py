"""Tells print from what only shows through the page, by how dark the grid's own numbers are.

The network sees one cell at a time with its contrast stretched, so it cannot know that.
"""

from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Floats, Pixels
from vision.recognise.crops import MARGIN
from vision.recognise.network import CELL, CROP, Kind, Probabilities

BLACK_LEVEL = 24  # added to the light, so that the noise of black is not blown up
FAINT = 0.3  # of a number's contrast: print from the back, grain and smudges stay below it
CERTAIN = 0.9  # a faint number that the network is this sure of is kept: apps grey out a clue that is met
GHOSTLY, GHOST_DOUBT = 0.17, 0.9  # but fainter than any app does, it stays only as a doubt
INNER = slice(MARGIN + CELL // 5, -MARGIN - CELL // 5)
CLUE_KINDS = [Kind.NUMBER, Kind.QUESTION, Kind.CIRCLE, Kind.OTHER]


def without_faint_ink(probabilities: Probabilities, crops: Pixels, lines: Floats) -> Probabilities:
    numbers = probabilities.kind.argmax(axis=1) == Kind.NUMBER
    if not numbers.any():
        return probabilities
    calm = _calm(crops)
    low, ground, high = np.percentile(calm[:, INNER, INNER], [1, 50, 99], axis=(1, 2))
    contrast = np.maximum(ground - low, high - ground) / (high + BLACK_LEVEL)
    usual = np.quantile(contrast[numbers], 0.8) * np.minimum(lines, 1)  # glare fades lines and number alike

    kind = probabilities.kind.copy()
    certain = kind[:, CLUE_KINDS].max(axis=1) >= CERTAIN
    for cells, kinds, share in (
        (~certain & (contrast < FAINT * usual), CLUE_KINDS, 1.0),
        (certain & (contrast < GHOSTLY * usual), [Kind.NUMBER], GHOST_DOUBT),
        ((kind[:, Kind.SCRIBBLE] < CERTAIN) & (contrast < FAINT * usual), [Kind.SCRIBBLE], 1.0),
    ):
        kind[cells, Kind.EMPTY] += share * kind[cells][:, kinds].sum(axis=1)
        kind[np.ix_(cells, kinds)] *= 1 - share
    return replace(probabilities, kind=kind)


def line_contrast(crops: Pixels) -> Floats:
    """How well each cell's lines show, where 1 is the grid's usual."""
    calm = _calm(crops)
    profiles = np.stack([calm[:, :, INNER].mean(axis=2), calm[:, INNER].mean(axis=1)], axis=1)
    sides = np.delete(profiles, INNER, axis=2).reshape(len(calm), 4, -1)
    lines = np.sort(np.ptp(sides, axis=2), axis=1)[:, 1] / (sides.max(axis=(1, 2)) + BLACK_LEVEL) + 0.01
    return np.asarray(lines / np.median(lines))


def _calm(crops: Pixels) -> Floats:
    return cv2.GaussianBlur(crops.reshape(-1, CROP), (3, 3), 0).reshape(-1, CROP, CROP).astype(np.float32)
