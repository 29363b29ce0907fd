"""The screens that a browser draws for training are labelled truly."""

from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from random import Random

import numpy as np
import pytest

from vision.evidence import Style
from vision.recognise.network import Kind
from vision.training.pages.apps.browser import draw_apps
from vision.training.pages.design import Materials


@pytest.fixture(scope="module")
def screens():
    """Returns thirty screens, and the first five drawn again. Playwright allows a process only one connection."""
    groups = [[Random(seed) for seed in range(start, start + 5)] for start in (*range(0, 30, 5), 0)]
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        *first, again = pool.map(draw_apps, groups, [Materials()] * len(groups))
    return [draft for group in first for draft in group], again


def test_a_seed_gives_the_same_screen(screens):
    first, again = screens
    assert all(np.array_equal(one.pixels, other.pixels) for one, other in zip(first, again, strict=False))


def test_each_number_lies_where_its_label_says(screens):
    contrasts = []
    for draft in screens[0]:
        for truth in draft.cells.values():
            if truth.kind is Kind.NUMBER and truth.covered is False and truth.ink.min() < 20:
                left, top = np.rint(truth.at - (np.array(truth.ink.shape[::-1]) - 1) / 2).astype(int)
                shown = draft.pixels[top:, left:][: len(truth.ink), : truth.ink.shape[1]].mean(axis=2)
                contrasts.append(abs(np.corrcoef(shown.ravel(), truth.ink.ravel())[0, 1]))
    assert len(contrasts) > 200 and np.quantile(contrasts, 0.05) > 0.8


def test_the_screens_have_stones_fills_covers_keys_and_oblong_cells(screens):
    truths = [truth for draft in screens[0] for truth in draft.cells.values()]
    marks = {(truth.style, truth.mark) for truth in truths}
    assert {(Style.DISC, "#"), (Style.DISC, "o"), (Style.TINT, "o"), (Style.PATTERN, ".")} <= marks
    assert any(truth.covered for truth in truths)
    assert any(draft.keypads for draft in screens[0]) and any(draft.design.oblong > 1.5 for draft in screens[0])
