"""Says what is wrong with the picture itself, to explain why a grid cannot be read. It changes no cell's reading."""

import cv2
import numpy as np

from vision.arrays import Floats, Mask, Pixels
from vision.evidence import Fault
from vision.recognise.crops import MARGIN
from vision.recognise.network import CELL

SMALL = 15  # With fewer pixels to a cell, a digit is under about seven pixels high.
REBLUR = 0.04  # The picture is blurred again by so many cells, to see how much that changes it.
BLURRED_RATIO = 0.7  # If its edges then keep this share of their slope, it was blurred already.
UNIFORM = 0.5  # In a screenshot, at least this share of the cells have exactly the same colour.
FULL_INK = 0.5  # Text is darker than this share of its background, and print under glare is not.
WITH_TEXT = 0.15  # At least this share of the cells under an overlay show some of its text.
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
    if not hidden.all():
        glaring = (
            hidden
            & (light > np.quantile(light[~hidden], 0.6) + BRIGHTER)
            & (np.ptp(grounds, axis=2) < MAX_GLARE_CHROMA)
        )
        if glaring.any() and not _is_overlay(straight, glaring, light, hidden):
            found.append(Fault("glare", tuple(np.flatnonzero(glaring.any(axis=1)).tolist())))
    return tuple(found)


def _is_overlay(straight: Pixels, bright: Mask, light: Floats, hidden: Mask) -> bool:
    """Whether the bright cells lie under a menu or a dialog: it has dark text of its own, and is in a screenshot."""
    is_screenshot = np.mean(light[~hidden] == np.quantile(light[~hidden], 0.5, method="lower")) >= UNIFORM
    cells = straight[MARGIN:-MARGIN, MARGIN:-MARGIN].reshape(len(light), CELL, -1, CELL)
    darkest = cells[:, MARGIN:-MARGIN, :, MARGIN:-MARGIN].min(axis=(1, 3))
    return bool(is_screenshot and np.mean((darkest < FULL_INK * light)[bright]) >= WITH_TEXT)


def _slope(grey: Pixels) -> float:
    steepness = cv2.magnitude(cv2.Sobel(grey, cv2.CV_32F, 1, 0), cv2.Sobel(grey, cv2.CV_32F, 0, 1))
    return float(np.percentile(steepness[::3, ::3], 98))
