"""A seeded part of tests/benchmarks/aimed.py."""

from collections import Counter

import pytest
from PIL import Image, ImageDraw, ImageFont

import kuromasu
from tests.support import aim
from tests.support.apps import Look, draw


def test_a_cover_where_it_does_most_harm_gives_no_wrong_answer_and_no_false_blame():
    results = Counter(aim.judge(*aim.aimed(number)[1:]) for number in range(2 * len(aim.HARMS)))
    assert results["WRONG"] == results["BLAMED"] == 0
    assert results["pointed"] + results["solved"] >= 0.8 * results.total()  # to refuse them all is no pass


def test_once_the_hidden_clue_is_typed_in_the_puzzle_is_solved_and_nobody_blamed():
    results = Counter(aim.judge(*aim.aimed(number)[1:], told=True) for number in range(len(aim.HARMS) - 2))
    assert results["WRONG"] == results["BLAMED"] == 0 and results["solved"] >= results.total() / 2


@pytest.mark.parametrize("radius", [11, 13])
def test_a_small_badge_inside_a_clues_circle_may_hide_anything(radius, label):
    picture = Image.fromarray(draw(label("range-dark.png")["clues"], Look(circles=True, text=0.5)))
    pen = ImageDraw.Draw(picture)
    pen.circle((120, 80), radius, (230, 40, 40))
    pen.text((120, 80), "9", "white", ImageFont.load_default(18), "mm")
    assert any(doubt.cell == (0, 1) and doubt.hidden for doubt in kuromasu.solve(picture).verdict.doubts)
