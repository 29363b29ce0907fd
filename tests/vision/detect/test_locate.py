"""The whole search, on simulated pages that are in no training lot."""

from random import Random

import numpy as np
import pytest

from tests.support import games
from tests.support.apps import Look, draw
from vision.detect.centres import find_centres
from vision.detect.locate import locate
from vision.detect.view import Pyramid
from vision.training.pages.scene import shoot

KINDS = {
    "full of writing": (
        "print",
        1.0,
        {"black": "crosshatch", "white": "sight", "done": "strike", "line": (90, 90, 90)},
    ),
    "freehand": ("drawn", 0.0, {"paper": "plain", "squares": 0, "ruling": "lines"}),
    "lined paper": ("drawn", 0.0, {"paper": "lined", "squares": 0, "ruling": "lines"}),
    "dotted paper": ("drawn", 0.0, {"paper": "dotted", "squares": 1, "ruling": "lines"}),
    "one square to a cell": ("drawn", 0.0, {"paper": "squared", "squares": 1, "ruling": "lines"}),
    "four squares to a cell": ("drawn", 0.0, {"paper": "squared", "squares": 2, "ruling": "lines"}),
    "only a frame": ("drawn", 0.0, {"paper": "squared", "squares": 1, "ruling": "none"}),
}


def whole_grids(picture):
    pyramid = Pyramid(picture)
    return [fit.lattice for fit in locate(pyramid, find_centres(pyramid))[0] if fit.sure and not fit.lattice.cut_off]


LIMIT = pytest.mark.xfail(
    strict=True, reason="4 of 6: black lines of sight that are far thicker than the grid's hide it"
)


@pytest.mark.parametrize("kind", [pytest.param(kind, marks=[LIMIT] * (kind == "full of writing")) for kind in KINDS])
def test_most_grids_of_each_kind_are_found(kind):
    medium, progress, style = KINDS[kind]
    found = 0
    for seed in range(6):
        scene = shoot(games.draft(games.made(seed), Random(f"{kind} {seed}"), medium, progress, **style), True, 0.3)
        found += scene.lattice.points.shape in [lattice.points.shape for lattice in whole_grids(scene.pixels)]
    assert found >= 5


def test_a_grid_that_is_mostly_black(clues):
    marks = ["".join("#" if (row + 2 * col) % 5 else "." for col in range(6)) for row in range(10)]
    picture = draw(clues, Look(lines="#555", frame=3), marks)
    assert [(lattice.rows, lattice.cols) for lattice in whole_grids(picture)] == [(10, 6)]


def test_grids_a_few_pixels_apart(clues):
    page = np.pad(np.hstack([draw(clues, Look(margin=0.1, frame=3))] * 2), [(40, 40), (40, 40), (0, 0)], "maximum")
    assert [(lattice.rows, lattice.cols) for lattice in whole_grids(page)] == [(10, 6), (10, 6)]
