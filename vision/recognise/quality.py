"""Says what is wrong with the picture itself, for when a grid cannot be read. It changes no cell's reading."""

import cv2
import numpy as np

from vision.arrays import Floats, Mask, Pixels
from vision.evidence import Fault
from vision.recognise.network import CELL

SMALL = 15  # pixels to a cell; a digit is then about seven high
REBLUR = 0.04  # in cells
KEEPS_ITS_EDGES = 0.7  # a picture whose edges keep this much of their slope when blurred again was blurred already
BRIGHTER = 8  # grey levels over the usual paper
ALL_COLOURS = 40  # grey levels between a cell's channels: a lamp is whiter than that, and a sticker seldom


def faults(straight: Pixels, grounds: Floats, hidden: Mask, pitch: float) -> tuple[Fault, ...]:
    """`grounds` is each cell's colour. Glare is named only where it hides a cell."""
    found = []
    if pitch < SMALL:
        found.append(Fault("small"))
    elif _slope(cv2.GaussianBlur(straight, (0, 0), REBLUR * CELL)) > KEEPS_ITS_EDGES * _slope(straight):
        found.append(Fault("blurred"))
    light = grounds.mean(axis=2)
    if not hidden.all():
        glaring = (
            hidden & (light > np.quantile(light[~hidden], 0.6) + BRIGHTER) & (np.ptp(grounds, axis=2) < ALL_COLOURS)
        )
        if glaring.any():
            found.append(Fault("glare", tuple(np.flatnonzero(glaring.any(axis=1)).tolist())))
    return tuple(found)


def _slope(grey: Pixels) -> float:
    steepness = cv2.magnitude(cv2.Sobel(grey, cv2.CV_32F, 1, 0), cv2.Sobel(grey, cv2.CV_32F, 0, 1))
    return float(np.percentile(steepness[::3, ::3], 98))
