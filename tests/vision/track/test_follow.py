import cv2
import numpy as np
import pytest

from tests.support import camera
from vision.track.follow import Tracker

CLUES = ["3 . . . 8 .", ". . 5 . . .", ". 6 . . . 4", ". . . 9 . .", "7 . . . 2 .", ". . 4 . . ."]
PAPER = camera.printed(CLUES)


def grey(pixels):
    return cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)


def tracker():
    pixels, lattice = camera.shot(PAPER)
    return Tracker.of(grey(pixels), lattice)


def test_the_lattice_stays_on_the_grid_as_the_hand_moves():
    following = tracker()
    for index in range(12):
        pixels, truth = camera.shot(PAPER, *camera.sway(index / 8))
        following, sighting = following.track(grey(pixels))
        assert np.linalg.norm(sighting.lattice.points - truth.points, axis=2).max() < 0.1 * truth.pitch
        assert not sighting.changed


def test_blur_is_no_change():
    _, sighting = tracker().track(grey(camera.shot(PAPER, blur=2.5)[0]))
    assert not sighting.changed and sighting.sharpness < 0.8


@pytest.mark.parametrize(("old", "new"), [("8", "3"), ("3", "8"), ("6", "5"), ("9", "."), (". 5", "2 5")])
def test_one_other_clue_is_a_change(old, new):
    twin = camera.printed([row.replace(old, new) for row in CLUES])
    _, sighting = tracker().track(grey(camera.shot(twin, (0.52, 0.5))[0]))
    assert sighting.changed


def test_a_grid_that_has_gone_is_lost():
    assert tracker().track(np.full(camera.SIZE[::-1], 200, np.uint8))[1] is None
