import numpy as np
import pytest

from tests.support.apps import Look, draw
from vision.detect import network
from vision.detect.centres import find_centres, peaks
from vision.detect.view import Pyramid


def best_level(picture):
    return max(find_centres(Pyramid(picture)), key=lambda level: len(level.peaks))


def test_the_finders_networks_are_under_two_megabytes():
    files = network.CENTRES_WEIGHTS, network.EDGES_WEIGHTS, network.SIDES_WEIGHTS
    assert sum(file.stat().st_size for file in files) < 2e6


def test_each_cell_gets_a_centre(framed, truth):
    level = best_level(framed)
    middles = truth.at(np.arange(10)[:, None] + 0.5, np.arange(6) + 0.5).reshape(-1, 1, 2)
    assert np.linalg.norm(level.in_picture(level.peaks) - middles, axis=2).min(axis=1).max() < 0.15 * truth.pitch


def test_the_border_is_marked_and_no_inner_line(framed, truth):
    level = best_level(framed)
    x, y = np.rint(truth.scaled(level.scale).points[1:-1]).astype(int).T
    along = level.maps.border[y, x].mean(axis=1)
    assert along[[0, -1]].min() > 0.3 > 0.1 > along[1:-1].max()


def test_small_cells_on_a_large_desktop_are_searched_at_full_size(clues):
    desktop, grid = np.full((2160, 3840, 3), 230, np.uint8), draw(clues, Look(cell=16, text=0.7))
    desktop[1500:, 3000:][: len(grid), : grid.shape[1]] = grid
    assert len(best_level(desktop).peaks) >= 60


def test_a_blank_page_has_no_centres():
    assert len(best_level(np.full((600, 800), 240, np.uint8)).peaks) == 0


def test_a_peak_is_placed_between_points():
    y, x = np.indices((20, 20))
    blob = np.exp(-((x - 7.4) ** 2 + (y - 11.0) ** 2) / 2).astype(np.float32)
    assert peaks(blob) == pytest.approx(np.array([[7.4, 11]]), abs=0.1)
