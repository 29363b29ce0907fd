"""Which side of a grid is up, by a vote of its numbers."""

import numpy as np

from vision.recognise.network import TURN_SHARES, Probabilities

# Log odds. One cell's vote is capped because a blot can be very sure; the picture as held wins a tie of 6s and 9s.
LOUDEST_VOTE, AS_HELD, CLEAR_LEAD = 6.0, 3.0, 2.0


def side_up(probabilities: Probabilities) -> tuple[int, bool]:
    """The quarter turns that set the numbers upright, and whether that is clear."""
    odds = np.log(probabilities.turn / TURN_SHARES + 1e-9)
    votes = np.maximum(odds - odds.max(axis=1, keepdims=True), -LOUDEST_VOTE)
    voters = probabilities.plain_number
    totals = np.where(voters > 0.5, voters, 0) @ votes + (AS_HELD, 0, 0, 0)
    second, first = np.sort(totals)[-2:]
    return -int(totals.argmax()) % 4, bool(first - second > CLEAR_LEAD)
