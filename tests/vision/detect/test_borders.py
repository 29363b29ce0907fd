import numpy as np
import pytest

from vision.detect import borders
from vision.detect.fit import grow
from vision.detect.network import EdgeMaps, edge_maps
from vision.detect.view import Pyramid
from vision.evidence import Ending
from vision.lattice import Lattice


def maps_of(*grids):
    """What a faultless network would say of grids given as top, right, bottom and left."""
    maps = EdgeMaps(np.zeros((11, 13, 2)), np.zeros((10, 12)), np.zeros((11, 12, 2)), np.zeros((10, 13, 2)))
    for top, right, bottom, left in grids:
        maps.inside[top:bottom, left:right] = 1
        maps.across[[top, bottom], left:right, 0] = maps.down[top:bottom, [left, right], 0] = 1
    return maps


def test_the_rectangle_follows_the_border_despite_a_few_lost_cells():
    maps = maps_of((1, 9, 8, 2))
    maps.inside[1, 2:4] = maps.inside[4, 5] = 0
    assert borders.rectangle(maps, (3, 7, 6, 4)) == (1, 9, 8, 2)


def test_it_never_crosses_a_border_into_the_next_grid():
    assert borders.rectangle(maps_of((1, 7, 8, 1), (1, 11, 8, 7)), (3, 6, 6, 3)) == (1, 7, 8, 1)


@pytest.mark.parametrize("side", range(4))
@pytest.mark.parametrize("ending", [Ending.HIDDEN, Ending.PAST_EDGE])
def test_a_side_ends_only_where_its_border_is_seen(side, ending, framed, truth):
    picture = np.rot90(framed, side).copy()
    picture[:90] = 70
    picture, top = (picture, 0) if ending is Ending.HIDDEN else (picture[90:], 90)
    start = Lattice(truth.points[2:6, 2:6] - (0, top))
    assert [one.ending for one in grow(Pyramid(picture), start).sides] == [ending, *[Ending.BORDER] * 3]


def test_what_a_damaged_file_lacks_is_no_border(framed, truth):
    picture, missing = framed.copy(), np.zeros(framed.shape[:2], bool)
    picture[421:], missing[421:] = 255, True
    assert grow(Pyramid(picture, missing), Lattice(truth.points[2:6, 2:6])).lattice.cut_off == ("bottom",)


@pytest.mark.parametrize(("room", "ending"), [(6, Ending.PAST_EDGE), (None, Ending.BORDER)])
def test_a_barely_seen_border_is_not_believed_next_to_the_pictures_edge(room, ending, framed, truth, monkeypatch):
    monkeypatch.setattr(borders, "EDGE_MAP_WEIGHT", 0)
    monkeypatch.setattr(borders, "border_odds", lambda *strips: np.array([2.0, 2.0]))
    picture = framed[: room and round(truth.corners[2][1]) + room]
    assert grow(Pyramid(picture), Lattice(truth.points[2:6, 2:6])).sides[2].ending is ending


def test_a_row_that_is_twice_as_high_as_the_others_leaves_the_size_in_doubt(truth, monkeypatch):
    lattice = Lattice(np.delete(truth.points, 1, axis=0))
    maps = EdgeMaps(np.zeros((14, 11, 2)), np.pad(np.ones((9, 6)), 2), np.zeros((14, 10, 2)), np.zeros((13, 11, 2)))
    maps.across[[2, 11], 2:8, 0] = maps.down[2:11, [2, 8], 0] = 1
    monkeypatch.setattr("vision.detect.fit.edge_maps", lambda *_: maps)
    blank = Pyramid(np.zeros((520, 360), np.uint8))
    assert [grow(blank, one).sure for one in (truth.part(slice(9), slice(None)), lattice)] == [True, False]


@pytest.mark.parametrize("turns", [1, 2, 4])
def test_the_crossings_are_moved_the_same_way_however_the_view_is_turned(turns, framed, truth):
    maps = edge_maps(*Pyramid(framed).view(Lattice(truth.points + np.array([6, -4]))), turns)
    assert np.median(maps.offsets, axis=(0, 1)) == pytest.approx([-0.15, 0.1], abs=0.03)
