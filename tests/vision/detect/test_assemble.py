import numpy as np
import pytest

from vision.detect.assemble import pieces
from vision.lattice import Lattice


def centres(corners, rows, cols):
    lattice = Lattice.from_corners(corners, rows, cols)
    return lattice.at(np.arange(rows)[:, None] + 0.5, np.arange(cols) + 0.5).reshape(-1, 2)


def sizes(points):
    return [(piece.lattice().rows, piece.lattice().cols) for piece in pieces(points)]


SQUARE = np.array([[0, 0], [56, 0], [56, 40], [0, 40]])


@pytest.mark.parametrize(
    "corners", [SQUARE, [[7, 0], [57, 3], [66, 45], [0, 40]], [[25, 0], [81, 0], [56, 36], [0, 36]]]
)
def test_centres_are_joined_whatever_the_perspective(corners):
    (piece,) = pieces(centres(corners, 5, 7))
    assert piece.lattice().corners == pytest.approx(np.array(corners), abs=0.5)


def test_missing_and_shaken_centres_do_not_stop_the_walk():
    random = np.random.default_rng(1)
    points = centres(SQUARE, 5, 7) + random.normal(0, 0.3, (35, 2))
    assert sizes(np.delete(points, [8, 10, 17, 25], axis=0)) == [(5, 7)]


def test_two_grids_give_two_pieces():
    assert sizes(np.vstack([centres(SQUARE, 5, 7), centres(SQUARE + np.array([0, 52]), 5, 7)])) == [(5, 7), (5, 7)]


def test_one_line_of_centres_is_no_grid():
    assert sizes(centres(SQUARE, 5, 7)[:7]) == []
