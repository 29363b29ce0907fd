from io import BytesIO

import numpy as np
from PIL import Image

import kuromasu


def test_the_stages_hold_what_solve_computed_and_show_themselves(samples, label):
    stages, true = kuromasu.debug(samples / "range-dark.png"), label("range-dark.png")
    assert stages.result == kuromasu.solve(samples / "range-dark.png")
    assert np.allclose(stages.lattice.points[0, 0], true["corners"][0], atol=3)
    assert stages.crops.pixels.shape[:2] == (stages.lattice.rows, stages.lattice.cols) == (10, 6)
    assert stages.network[0, 1]["4"] > 0.9 and list(stages.tesseract[0, 1]) == ["4"] and stages.tesseract[0, 3] == {}
    for stage in (
        stages.input,
        *stages.maps.values(),
        stages.lattice,
        stages.straight,
        stages.crops,
        stages.crops[0, 1],
    ):
        assert np.asarray(Image.open(BytesIO(stage._repr_png_()))).std() > 5
    assert stages.network._repr_html_().count("<td") == 60 and stages._repr_html_().count("<img") == 7


def test_stages_that_were_not_reached_are_none():
    blank, typed = kuromasu.debug(Image.new("RGB", (300, 200), "white")), kuromasu.debug("4 . .\n. . 2")
    assert (blank.result.status, blank.lattice, blank.input.pixels.shape) == ("no-grid", None, (200, 300, 3))
    assert (typed.result.status, typed.input) == ("solved", None)
    assert (blank._repr_html_().count("<img"), typed._repr_html_().count("<img")) == (3, 1)
