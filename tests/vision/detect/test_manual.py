import numpy as np
import pytest

import kuromasu
from tests.support.apps import draw


def test_corners_follow_a_bent_page(samples, label):
    puzzle = label("photo-bent-shadow.jpg")
    size = len(puzzle["clues"]), len(puzzle["clues"][0].split())
    result = kuromasu.solve(samples / "photo-bent-shadow.jpg", corners=puzzle["corners"], size=size)
    middles = result.verdict.reading.lattice.at(np.arange(size[0])[:, None] + 0.5, np.arange(size[1]) + 0.5)
    assert result.solution == puzzle["solution"]
    assert np.abs(middles - puzzle["centres"]).max() < 0.12 * result.verdict.reading.lattice.pitch


def test_a_smaller_size_is_looked_for_within_the_grid(clues):
    spreadsheet = [f"{row} . . ." for row in clues] + [" ".join("." * 9)] * 2
    assert kuromasu.solve(draw(spreadsheet), size=(10, 6)).clues == clues


@pytest.mark.parametrize("with_corners", [False, True])
def test_a_size_that_does_not_fit_is_named_and_glare_is_not_blamed(with_corners, framed, truth):
    result = kuromasu.solve(framed, size=(13, 8), corners=truth.corners.tolist() if with_corners else None)
    assert result.status == "uncertain"
    assert "does not fit" in result.message and "glare" not in result.message
