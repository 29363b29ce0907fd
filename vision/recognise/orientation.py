"""Decides which side of a grid is the top, by a vote of its numbers."""

from collections.abc import Iterable

import numpy as np

from vision.arrays import Pixels
from vision.evidence import CellEvidence
from vision.recognise.network import CROP, TURN_SHARES, Probabilities

# These are log odds. One cell's vote is capped, because a blot can be very confident. The prior breaks a tie between 6s
# and 9s in favour of the picture as it is held.
MAX_VOTE, UPRIGHT_PRIOR, CLEAR_LEAD = 6.0, 3.0, 2.0
FULL_INK = 0.5  # A number with less than this share of the strongest number's contrast has a smaller vote.
ASYMMETRIC = set("347")  # These digits look like no digit when they are turned.
MIN_WITNESSES = 2
MIDDLE = slice(CROP // 4, -CROP // 4)


def orientation(probabilities: Probabilities, crops: Pixels) -> tuple[int, bool]:
    """Returns the quarter turns that set the numbers upright, and whether the vote was clear."""
    odds = np.log(probabilities.turn / TURN_SHARES + 1e-9)
    votes = np.maximum(odds - odds.max(axis=1, keepdims=True), -MAX_VOTE)
    voters = probabilities.plain_number
    # The network normalises every crop, so it would trust print that shows through from the back of the page.
    ink = np.where(voters > 0.5, crops[..., MIDDLE, MIDDLE, 1].std(axis=(-2, -1)).ravel(), 0)
    totals = (voters * (ink / (FULL_INK * ink.max() + 1e-9)).clip(0, 1) ** 2) @ votes + (UPRIGHT_PRIOR, 0, 0, 0)
    second, first = np.sort(totals)[-2:]
    return -int(totals.argmax()) % 4, bool(first - second > CLEAR_LEAD)


def is_confirmed_upright(cells: Iterable[CellEvidence]) -> bool:
    """Whether Tesseract, which reads only upright print, agrees with the networks on numbers that have a clear top."""
    agreed = (
        cell.best
        for cell in cells
        if cell.tesseract and cell.tesseract.is_confident and cell.tesseract.text == cell.best
    )
    return sum(not ASYMMETRIC.isdisjoint(number) for number in agreed) >= MIN_WITNESSES
