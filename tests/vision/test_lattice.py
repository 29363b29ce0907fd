import numpy as np
import pytest

from vision.lattice import Lattice

CORNERS = [[10, 20], [70, 20], [70, 60], [10, 60]]


def test_places_are_counted_in_cells_and_may_lie_outside():
    lattice = Lattice.from_corners(CORNERS, 2, 3)
    assert np.allclose(lattice.at([0.5, -1], [0.5, 4]), [[20, 30], [90, 0]])
    assert lattice.pitch == pytest.approx(20)


def test_a_cut_off_side_turns_with_the_grid():
    lattice = Lattice(Lattice.from_corners(CORNERS, 2, 3).points, cut_off=("right",)).turned(1)
    assert (lattice.rows, lattice.cols, lattice.cut_off) == (3, 2, ("top",))
    assert np.allclose(lattice.corners[:2], [[70, 20], [70, 60]])


@pytest.mark.parametrize("turn", range(4))
@pytest.mark.parametrize("mirrored", [False, True])
def test_upright_undoes_any_numbering(turn, mirrored):
    points = np.rot90(Lattice.from_corners(CORNERS, 2, 3).points, turn)
    assert np.allclose(Lattice(points[::-1] if mirrored else points).upright().corners, CORNERS)
