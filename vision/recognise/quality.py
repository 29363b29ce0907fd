"""Says what is wrong with the picture itself, to explain why a grid cannot be read. It changes no cell's reading."""

import cv2
import numpy as np

from vision.arrays import Floats, Mask, Pixels
from vision.evidence import Fault
from vision.recognise.network import CELL

SMALL = 15  # With fewer pixels to a cell, a digit is under about seven pixels high.
REBLUR = 0.04  # The picture is blurred again by so many cells, to see how much that changes it.
BLURRED_RATIO = 0.7  # If its edges then keep this share of their slope, it was blurred already.
UNIFORM = 0.5
BRIGHTER = 8  # Glare is at least so many grey levels brighter than the usual paper.
MAX_GLARE_CHROMA = 40  # Glare is nearly white: its channels differ by less than this, which a sticker's seldom do.


def faults(straight: Pixels, grounds: Floats, hidden: Mask, pitch: float) -> tuple[Fault, ...]:
    """`grounds` holds each cell's background colour. Glare is reported only where it hides a cell."""
    found = []
    if pitch < SMALL:
        found.append(Fault("small"))
    elif _slope(cv2.GaussianBlur(straight, (0, 0), REBLUR * CELL)) > BLURRED_RATIO * _slope(straight):
        found.append(Fault("blurred"))
    light = grounds.mean(axis=2)
    # Every lamp lights paper unevenly. If most cells have exactly one colour, this is a screenshot and has no glare.
    if not hidden.all() and np.mean(light[~hidden] == np.quantile(light[~hidden], 0.5, method="lower")) < UNIFORM:
        glaring = (
            hidden
            & (light > np.quantile(light[~hidden], 0.6) + BRIGHTER)
            & (np.ptp(grounds, axis=2) < MAX_GLARE_CHROMA)
        )
        if glaring.any():
            found.append(Fault("glare", tuple(np.flatnonzero(glaring.any(axis=1)).tolist())))
    return tuple(found)


def _slope(grey: Pixels) -> float:
    steepness = cv2.magnitude(cv2.Sobel(grey, cv2.CV_32F, 1, 0), cv2.Sobel(grey, cv2.CV_32F, 0, 1))
    return float(np.percentile(steepness[::3, ::3], 98))
