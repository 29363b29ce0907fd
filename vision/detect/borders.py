"""Chooses the rectangle of cells that is the puzzle, and decides how each of its sides ends."""

from collections.abc import Iterable
from itertools import combinations, product

import numpy as np

from vision.arrays import Floats
from vision.detect.network import EdgeMaps, border_odds
from vision.detect.view import Pyramid
from vision.evidence import Ending, Side
from vision.lattice import Lattice

Rectangle = tuple[int, int, int, int]  # These are the indices of the top, right, bottom and left lines.

MAX_LOG_ODDS = 4.0  # Log odds are clipped to this, so that one cell or edge cannot outvote its whole row.
BORDER_SEEN = 0.6  # A side's border counts as seen when its mean probability is above this.
CLOSED = 0.8  # Above this, a border is clear enough to be relied on. A missed cut can give a wrong answer.
CLOSED_AT_EDGE = 0.99  # It needs this next to the picture's edge, if the opposite side has room to spare.
MAX_BORDER_LINES = 4  # So many candidate border lines are tried each way, which is enough for two grids.
# This weighs the edge network's coarse view of a side, against 1 for the side network. On held-out pages, it gave the
# fewest needless doubts for the same number of missed cuts.
EDGE_MAP_WEIGHT = 0.8
NEAR = 0.5  # A side is near the picture's edge within so many cells, where a row that is cut could show no whole digit.
LOST = 0.25  # A cell with more than this share outside the picture may have lost part of a digit.


def rectangle(maps: EdgeMaps, start: Rectangle) -> Rectangle:
    """Alternately finds the best rows for the columns and the best columns for the rows, until neither changes."""
    if enclosed := _enclosed(maps):
        return enclosed
    top, right, bottom, left = start
    turned = maps.transposed()
    for _ in range(4):
        before = top, right, bottom, left
        top, bottom = _best_rows(maps, left, right)
        left, right = _best_rows(turned, top, bottom)
        if (top, right, bottom, left) == before:
            break
    return top, right, bottom, left


def _enclosed(maps: EdgeMaps) -> Rectangle | None:
    """Returns the longest closed border around cells. On squared paper, nothing else tells the puzzle from the page."""

    def pairs(edges: Floats) -> Iterable[tuple[int, int]]:
        lengths = edges.sum(axis=1)
        return combinations(
            sorted(line for line in np.argsort(-lengths)[:MAX_BORDER_LINES].tolist() if lengths[line] > 2), 2
        )

    across, down, best, most = maps.across[..., 0], maps.down[..., 0].T, None, 0.0
    for (top, bottom), (left, right) in product(pairs(across), pairs(down)):
        outline = (*across[[top, bottom], left:right], *down[[left, right], top:bottom])
        within = (*across[top + 1 : bottom, left:right], *down[left + 1 : right, top:bottom])
        length, closed = sum(side.sum() for side in outline), all(side.mean() > CLOSED for side in outline)
        if closed and length > most and within and all(line.mean() < BORDER_SEEN for line in within):
            best, most = (top, right, bottom, left), length
    return best


def _best_rows(maps: EdgeMaps, left: int, right: int) -> tuple[int, int]:
    """Returns the best run of rows: its cells are a puzzle's, it ends above and below, and no border crosses it."""
    edges = maps.across[:, left:right]
    rows, ends = _log_odds(maps.inside[:, left:right]).mean(axis=1), _log_odds(edges.sum(axis=2)).mean(axis=1)
    ends[[0, -1]] = 0  # The grid may continue past the area that was examined.
    gathered, walls = np.concatenate([[0], rows.cumsum()]), (edges[..., 0].mean(axis=1) > BORDER_SEEN).cumsum()
    scores = gathered - gathered[:, None] + ends + ends[:, None]
    top, bottom = np.indices(scores.shape)
    scores[(bottom <= top) | (walls[bottom - 1] > walls[top])] = -np.inf
    best_top, best_bottom = np.unravel_index(scores.argmax(), scores.shape)
    return int(best_top), int(best_bottom)


def _log_odds(probabilities: Floats) -> Floats:
    return np.asarray(np.log((probabilities + 1e-6) / (1.000001 - probabilities)).clip(-MAX_LOG_ODDS, MAX_LOG_ODDS))


def sides(pyramid: Pyramid, maps: EdgeMaps, lines: Rectangle, lattice: Lattice) -> tuple[Side, ...]:
    """Judges the top, right, bottom and left sides of a lattice, which lies on those lines of the maps."""
    top, right, bottom, left = lines
    edges = (
        maps.across[top, left:right],
        maps.down[top:bottom, right],
        maps.across[bottom, left:right],
        maps.down[top:bottom, left],
    )
    turned = [lattice.turned(side) for side in range(4)]
    strips = [pyramid.strip(one) for one in turned]
    borders = np.ravel([border_odds(strips[side], strips[side + 2]) for side in (0, 1)], order="F")
    rooms = [pyramid.inside(one.at(0, np.arange(one.cols) + 0.5)) / lattice.pitch for one in turned]
    near = [np.median(room) < NEAR for room in rooms]

    def judge(side: int) -> Side:
        stops, room = float(edges[side].sum(axis=1).mean()), rooms[side].min()
        along = _log_odds(edges[side][:, 0] / (edges[side].sum(axis=1) + 1e-6)).mean()
        border = float(1 / (1 + np.exp(-EDGE_MAP_WEIGHT * along - borders[side])))
        # A grid that is near the picture's edge on one side only has probably been cut there.
        needed = CLOSED_AT_EDGE if near[side] and not near[side - 2] else CLOSED
        if room > -LOST and stops > BORDER_SEEN and border > needed:
            return Side(Ending.BORDER, stops, border)
        beyond = pyramid.inside(turned[side].at(-1, np.arange(turned[side].cols) + 0.5))
        return Side(Ending.PAST_EDGE if room < -LOST or np.median(beyond) < 0 else Ending.HIDDEN, stops, border)

    return tuple(judge(side) for side in range(4))
