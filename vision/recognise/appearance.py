"""Each cell's tones and colours, set against its grid's. The cell network cannot tell them: it stretches every crop."""

from collections.abc import Iterator

import cv2
import numpy as np

from vision.arrays import Floats, Pixels
from vision.recognise.network import CROP

BLACK_LEVEL = 24  # added to the light, so that the noise of black is not blown up
HALF = CROP // 2
INNER, BAND = slice(4, -4), [1, 2, 3]  # of a halved crop: clear of the lines; and across one of them
RANKS = (0, 3, 14, 43, 72, 100, 129, 140, 143)  # of the inner pixels, from the darkest
OPPONENTS = np.array([[0.3, 0.59, 0.11], [1, -1, 0], [0.5, 0.5, -1]], np.float32)  # light, red-green, yellow-blue
TOLERANCES = (0.025, 0.08)  # in logarithms: of two grounds that are alike, on a screen and in a photo
SAMPLE = 200  # cells that each is compared with, so that the cost grows only with the cells
_LOGS = np.log((np.arange(256, dtype=np.float32) + BLACK_LEVEL) / (255 + BLACK_LEVEL))


def appearance(crops: Pixels, numbered: Floats) -> Floats:
    """Rows × cols × values. `numbered` is the probability that each cell holds a number.

    In logarithms, a difference does not change with the light.
    """
    rows, cols = crops.shape[:2]
    small = cv2.resize(crops.reshape(-1, CROP, 3), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    colours = cv2.transform(cv2.LUT(small, _LOGS), OPPONENTS).reshape(-1, HALF, HALF, 3)
    light, inner = colours[..., 0], colours[:, INNER, INNER].reshape(rows * cols, -1, 3)
    ranked = np.take_along_axis(inner, inner[..., :1].argsort(axis=1)[:, RANKS], axis=1)
    ground = ranked[:, len(RANKS) // 2]
    blocks = light[:, 2:-2, 2:-2].reshape(-1, 4, 4, 4, 4).mean(axis=(2, 4)).reshape(-1, 16)
    middles = [light[:, at:-at, at:-at].mean(axis=(1, 2)) for at in (9, 8, 7, 6)]
    lines = np.stack([np.rot90(light, side, (1, 2))[:, BAND, INNER].mean(axis=2) for side in range(4)], axis=1)
    corners = colours[:, [4, -5]][:, :, [4, -5]].reshape(-1, 4, 3)
    rim = np.median(corners, axis=1)
    tones = np.column_stack([ranked[..., 0], blocks, *middles, lines.min(axis=2), lines.max(axis=2), corners[..., 0]])
    within = np.column_stack([tones - ground[:, :1], (ranked[:, [1, -2], 1:] - ground[:, None, 1:]).reshape(-1, 4)])
    levels = np.column_stack([ground, rim, ranked[:, [1, -2], 0]])
    padded = np.pad(rim.reshape(rows, cols, 3), [(1, 1), (1, 1), (0, 0)], "symmetric")
    around = np.stack([padded[r : r + rows, c : c + cols] for r in range(3) for c in range(3)]).reshape(9, -1, 3)
    steps = (around[[1, 3, 5, 7], :, 0] - rim[:, 0]).T
    usual = np.median(levels, axis=0)
    differences = np.column_stack([within, levels - usual, rim - np.median(around, axis=0), steps])
    # Compressed, so that a pale tint shows beside a black cell.
    values = np.column_stack([np.arcsinh(differences / 0.03) / 2, 2 * levels, np.tile(2 * usual[:3], (len(levels), 1))])
    company = _company(rim.reshape(rows, cols, 3), numbered.reshape(rows, cols) + 1e-3)
    return np.dstack([values.reshape(rows, cols, -1), *company]).astype(np.float32)


def _company(grounds: Floats, numbered: Floats) -> Iterator[Floats]:
    """Which other cells have each one's ground. A board's tints lie in lines and under clues, unlike a player's."""
    every = slice(None, None, -(-numbered.size // SAMPLE))
    others, clues = grounds.reshape(-1, 3)[every], numbered.ravel()[every]
    yield np.arcsinh((grounds - np.average(others, 0, clues)) / 0.03) / 2
    padded = np.pad(grounds, [(1, 1), (1, 1), (0, 0)], "reflect")
    beside = np.stack([padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:]], axis=2)
    in_column = grounds.swapaxes(0, 1)[None]
    apart = [np.square(grounds[:, :, None] - to).sum(axis=-1) for to in (others, beside, grounds[:, None], in_column)]
    for tolerance in TOLERANCES:
        alike, *near = (np.exp(-squares / tolerance**2) for squares in apart)
        shares = np.dstack([alike.mean(axis=2), alike @ clues / clues.sum(), *(one.mean(axis=2) for one in near)])
        of_its_kind = alike @ shares.reshape(numbered.size, -1)[every, 2:] / (alike.sum(axis=2, keepdims=True) + 1e-3)
        yield np.dstack([shares, of_its_kind, np.broadcast_to(shares[..., 0].mean(), numbered.shape)])


def hues_of(colours: Floats) -> Floats:
    """Red over green, and yellow over blue, in logarithms."""
    return np.asarray(np.log(colours + BLACK_LEVEL) @ OPPONENTS[1:].T)
