"""Says what is wrong with the picture itself, for when a grid cannot be read."""

import cv2
import numpy as np

from vision.arrays import Pixels
from vision.faint import line_contrast
from vision.network import CELL
from vision.reading import Fault

SMALL = 15  # pixels to a cell; a digit is then about seven high
REBLUR = 0.04  # in cells
KEEPS_ITS_EDGES = 0.7  # a picture whose edges keep this much of their slope when blurred again was blurred already
WASHED_OUT = 0.5  # of the usual contrast of the lines
BRIGHTER = 8  # grey levels over the usual paper


def faults(straight: Pixels, crops: Pixels, pitch: float) -> tuple[Fault, ...]:
    found = []
    if pitch < SMALL:
        found.append(Fault("small"))
    elif _slope(cv2.GaussianBlur(straight, (0, 0), REBLUR * CELL)) > KEEPS_ITS_EDGES * _slope(straight):
        found.append(Fault("blurred"))
    paper = cv2.medianBlur(np.percentile(crops[..., ::4, ::4], 80, axis=(2, 3)).astype(np.uint8), 3)
    glaring = (line_contrast(crops).reshape(paper.shape) < WASHED_OUT) & (paper > np.median(paper) + BRIGHTER)
    if glaring.any() and np.median(paper) > 100:
        found.append(Fault("glare", tuple(np.flatnonzero(glaring.any(axis=1)).tolist())))
    return tuple(found)


def _slope(grey: Pixels) -> float:
    steepness = cv2.magnitude(cv2.Sobel(grey, cv2.CV_32F, 1, 0), cv2.Sobel(grey, cv2.CV_32F, 0, 1))
    return float(np.percentile(steepness[::3, ::3], 98))
