"""Chooses the rectangle of cells that is the puzzle, and says how each of its sides ends."""

from collections.abc import Iterable
from itertools import combinations, product

import numpy as np

from vision.arrays import Floats
from vision.detect.network import EdgeMaps, border_odds
from vision.detect.view import Pyramid
from vision.evidence import Ending, Side
from vision.lattice import Lattice

Rectangle = tuple[int, int, int, int]  # the top, right, bottom and left lines

LOUDEST = 4.0  # log odds; one cell or edge cannot outvote its whole row
SEEN = 0.6  # the mean probability along a side from which its border counts as seen
CLOSED = 0.8  # and from which it is seen plainly enough to overrule the cells around it
MOST_LINES = 4  # of border each way: those of two grids
ALONG = 0.5  # the weight of the second network's coarser look along a side, beside the third's
NEAR = 0.5  # in cells from the picture's edge: what is left of a row that it cuts holds no whole digit
LOST = 0.25  # in cells: with more than this outside the picture, a cell may have lost part of a digit


def rectangle(maps: EdgeMaps, start: Rectangle) -> Rectangle:
    """The best rows for those columns, then the best columns for those rows, until neither changes."""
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
    """The most border that closes around cells. On squared paper nothing else tells the puzzle from the page."""

    def pairs(edges: Floats) -> Iterable[tuple[int, int]]:
        lengths = edges.sum(axis=1)
        return combinations(sorted(line for line in np.argsort(-lengths)[:MOST_LINES].tolist() if lengths[line] > 2), 2)

    across, down, best, most = maps.across[..., 0], maps.down[..., 0].T, None, 0.0
    for (top, bottom), (left, right) in product(pairs(across), pairs(down)):
        outline = (*across[[top, bottom], left:right], *down[[left, right], top:bottom])
        within = (*across[top + 1 : bottom, left:right], *down[left + 1 : right, top:bottom])
        length, closed = sum(side.sum() for side in outline), all(side.mean() > CLOSED for side in outline)
        if closed and length > most and within and all(line.mean() < SEEN for line in within):
            best, most = (top, right, bottom, left), length
    return best


def _best_rows(maps: EdgeMaps, left: int, right: int) -> tuple[int, int]:
    """Rows of a puzzle's cells, with an end above and below them and no border between them."""
    edges = maps.across[:, left:right]
    rows, ends = _log_odds(maps.inside[:, left:right]).mean(axis=1), _log_odds(edges.sum(axis=2)).mean(axis=1)
    ends[[0, -1]] = 0  # the grid may go on past what was looked at
    gathered, walls = np.concatenate([[0], rows.cumsum()]), (edges[..., 0].mean(axis=1) > SEEN).cumsum()
    scores = gathered - gathered[:, None] + ends + ends[:, None]
    top, bottom = np.indices(scores.shape)
    scores[(bottom <= top) | (walls[bottom - 1] > walls[top])] = -np.inf
    best_top, best_bottom = np.unravel_index(scores.argmax(), scores.shape)
    return int(best_top), int(best_bottom)


def _log_odds(probabilities: Floats) -> Floats:
    return np.asarray(np.log((probabilities + 1e-6) / (1.000001 - probabilities)).clip(-LOUDEST, LOUDEST))


def sides(pyramid: Pyramid, maps: EdgeMaps, lines: Rectangle, lattice: Lattice) -> tuple[Side, ...]:
    """Top, right, bottom and left, of the lattice that lies on those lines of the maps."""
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
        border = float(1 / (1 + np.exp(-ALONG * along - borders[side])))
        needed = CLOSED if near[side] and not near[side - 2] else SEEN  # near on one side alone is a sign of a cut
        if room > -LOST and stops > SEEN and border > needed:
            return Side(Ending.BORDER, stops, border)
        beyond = pyramid.inside(turned[side].at(-1, np.arange(turned[side].cols) + 0.5))
        return Side(Ending.PAST_EDGE if room < -LOST or np.median(beyond) < 0 else Ending.HIDDEN, stops, border)

    return tuple(judge(side) for side in range(4))
