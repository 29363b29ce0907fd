"""Which side of a grid is up, by a vote of its numbers."""

import numpy as np

from vision.arrays import Pixels
from vision.recognise.network import CROP, TURN_SHARES, Probabilities

# Log odds. One cell's vote is capped because a blot can be very sure; the picture as held wins a tie of 6s and 9s.
LOUDEST_VOTE, AS_HELD, CLEAR_LEAD = 6.0, 3.0, 2.0
FULL_INK = 0.5  # of the strongest number's contrast: a fainter one has less say
MIDDLE = slice(CROP // 4, -CROP // 4)


def side_up(probabilities: Probabilities, crops: Pixels) -> tuple[int, bool]:
    """The quarter turns that set the numbers upright, and whether that is clear."""
    odds = np.log(probabilities.turn / TURN_SHARES + 1e-9)
    votes = np.maximum(odds - odds.max(axis=1, keepdims=True), -LOUDEST_VOTE)
    voters = probabilities.plain_number
    # The network stretches every crop, so print from the back of the page is as plain to it as the puzzle's.
    ink = np.where(voters > 0.5, crops[..., MIDDLE, MIDDLE, 1].std(axis=(-2, -1)).ravel(), 0)
    totals = (voters * (ink / (FULL_INK * ink.max() + 1e-9)).clip(0, 1) ** 2) @ votes + (AS_HELD, 0, 0, 0)
    second, first = np.sort(totals)[-2:]
    return -int(totals.argmax()) % 4, bool(first - second > CLEAR_LEAD)
