"""The finder's three small networks, with what goes into each and what comes out. `vision.training` makes them.

The first looks at the picture and marks cell centres. The second looks along a lattice that was joined from those, and
says where its crossings truly lie, which of its cells are a puzzle's, and where they stop. The third looks closely at
two opposite sides, and says of each whether the puzzle's border is seen there, or its lines run on under something.
"""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Floats, Mask, Pixels
from vision.inference import forward, softmax

CENTRES_WEIGHTS, EDGES_WEIGHTS, SIDES_WEIGHTS = (
    Path(__file__).with_name(f"{name}.onnx") for name in ("centres", "edges", "sides")
)

PITCHES = (9.5, 24.0)  # the sizes of cell that the first marks, in pixels: more than an octave, so none is missed
STRIDE = 2  # of its maps
VIEW_CELL = 24  # pixels to a cell for the second
STRIP_CELL = 32  # and for the third
STRIP_MARGIN = 24  # pixels to either side of a strip's line, and past each of its ends
BESIDE = 20  # of the latter, which the network is not shown

Strip = tuple[Pixels, Mask]  # along one line, with the grid below it; and which of its pixels the picture lacks

_STEPS = np.arange(256, dtype=np.float32) - 128
# Against a window's mean, and compressed, so that a line one shade off its ground shows beside a black cell.
_CONTRASTS = ((5, np.arcsinh(_STEPS / 1.5) / 2.5), (31, np.arcsinh(_STEPS / 10) / 1.5))


@dataclass(frozen=True, eq=False)
class CentreMaps:
    """Probabilities, at 1 / STRIDE of the input's size."""

    centres: Floats
    border: Floats  # a puzzle's outer border
    finer: Floats  # a grid whose cells are too small at this size


@dataclass(frozen=True, eq=False)
class EdgeMaps:
    """For a lattice of rows × cols cells. An edge is one side of one cell."""

    offsets: Floats  # (rows + 1) × (cols + 1) × 2: from each crossing to where it should be, as (x, y) in cells
    inside: Floats  # rows × cols: the probability of a cell of a puzzle, in view
    across: Floats  # (rows + 1) × cols × 2: that a level edge is the puzzle's border, and that its view is cut there
    down: Floats  # rows × (cols + 1) × 2: the same for the upright edges

    def transposed(self) -> "EdgeMaps":
        offsets, across, down = (array.swapaxes(0, 1) for array in (self.offsets[..., ::-1], self.down, self.across))
        return EdgeMaps(offsets, self.inside.T, across, down)


def contrasts(grey: Pixels) -> Floats:
    return np.array(
        [cv2.LUT(cv2.addWeighted(grey, 1, cv2.blur(grey, (side, side)), -1, 128), table) for side, table in _CONTRASTS]
    )


def view_channels(view: Pixels, absent: Mask) -> Floats:
    return np.concatenate([contrasts(view) * ~absent, absent[None]], dtype=np.float32)


def strip_channels(one: Strip, opposite: Strip) -> Floats:
    """Without what lies well past the corners: a paragraph that begins level with a side looks as if it were cut."""
    return np.concatenate([view_channels(*strip)[..., BESIDE:-BESIDE] for strip in (one, opposite)])


def centre_maps(grey: Pixels) -> CentreMaps:
    height, width = grey.shape
    padded = cv2.copyMakeBorder(grey, 0, -height % 8, 0, -width % 8, cv2.BORDER_REPLICATE)
    scores = unshuffled(forward(CENTRES_WEIGHTS, contrasts(padded)[None])[0])
    return CentreMaps(*_sigmoid(scores[:, : -(-height // STRIDE), : -(-width // STRIDE)]))


def edge_maps(view: Pixels, absent: Mask) -> EdgeMaps:
    """`view` is a lattice straightened at VIEW_CELL with half a cell around it; `absent` is what the picture lacks."""
    scores = np.moveaxis(unshuffled(forward(EDGES_WEIGHTS, view_channels(view, absent)[None])[0]), 0, -1)[:-1, :-1]
    across, down = (
        softmax(np.pad(edges, [(0, 0), (0, 0), (0, 1)]))[..., :2] for edges in (scores[::2, 1::2], scores[1::2, ::2])
    )
    return EdgeMaps(scores[::2, ::2], _sigmoid(scores[1::2, 1::2, 0]), across, down)


def border_odds(one: Strip, opposite: Strip) -> Floats:
    """Log odds for each. The network is asked both ways round, so that it favours neither."""
    channels = strip_channels(one, opposite)
    forth, back = (
        forward(SIDES_WEIGHTS, pair[None])[0] for pair in (channels, np.roll(channels, len(channels) // 2, 0))
    )
    return np.asarray((forth + back[::-1]) / 2)


def unshuffled(scores: Floats) -> Floats:
    """Each network gives four neighbouring points of a map as channels, which is cheaper than a layer that enlarges."""
    _, height, width = scores.shape
    return scores.reshape(-1, 2, 2, height, width).transpose(0, 3, 1, 4, 2).reshape(-1, 2 * height, 2 * width)


def _sigmoid(scores: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-scores.clip(-30, 30))))
