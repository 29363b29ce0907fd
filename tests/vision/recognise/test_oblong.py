"""Tables from an office program, whose cells are oblong and hold their numbers against one side."""

import cv2
import numpy as np
import pytest

import kuromasu
from tests.support.tables import table
from vision.recognise.oblong import square_cells


def ink_size(pixels, lattice):
    """Returns the width and height of the ink inside the first cell's lines."""
    (left, top), (right, bottom) = lattice.points[[0, 1], [0, 1]].round().astype(int)
    rim = round(0.07 * min(right - left, bottom - top))
    darkness = 255 - pixels[top + rim : bottom - rim + 1, left + rim : right - rim + 1, 1]
    return cv2.boundingRect((darkness > darkness.max() / 2).astype(np.uint8))[2:]


@pytest.mark.parametrize("ink", ["black", "#ccc"])
@pytest.mark.parametrize(("aspect", "anchor"), [(2, "lm"), (5, "lm"), (5, "mm"), (5, "rm"), (0.2, "mt"), (0.2, "mb")])
def test_a_number_keeps_its_shape_when_its_cell_is_made_square(aspect, anchor, ink):
    pixels, lattice = table(["14 .", ". ."], aspect, anchor, ink)
    squared = square_cells(pixels, lattice, 64)
    (width, height), (new_width, new_height) = ink_size(pixels, lattice), ink_size(squared.pixels, squared.lattice)
    assert squared.lattice.cell_size[0] == pytest.approx(squared.lattice.cell_size[1])
    assert new_width / new_height == pytest.approx(width / height, rel=0.25)


def test_ink_at_both_ends_of_a_cell_is_kept():
    left, lattice = table(["1 .", ". ."], 5, "lm")
    both = np.minimum(left, table(["4 .", ". ."], 5, "rm")[0])
    squared = square_cells(both, lattice, 64)
    cell = squared.lattice.straighten(squared.pixels, 64)[6:58, 4:60, 1]
    assert cv2.connectedComponents((cell < 128).astype(np.uint8))[0] == 1 + 2


@pytest.mark.parametrize(
    ("aspect", "anchor"), [(2, "lm"), (2.4, "lm"), (3, "mm"), (4, "lt"), (5, "rm"), (0.4, "mt"), (0.2, "mb")]
)
def test_a_table_is_solved(aspect, anchor, label):
    puzzle = label("range-dark.png")
    result = kuromasu.solve(table(puzzle["clues"], aspect, anchor)[0])
    assert (result.status, result.clues, result.solution) == ("solved", puzzle["clues"], puzzle["solution"])
