import numpy as np
import pytest
from PIL import Image, ImageOps

import kuromasu
from tests.support.apps import Look, draw
from vision.lattice import Lattice
from vision.recognise import network
from vision.recognise.crops import MARGIN, crops_of
from vision.recognise.headers import header_lines, own_cells


@pytest.mark.parametrize("across", ["1 2 3 4 5 6", "A B C D E F", None])
@pytest.mark.parametrize("down", [True, False])
def test_boxed_headers_are_no_part_of_the_puzzle(across, down, label):
    clues = label("range-dark.png")["clues"]
    rows = [f"{number} {row}" if down else row for number, row in enumerate(clues, 1)]
    header = [". " * down + across] if across else []
    assert kuromasu.solve(draw(header + rows), reader="network").clues == clues


@pytest.mark.parametrize("keys", ["1 2 3 4 5 6", "C ? < > = x"])
@pytest.mark.parametrize("above", [True, False])
@pytest.mark.parametrize("look", [Look(margin=0, frame=3, lines="#999"), Look(margin=0, page="#ccd", tiles=0.1)])
def test_a_row_of_buttons_in_line_with_the_cells_is_no_part_of_the_puzzle(keys, above, look, label):
    clues = label("range-dark.png")["clues"]
    grid = draw(clues, look)
    buttons = draw([keys], Look(margin=0, page=look.page, ground="#47a", ink="white", tiles=0.08, text=0.4))
    buttons = np.pad(buttons, [(0, 0), (0, grid.shape[1] - buttons.shape[1]), (0, 0)], "edge")
    screen = ImageOps.expand(Image.fromarray(np.vstack([buttons, grid] if above else [grid, buttons])), 50, look.page)
    result = kuromasu.solve(np.array(screen), reader="network")
    assert result.clues == clues
    assert result.status == "solved"


@pytest.mark.parametrize(("inner", "dropped"), [(". . . .", 1), ("K . K .", 0)])
def test_a_column_of_letters_is_no_header_if_one_recurs_in_the_grid(inner, dropped):
    picture = draw([f"{letter} {inner}" for letter in "AKMRW"], Look(margin=0.5))
    lattice = Lattice.from_corners([[20, 20], [220, 20], [220, 220], [20, 220]], 5, 5)
    crops = crops_of(lattice.straighten(picture, network.CELL, MARGIN))
    assert header_lines(network.Probabilities.of(network.logits_and_features(crops)[0]), crops) == (0, dropped)


@pytest.mark.parametrize(
    ("chance", "kept", "heights", "sure"),
    [(0.2, 5, [5], True), (0.4, 5, [5, 4], False), (0.7, 5, [4, 5], False), (1.0, 4, [4], True)],
)
def test_a_row_that_may_be_buttons_leaves_the_size_in_doubt(chance, kept, heights, sure):
    outside = np.zeros((5, 6))
    outside[-1] = chance
    assert own_cells(outside) == (np.s_[0:kept, 0:6], [np.s_[0:rows, 0:6] for rows in heights], sure)


def test_buttons_between_rows_are_kept_and_leave_the_size_in_doubt():
    outside = np.zeros((5, 6))
    outside[2] = 1
    assert own_cells(outside) == (np.s_[0:5, 0:6], [np.s_[0:5, 0:6]], False)
