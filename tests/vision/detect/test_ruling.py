"""The grid's own lines show where the finder left a row out, or divided a long cell."""

import cv2
import numpy as np
import pytest

import kuromasu
from tests.support.apps import LOOKS, Look, draw
from vision import scan
from vision.detect.fit import Fit
from vision.detect.ruling import amended
from vision.detect.view import Pyramid
from vision.lattice import Lattice

SHORT = [np.s_[1:, :], np.s_[:, :-1], np.s_[:-1, :], np.s_[:, 1:], np.s_[1:, 1:-1]]
TILES = Look(page="#e8d8e6", tiles=0.1, white="#c6e8ec")  # In grey, a marked tile is the same as the page.


def added(picture, lattice):
    return amended(Pyramid(picture), Fit(lattice)).added


@pytest.mark.parametrize("part", SHORT)
@pytest.mark.parametrize("look", [TILES, Look(), Look(page="#111", ground="#2a2a38", ink="white", tiles=0.08)])
def test_rows_past_any_side_are_added(part, look, clues, truth):
    expected = np.ones((10, 6), bool)
    expected[part] = False
    assert np.array_equal(added(draw(clues, look), truth.part(*part)), expected)


def test_a_row_that_shows_only_in_colour_is_added(clues, truth):
    picture = draw(clues, TILES, ["oooooo", ".o..o.", *["......"] * 8])
    assert added(picture, truth.part(*SHORT[0])).sum(axis=1).tolist() == [6] + [0] * 9


@pytest.mark.parametrize("name", [name for name, look in LOOKS.items() if (look.cell, look.margin) == (40, 1.5)])
def test_nothing_is_added_to_a_whole_grid(name, clues, truth):
    assert added(draw(clues, LOOKS[name]), truth) is None


def test_a_row_that_the_picture_cuts_short_is_not_added(clues, truth):
    assert added(draw(clues)[: 60 + 9 * 40 + 18], truth.part(*SHORT[2])) is None


@pytest.mark.parametrize(("down", "across"), [(1, 3), (2, 1)])
def test_long_cells_that_were_divided_are_joined_again(down, across, clues, truth):
    picture = cv2.resize(draw(clues, Look(lines="#aaa", text=0.3)), None, fx=across, fy=down)
    divided = Lattice.from_corners((truth.corners + 0.5) * (across, down) - 0.5, 10 * down, 6 * across)
    assert amended(Pyramid(picture), Fit(divided)).lattice.points.shape == truth.points.shape


def test_squared_paper_around_a_frame_is_not_added(clues):
    paper = draw([". " * 8] * 12, Look(lines="#9bd", margin=1.5))
    puzzle = draw(clues, Look(lines=None, frame=3, margin=2.5))
    lattice = Lattice.from_corners(99.5 + 40 * np.array([[0, 0], [6, 0], [6, 10], [0, 10]]), 10, 6)
    assert added(np.minimum(paper, puzzle), lattice) is None


@pytest.mark.parametrize("part", SHORT[:4])
def test_both_sizes_are_offered_and_the_true_one_is_solved(part, clues, truth, monkeypatch):
    short, picture = truth.part(*part), draw(clues, TILES)
    monkeypatch.setattr(scan, "locate", lambda *_: ([Fit(short)], []))
    result = kuromasu.solve(picture, reader="network")
    assert result.status == "uncertain"
    assert result.question["sizes"] == [[10, 6], [short.rows, short.cols]]
    for whole in (result.answer((10, 6)), kuromasu.solve(picture, reader="network", size=(10, 6))):
        assert (whole.status, whole.clues) == ("solved", clues)
    assert kuromasu.read(picture, reader="network", size=(short.rows, short.cols)).reading.evidence.is_whole
