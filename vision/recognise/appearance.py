"""Measures each cell's tones and colours against the rest of its grid.

The cell network cannot do this, because it normalises the contrast of every crop.
"""

from collections.abc import Iterator

import cv2
import numpy as np

from vision.arrays import Floats, Pixels
from vision.recognise.network import CROP

BLACK_LEVEL = 24  # This is added before taking logarithms, so that the noise in black areas is not amplified.
HALF = CROP // 2
# In a halved crop, these are the pixels that are clear of the lines, and those across one line.
INNER, BAND = slice(4, -4), [1, 2, 3]
MIDDLE = slice(HALF - 5, HALF + 6, 2)  # These pixels of a crop lie inside even a small disc.
SURROUND = 10  # The background of a number is sampled so many pixels from the middle of its crop.
DISC = 11.5  # This is the radius, in pixels, of the part of a crop that no line, outline or printed circle reaches.
RANKS = (0, 3, 14, 43, 72, 100, 129, 140, 143)  # These ranks of the inner pixels are sampled, counted from the darkest.
# The opponent colour space has lightness, red against green, and yellow against blue.
OPPONENTS = np.array([[0.3, 0.59, 0.11], [1, -1, 0], [0.5, 0.5, -1]], np.float32)
TOLERANCES = (0.025, 0.08)  # Two backgrounds are alike within these log distances, on a screen and in a photo.
SAMPLE = 200  # Each cell is compared with so many others at most, so that the cost stays linear.
_LOGS = np.log((np.arange(256, dtype=np.float32) + BLACK_LEVEL) / (255 + BLACK_LEVEL))


def appearance(crops: Pixels, numbered: Floats) -> Floats:
    """Returns features as rows × cols × values. `numbered` is the probability that each cell holds a number.

    They are differences of logarithms, which do not change with the brightness of the light.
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
    # The differences are compressed, so that a pale tint still shows beside a black cell.
    values = np.column_stack([np.arcsinh(differences / 0.03) / 2, 2 * levels, np.tile(2 * usual[:3], (len(levels), 1))])
    similarity = _similarity_features(rim.reshape(rows, cols, 3), numbered.reshape(rows, cols) + 1e-3)
    return np.dstack([values.reshape(rows, cols, -1), *similarity]).astype(np.float32)


def _similarity_features(grounds: Floats, numbered: Floats) -> Iterator[Floats]:
    """Describes which other cells share each cell's background.

    A page's own tints lie in regular lines and under clues, and a player's do not.
    """
    every = slice(None, None, -(-numbered.size // SAMPLE))
    others, clues = grounds.reshape(-1, 3)[every], numbered.ravel()[every]
    yield np.arcsinh((grounds - np.average(others, 0, clues)) / 0.03) / 2
    padded = np.pad(grounds, [(1, 1), (1, 1), (0, 0)], "reflect")
    beside = np.stack([padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:]], axis=2)
    in_column = grounds.swapaxes(0, 1)[None]
    relative = [
        np.square(grounds[:, :, None] - to).sum(axis=-1) for to in (others, beside, grounds[:, None], in_column)
    ]
    for tolerance in TOLERANCES:
        alike, *near = (np.exp(-squares / tolerance**2) for squares in relative)
        shares = np.dstack([alike.mean(axis=2), alike @ clues / clues.sum(), *(one.mean(axis=2) for one in near)])
        group_means = alike @ shares.reshape(numbered.size, -1)[every, 2:] / (alike.sum(axis=2, keepdims=True) + 1e-3)
        yield np.dstack([shares, group_means, np.broadcast_to(shares[..., 0].mean(), numbered.shape)])


def _log_colours(colours: Floats) -> Floats:
    """Returns the log lightness of RGB colours, and the log ratios of red to green and of yellow to blue."""
    return np.asarray(np.log((colours + np.float32(BLACK_LEVEL)) / (255 + BLACK_LEVEL)) @ OPPONENTS.T)


def surrounds_of(crops: Pixels) -> Floats:
    """Returns each cell's background colour, in logarithms, from a circle that passes around its number.

    A wide number crosses that circle, so the sample is one of those that are furthest from its ink in lightness.
    """
    angles = np.linspace(0, 2 * np.pi, 25, endpoint=False)
    y, x = np.rint(HALF - 0.5 + SURROUND * np.array([np.sin(angles), np.cos(angles)])).astype(int)
    colours, green = _log_colours(crops[:, :, y, x]), crops[:, :, y.min() : y.max(), x.min() : x.max(), 1].astype(int)
    has_dark_ink = green.min(axis=(2, 3)) + green.max(axis=(2, 3)) <= 2 * np.median(green, axis=(2, 3))
    order = colours[..., 0].argsort(axis=2)
    chosen = np.where(has_dark_ink, order[..., -len(angles) // 5], order[..., len(angles) // 5 - 1])
    return np.take_along_axis(colours, chosen[..., None, None], axis=2)[:, :, 0]


def middles_of(crops: Pixels) -> tuple[Floats, Floats]:
    """Returns the median colour at each cell's middle, and the range of the lightness there, in logarithms."""
    colours = np.sort(_log_colours(crops[:, :, MIDDLE, MIDDLE]).reshape(*crops.shape[:2], -1, 3), axis=2)
    return colours[:, :, colours.shape[2] // 2], colours[:, :, -2, 0] - colours[:, :, 1, 0]


def third_colours(crops: Pixels) -> Floats:
    """Returns how far each cell's colours are from being blends of just two, in grey levels.

    Ink, its background and their blends lie on one straight line in RGB. So this is the deviation along the second
    principal component.
    """
    y, x = np.indices((CROP, CROP)) - (CROP - 1) / 2
    colours = crops[:, :, np.hypot(x, y) < DISC].astype(np.float32)
    colours -= colours.mean(axis=2, keepdims=True)
    covariances = colours.swapaxes(2, 3) @ colours / colours.shape[2]
    return np.asarray(np.sqrt(np.linalg.eigvalsh(covariances)[..., 1].clip(0)))
