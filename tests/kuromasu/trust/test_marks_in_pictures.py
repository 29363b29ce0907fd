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
        ("grey unknowns", {}),
        ("crosses for white", {"cross": "o"}),
        ("crosses for black", {"cross": "#"}),
        ("blue and yellow", {"colour": "#"}),
        ("grey shading", {}),
    ],
)
def test_each_style_gets_the_meaning_that_fits(look, assumed, game):
    clues, marks = game
    record = kuromasu.check(draw(clues, LOOKS[look], marks), reader="network").record()
    assert (record["status"], record["marks"]) == ("on-track", marks)
    assert {each["style"]: each["mark"] for each in record.get("assumptions", [])} == assumed


def test_grey_unknowns_are_not_blamed_on_the_player(game):
    clues, marks = game
    result = kuromasu.check(draw(clues, LOOKS["grey unknowns"], marks), reader="network")
    assert result.status == "on-track" or "marks" in result.question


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


def tinted(picture, colour_at):
    """With each cell's white paper in the colour for its row and column."""
    picture = picture.copy()
    for row, col in np.ndindex(10, 6):
        cell = picture[60 + 40 * row :][:40, 60 + 40 * col :][:, :40]
        cell[:] = cell * np.array(colour_at(row, col)) / 255
    return picture


TINTS = [(255, 255, 255), (255, 215, 225), (215, 240, 205), (205, 220, 255)]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("played", [False, True])
def test_a_page_in_many_tints_is_never_blamed_on_the_player(seed, played, game, label):
    clues, marks = game
    tints = np.random.default_rng(seed).choice(TINTS, (10, 6))
    *others, last = np.argwhere(np.array([*map(list, label("range-dark.png")["solution"])]) == "#")
    tints[*np.transpose(others)], tints[*last] = TINTS[0], TINTS[2]  # as if a player had slipped once
    result = kuromasu.check(tinted(draw(clues, None, marks if played else None), lambda *at: tints[at]), show=True)
    assert result.clues == clues and result.status != "mistakes"


def test_wrong_shading_is_still_found_on_a_page_in_many_tints(game):
    clues, marks = game
    row, col = np.argwhere(np.array([list(row) for row in marks]) == "o")[0].tolist()
    slipped = [[*line] for line in marks]
    slipped[row][col] = "#"
    tints = np.random.default_rng(0).choice(TINTS, (10, 6))
    result = kuromasu.check(tinted(draw(clues, None, slipped), lambda *at: tints[at]), show=True)
    assert result.mistakes == [[row + 1, col + 1]]


@pytest.mark.parametrize("look", [Look(black="#fbd"), Look(black="cross", white="cross"), Look(white="#456")])
def test_marks_that_could_mean_either_colour_are_no_mistakes(look, game):
    clues, marks = game
    result = kuromasu.check(draw(clues, look, marks), reader="network")
    assert result.clues == clues and result.status != "mistakes"


@pytest.mark.parametrize("count", [1, 2])
def test_tints_that_lie_only_on_black_cells_may_be_pale_shading_or_a_cursor(count, game, label):
    black = np.argwhere(np.array([*map(list, label("range-dark.png")["solution"])]) == "#")[:count].tolist()
    picture = tinted(draw(game[0]), lambda *at: TINTS[2 * (list(at) in black)])
    assert kuromasu.check(picture, reader="network").status == "uncertain"
    told = {(row + 1, col + 1): "o" for row, col in black}
    assert kuromasu.check(picture, reader="network", marks=told).status == "mistakes"
