import numpy as np
import pytest

import kuromasu
from tests.benchmarks import harms
from tests.support.apps import LOOKS, Look, draw
from vision.lattice import Lattice


@pytest.fixture(scope="module")
def game(label):
    """A puzzle's clues, with its upper half marked rightly."""
    puzzle = label("range-dark.png")
    marks = [
        "".join(
            "." if clue != "." or row > 5 else mark.replace(".", "o")
            for clue, mark in zip(clues.split(), solved, strict=True)
        )
        for row, (clues, solved) in enumerate(zip(puzzle["clues"], puzzle["solution"], strict=True))
    ]
    return puzzle["clues"], marks


@pytest.mark.parametrize(
    ("look", "assumed"),
    [
        ("plain", {}),
        ("dark", {}),
        ("light tiles", {}),
        ("far tiles", {}),
        ("white on a dark page", {}),
        ("grey unknowns", {"pale": "o"}),
        ("crosses for white", {"cross": "o"}),
        ("crosses for black", {"cross": "#"}),
        ("blue and yellow", {"colour": "#"}),
        ("grey shading", {"grey": "#"}),
    ],
)
def test_each_style_gets_the_meaning_that_fits(look, assumed, game):
    clues, marks = game
    record = kuromasu.check(draw(clues, LOOKS[look], marks), reader="network").record()
    assert (record["status"], record["marks"]) == ("on-track", marks)
    assert {each["style"]: each["mark"] for each in record.get("assumptions", [])} == assumed


def test_an_errors_red_is_still_shading(game):
    clues, marks = game
    assert kuromasu.check(draw(clues, Look(black="red"), marks), reader="network").record()["marks"] == marks


def test_a_style_that_fits_no_meaning_is_a_doubt_until_overruled(game):
    clues, marks = game
    black, white = (np.argwhere(np.array([list(row) for row in marks]) == mark)[0] + 1 for mark in "#o")
    crosses = np.full((len(marks), len(marks[0])), ".")
    crosses[tuple(black - 1)] = crosses[tuple(white - 1)] = "o"
    picture = draw(clues, Look(white="cross"), crosses.tolist())
    assert kuromasu.check(picture, reader="network").status == "uncertain"
    told = {tuple(black.tolist()): "#", tuple(white.tolist()): "o"}
    assert kuromasu.check(picture, reader="network", marks=told).status == "on-track"


@pytest.mark.parametrize("seed", range(4))
def test_a_shadow_is_not_shading(seed, game):
    clues, marks = game
    lattice = Lattice.from_corners([[60, 60], [300, 60], [300, 460], [60, 460]], 10, 6)
    photo = harms.shadow(draw(clues, None, marks), lattice, np.array([[5, 2]]), 0.4, np.random.default_rng(seed))
    assert kuromasu.check(photo, reader="network").record()["marks"] == marks


@pytest.mark.parametrize("rows", [3, 6, 8])
def test_a_tint_in_a_grey_picture_marks_cells_white(rows, label):
    puzzle = label("range-dark.png")
    marks = [
        "".join("." if clue != "." or row >= rows else fill.replace(".", "o") for clue, fill in zip(*pair, strict=True))
        for row, pair in enumerate(zip(map(str.split, puzzle["clues"]), puzzle["solution"], strict=True))
    ]
    picture = draw(puzzle["clues"], Look(white="#d8d8d8", clue_ground="#d8d8d8" if rows > 3 else None), marks)
    assert kuromasu.check(picture, reader="network").status in ("on-track", "complete")
