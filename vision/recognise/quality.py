"""Says what is wrong with the picture itself, for when a grid cannot be read."""

import cv2
import numpy as np

from vision.arrays import Floats, Mask, Pixels
from vision.reading import Fault
from vision.recognise.network import CELL, CROP

SMALL = 15  # pixels to a cell; a digit is then about seven high
REBLUR = 0.04  # in cells
KEEPS_ITS_EDGES = 0.7  # a picture whose edges keep this much of their slope when blurred again was blurred already
WASHED_OUT = 0.3  # of the usual contrast of the lines
BRIGHTER = 8  # grey levels over the usual paper
BURNT = 250
MIDDLE = slice(CROP // 2 - CELL // 8, CROP // 2 + CELL // 8)
CORNERS = [CROP // 2 - CELL // 3, CROP // 2 + CELL // 3]


def faults(straight: Pixels, glaring: Mask, pitch: float) -> tuple[Fault, ...]:
    found = []
    if pitch < SMALL:
        found.append(Fault("small"))
    elif _slope(cv2.GaussianBlur(straight, (0, 0), REBLUR * CELL)) > KEEPS_ITS_EDGES * _slope(straight):
        found.append(Fault("blurred"))
    if glaring.any():
        found.append(Fault("glare", tuple(np.flatnonzero(glaring.any(axis=1)).tolist())))
    return tuple(found)


def glare(crops: Pixels, contrasts: Floats) -> Mask:
    """The cells that are brighter than the page, with their lines washed out or their middle burnt to white."""
    paper = np.percentile(crops[..., ::4, ::4], 80, axis=(2, 3))
    lines = contrasts.reshape(paper.shape)
    washed = (lines < WASHED_OUT) & (paper > np.median(paper) + BRIGHTER)
    burnt = (crops[..., MIDDLE, MIDDLE].min(axis=(2, 3)) >= BURNT) & (np.median(paper) < BURNT - BRIGHTER)
    # A highlight fades towards the cell's corners or spills over its lines, as a white fill does not.
    corners = np.sort(crops[..., CORNERS, :][..., CORNERS].reshape(*paper.shape, 4), axis=2)[..., 1]
    return np.asarray(washed | (burnt & ((corners < BURNT - BRIGHTER) | (lines < 2 * WASHED_OUT))))


def _slope(grey: Pixels) -> float:
    steepness = cv2.magnitude(cv2.Sobel(grey, cv2.CV_32F, 1, 0), cv2.Sobel(grey, cv2.CV_32F, 0, 1))
    return float(np.percentile(steepness[::3, ::3], 98))
