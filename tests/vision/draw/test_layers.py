from dataclasses import fields
from itertools import combinations

import numpy as np
import pytest
from PIL import Image

from vision.draw.layers import INKS, choose_ink, shapes
from vision.draw.overlay import Overlay
from vision.io.images.paint import paint
from vision.lattice import Lattice

SQUARE = Lattice.from_corners([[20, 20], [320, 20], [320, 320], [20, 320]], 3, 3)


def drawn(overlay, lattice=SQUARE, paper=(255, 255, 255)):
    image = Image.new("RGB", (340, 340), paper)
    for shape in shapes(overlay, lattice, INKS[0]):
        paint(image, shape)
    return np.asarray(image, int)


def test_a_black_cell_is_filled_to_most_of_its_width_and_nothing_else_changes():
    rows, cols = np.nonzero(drawn(Overlay(black=[(0, 1)])).min(axis=2) < 255)
    assert 120 <= cols.min() <= 130 and 210 <= cols.max() < 220
    assert 20 <= rows.min() <= 30 and 110 <= rows.max() < 120


def test_edges_are_smooth():
    tilted = Lattice.from_corners([[60, 10], [330, 50], [290, 330], [10, 280]], 3, 3)
    assert len(np.unique(drawn(Overlay(black=[(1, 1)]), tilted)[..., 0])) > 20


def test_the_fill_follows_a_bent_page():
    points = SQUARE.points.copy()
    points[1:3, 1:3] += (40, 0)
    pixels = drawn(Overlay(black=[(1, 1)]), Lattice(points))
    assert pixels[170, 140].min() == 255 and pixels[170, 240, 0] < 100


def test_a_grid_that_leaves_the_picture_is_drawn_as_far_as_it_shows():
    pixels = drawn(Overlay(black=[(0, 0), (1, 1)]), Lattice(SQUARE.points - 170))
    assert pixels[0, 0, 0] < 100 and pixels[60:, 60:].min() == 255


@pytest.mark.parametrize("paper", [(255,) * 3, (200, 190, 160), (128,) * 3, (70,) * 3, (0,) * 3, (0, 43, 54), *INKS])
@pytest.mark.parametrize("shadow", [1, 0.35])
def test_the_ink_stands_out_on_any_page_and_in_its_shadow(paper, shadow):
    pixels = np.full((340, 340, 3), paper, np.uint8)
    pixels[:, :120] = np.multiply(paper, shadow)
    assert np.abs(pixels.astype(int) - choose_ink(pixels, SQUARE)).max(axis=2).min() > 60


def test_a_dark_page_gets_a_light_ink():
    light, dark = (choose_ink(np.full((340, 340, 3), grey, np.uint8), SQUARE) for grey in (240, 30))
    assert sum(light) < 384 < sum(dark)


def test_each_meaning_differs_from_the_others_without_its_colour():
    special = {"repairs": {(1, 1): "12"}, "cut_off": ["top"], "order": {(1, 1): 3}, "seen": {(1, 1): "3"}}
    special |= {"fixes": {(1, 1): ["7"]}}
    special |= {"edits": {(1, 1): "7"}, "supposed": {(1, 1): "#"}, "chain": [{(1, 1): "#"}]}
    looks = {
        item.name: drawn(Overlay(**{item.name: special.get(item.name, [(1, 1)])})).min(axis=2) < 230
        for item in fields(Overlay)
    }
    assert all(look.any() for look in looks.values())
    assert [(a, b) for a, b in combinations(looks, 2) if (looks[a] != looks[b]).sum() < 300] == []


@pytest.mark.parametrize(
    "overlay",
    [Overlay(doubts=[(1, 1)]), Overlay(repairs={(1, 1): "12"}), Overlay(blamed=[(1, 1)]), Overlay(seen={(1, 1): "12"})],
)
def test_a_clue_that_is_pointed_at_stays_legible(overlay):
    assert drawn(overlay)[148:195, 145:192].min() == 255
