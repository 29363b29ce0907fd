"""Judges each side of a grid: does the grid end there, go on, or run out of the picture?"""

import numpy as np

from vision.detect.surround import FRAME, GAP, Side, Surround

MOST = 0.6  # of a row's lines; shaded cells and circles can hide the others
NEARLY_ALL = 0.85  # enough for a row with no closing line: some apps draw only the lines between cells
WORTH_A_TRY = 0.25  # a row that shows this much before it is fitted is fitted, and then judged
AT_EDGE = 0.07  # in cells: nearer to the picture's edge than this, nothing can be seen beyond a side
OVERSHOOT = 2.5  # pixels: a drawn line may end this far past the line that it meets
LOST = 0.25  # in cells: with more than this outside the picture, a cell may have lost part of a digit


def change(side: Side) -> int:
    """1 to take in the row beyond, -1 to give up the outermost row, or 0."""
    if side.own < (MOST if side.past_frame else GAP) or side.room < -LOST:
        return -1
    fits = side.room > 1 - LOST
    closed = side.closing >= MOST or side.next >= NEARLY_ALL or side.room < 1 + AT_EDGE
    return int(side.next >= WORTH_A_TRY and fits and closed)


def close_call(side: Side) -> bool:
    return side.own < 0.5 or (side.next >= GAP and side.closing >= MOST and side.room > 1)


def cut_off(surround: Surround) -> list[int]:
    """The sides past which the grid may go on."""
    found, inks = surround.sides, surround.weights()
    least_stub = min(AT_EDGE, max(AT_EDGE / 2, OVERSHOOT / surround.lattice.pitch))

    def open_ended(side: int) -> bool:
        here, others = found[side], [inks[other] for other in range(4) if other != side]
        if here.least_room < -LOST or here.room < -AT_EDGE or (here.run_on >= MOST and here.room > least_stub):
            return True
        if here.room > 2 * AT_EDGE:  # something may lie over the rest of the grid
            if here.border < MOST and np.median([other.border for other in found]) > NEARLY_ALL:
                return True
            signs = here.ends > MOST, here.run_on >= WORTH_A_TRY, inks[side] < float(np.median(others)) / FRAME
            return sum(signs) >= 2 or (min(others) > 2 * FRAME and inks[side] < max(FRAME, min(others) / 3))
        # Where no frame tells, a side flush with the edge is believed only in a picture that is cropped close all over.
        seen_to_stop = here.room > least_stub and here.run_on < WORTH_A_TRY
        believed = seen_to_stop or found[(side + 2) % 4].room <= 2 * AT_EDGE
        return inks[side] < FRAME and (not believed or float(np.median(others)) > FRAME * max(inks[side], 1))

    return [side for side in range(4) if open_ended(side)]
