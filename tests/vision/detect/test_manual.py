import numpy as np
import pytest

import kuromasu
from tests.support.apps import Look, draw
from vision.detect.counting import count_cells
from vision.detect.view import Pyramid


def test_corners_follow_a_bent_page(samples, label):
    puzzle = label("photo-bent-shadow.jpg")
    size = len(puzzle["clues"]), len(puzzle["clues"][0].split())
    result = kuromasu.solve(samples / "photo-bent-shadow.jpg", corners=puzzle["corners"], size=size)
    middles = result.reading.lattice.at(np.arange(size[0])[:, None] + 0.5, np.arange(size[1]) + 0.5)
    assert result.solution == puzzle["solution"]
    assert np.abs(middles - puzzle["centres"]).max() < 0.12 * result.reading.lattice.pitch


def test_a_smaller_size_is_looked_for_within_the_grid(clues):
    spreadsheet = [f"{row} . . ." for row in clues] + [" ".join("." * 9)] * 2
    assert kuromasu.solve(draw(spreadsheet), size=(10, 6)).clues == clues


@pytest.mark.parametrize("with_corners", [False, True])
def test_a_size_that_does_not_fit_is_named_and_glare_is_not_blamed(with_corners, framed, truth):
    result = kuromasu.solve(framed, size=(13, 8), corners=truth.corners.tolist() if with_corners else None)
    assert result.status == "uncertain"
    assert "does not fit" in result.message and "glare" not in result.message


def test_a_keypad_is_dropped_and_the_lattice_not_squeezed(clues):
    assert kuromasu.solve(draw([*clues, "1 2 3 4 5 6"]), size=(10, 6)).clues == clues


def test_corners_within_a_larger_table_give_that_part_and_its_size(clues, truth):
    table = draw([f"{row} . . ." for row in clues] + [" ".join("." * 9)] * 2)
    assert kuromasu.read(table, corners=truth.corners.tolist()).clues == clues


@pytest.mark.parametrize(("rows", "cols"), [(2, 3), (6, 6), (9, 12), (17, 5), (30, 31)])
def test_the_lines_between_corners_are_counted(rows, cols):
    picture = draw(
        [" ".join(["7", "."][(row + col) % 3 > 0] for col in range(cols)) for row in range(rows)], Look(cell=24)
    )
    corners = 35.5 + 24 * np.array([[0, 0], [cols, 0], [cols, rows], [0, rows]])
    assert count_cells(Pyramid(picture), corners + np.array([[1, -1], [0, 1], [-1, 0], [1, 1]])) == (rows, cols)


def test_corners_on_a_blank_page_still_give_a_grid_to_correct():
    result = kuromasu.solve(np.full((300, 300, 3), 255, np.uint8), corners="20,20,280,20,280,280,20,280")
    assert (result.status, bool(result.clues), "size" in result.question) == ("uncertain", True, True)
