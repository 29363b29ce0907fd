import numpy as np
import pytest

from vision.detect.fit import grow, snap
from vision.detect.locate import MIN_SCORE
from vision.detect.view import Pyramid
from vision.lattice import Lattice


def test_a_small_piece_grows_to_the_border(framed, truth):
    fit = grow(Pyramid(framed), Lattice(truth.points[4:8, 2:6] + 3))
    assert (fit.sure, fit.lattice.cut_off) == (True, ())
    assert fit.lattice.points == pytest.approx(truth.points, abs=2)


def test_a_lattice_that_has_slipped_snaps_to_the_lines(framed, truth):
    slipped = Lattice(truth.points + np.linspace(-7, 7, 11)[:, None, None])
    assert snap(Pyramid(framed), slipped).lattice.points == pytest.approx(truth.points, abs=2)


@pytest.mark.parametrize("wrong", [lambda truth: truth.divided(2), lambda truth: Lattice(truth.points[::2, ::2])])
def test_a_lattice_of_the_wrong_pitch_scores_low(wrong, framed, truth):
    assert snap(Pyramid(framed), wrong(truth)).score < MIN_SCORE
