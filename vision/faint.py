"""Tells print from what only shows through the page, by how dark the grid's own numbers are.

The network sees one cell at a time with its contrast stretched, so it cannot know that.
"""

from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Pixels
from vision.cells import MARGIN
from vision.network import CELL, Kind, Opinions

FAINT = 0.3  # of a number's contrast: print from the back, grain and smudges stay below it
CERTAIN = 0.9  # ink that the network is this sure of is kept, however faint
INNER = slice(MARGIN + CELL // 5, -MARGIN - CELL // 5)
CLUE_KINDS = [Kind.NUMBER, Kind.QUESTION, Kind.CIRCLE, Kind.OTHER]


def without_faint_ink(opinions: Opinions, crops: Pixels) -> Opinions:
    numbers = opinions.kind.argmax(axis=1) == Kind.NUMBER
    if not numbers.any():
        return opinions
    calm = np.array([cv2.GaussianBlur(crop, (3, 3), 0) for crop in crops.reshape(-1, *crops.shape[2:])], np.float32)
    low, ground, high = np.percentile(calm[:, INNER, INNER], [1, 50, 99], axis=(1, 2))
    light = np.maximum(ground, high) + 16
    contrast = np.maximum(ground - low, high - ground) / light
    # Glare fades a cell's lines as much as its number.
    sides = np.concatenate([calm[:, :, INNER].mean(axis=2), calm[:, INNER].mean(axis=1)], axis=1).reshape(
        -1, 2, calm.shape[1]
    )
    rims = np.delete(sides, INNER, axis=2).reshape(len(calm), 4, -1)
    lines = np.sort(np.ptp(rims, axis=2), axis=1)[:, 1] / light + 0.01
    usual = np.median(contrast[numbers]) * np.minimum(lines / np.median(lines), 1)

    kind = opinions.kind.copy()
    faint = (contrast < FAINT * usual) & (kind[:, CLUE_KINDS].max(axis=1) < CERTAIN)
    kind[faint, Kind.EMPTY] += kind[faint][:, CLUE_KINDS].sum(axis=1)
    kind[np.ix_(faint, CLUE_KINDS)] = 0
    return replace(opinions, kind=kind)
