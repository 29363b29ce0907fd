"""Says what is wrong with the picture itself, for when a grid cannot be read."""

import cv2
import numpy as np

from vision.arrays import Pixels
from vision.network import CELL
from vision.reading import Fault

SMALL = 15  # pixels to a cell; a digit is then about seven high
REBLUR = 0.04  # in cells
KEEPS_ITS_EDGES = 0.66  # a picture whose edges keep this much of their slope when blurred again was blurred already
WASHED_OUT = 0.5  # of the usual contrast in a cell
BRIGHTER = 8  # grey levels over the usual paper


def faults(straight: Pixels, crops: Pixels, pitch: float) -> tuple[Fault, ...]:
    found = []
    if pitch < SMALL:
        found.append(Fault("small"))
    elif _slope(cv2.GaussianBlur(straight, (0, 0), REBLUR * CELL)) > KEEPS_ITS_EDGES * _slope(straight):
        found.append(Fault("blurred"))
    darkest, paper = np.percentile(crops[..., ::2, ::2], [1, 70], axis=(2, 3))
    contrast = (paper - darkest) / (paper + 1)
    glaring = (contrast < WASHED_OUT * np.median(contrast)) & (paper > np.median(paper) + BRIGHTER)
    if glaring.any() and np.median(paper) > 100:
        found.append(Fault("glare", tuple(np.flatnonzero(glaring.any(axis=1)).tolist())))
    return tuple(found)


def _slope(grey: Pixels) -> float:
    steepness = cv2.magnitude(cv2.Sobel(grey, cv2.CV_32F, 1, 0), cv2.Sobel(grey, cv2.CV_32F, 0, 1))
    return float(np.percentile(steepness[::3, ::3], 98))
