"""The inputs and outputs of the finder's three small networks. `vision.training` trains them.

The centre network marks the centres of cells in the picture. The edge network sees the picture rectified along a
lattice, and says where the crossings really lie, which cells belong to a puzzle, and where they stop. The side network
looks closely at two opposite sides, and says whether each is the puzzle's border or runs on under something.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Floats, Mask, Pixels
from vision.inference import WEIGHTS_FOLDER, forward, softmax

CENTRES_WEIGHTS, EDGES_WEIGHTS, SIDES_WEIGHTS = (
    WEIGHTS_FOLDER / f"{name}.onnx" for name in ("centres", "edges", "sides")
)

# The centre network marks cells of these sizes, in pixels. The range is over an octave, so some level of the pyramid
# always fits.
PITCHES = (9.5, 24.0)
STRIDE = 2  # Its maps have one point for so many pixels.
MAX_ASPECT = 5.5  # This is the largest aspect ratio of a cell that the networks are trained on.
VIEW_CELL = 24  # The edge network sees a cell at so many pixels.
STRIP_CELL = 32  # The side network sees a cell at so many pixels.
STRIP_MARGIN = 24  # A strip has so many pixels on either side of its line, and past each of its ends.
STRIP_TRIM = 20  # So many of the pixels past each end are hidden from the network.

# This is the picture along one line, with the grid below it, and a mask of the pixels that are missing.
Strip = tuple[Pixels, Mask]

_DIFFERENCES = np.arange(256, dtype=np.float32) - 128
# The inputs are local contrasts at two scales. They are compressed, so that a very faint line still shows beside a
# black cell.
_CONTRASTS = ((5, np.arcsinh(_DIFFERENCES / 1.5) / 2.5), (31, np.arcsinh(_DIFFERENCES / 10) / 1.5))


@dataclass(frozen=True, eq=False)
class CentreMaps:
    """The centre network's probabilities, at 1 / STRIDE of its input's size."""

    centres: Floats
    border: Floats  # A puzzle's outer border lies here.
    finer: Floats  # A grid lies here whose cells are too small for this level.


@dataclass(frozen=True, eq=False)
class EdgeMaps:
    """The edge network's output for a lattice of rows × cols cells. An edge is one side of one cell."""

    offsets: Floats  # (rows + 1) × (cols + 1) × 2. Each crossing should move by this (x, y), in cells.
    inside: Floats  # rows × cols. This is the probability that a cell belongs to a puzzle and is in view.
    # (rows + 1) × cols × 2. These are the probabilities that a horizontal edge is the border, and that the view is cut
    # there.
    across: Floats
    down: Floats  # rows × (cols + 1) × 2. These are the same probabilities for the vertical edges.

    def transposed(self) -> "EdgeMaps":
        offsets, across, down = (array.swapaxes(0, 1) for array in (self.offsets[..., ::-1], self.down, self.across))
        return EdgeMaps(offsets, self.inside.T, across, down)


def marked_size(short: float, long: float) -> float:
    """Returns the size of a cell with those sides, as PITCHES counts it.

    It lies nearer the short side, which must stay wide enough for neighbouring centres to be told apart.
    """
    return float(short**0.7 * long**0.3)


def contrasts(grey: Pixels) -> Floats:
    return np.array(
        [cv2.LUT(cv2.addWeighted(grey, 1, cv2.blur(grey, (side, side)), -1, 128), table) for side, table in _CONTRASTS]
    )


def view_channels(view: Pixels, absent: Mask) -> Floats:
    return np.concatenate([contrasts(view) * ~absent, absent[None]], dtype=np.float32)


def strip_channels(one: Strip, opposite: Strip) -> Floats:
    """Trims what lies well past the corners, because a paragraph that begins level with a side looks like a cut."""
    return np.array([view_channels(*strip)[..., STRIP_TRIM:-STRIP_TRIM] for strip in (one, opposite)])


def centre_maps(grey: Pixels) -> CentreMaps:
    height, width = grey.shape
    padded = cv2.copyMakeBorder(grey, 0, -height % 8, 0, -width % 8, cv2.BORDER_REPLICATE)
    logits = pixel_shuffle(forward(CENTRES_WEIGHTS, contrasts(padded)[None])[0])
    return CentreMaps(*_sigmoid(logits[:, : -(-height // STRIDE), : -(-width // STRIDE)]))


def edge_maps(view: Pixels, absent: Mask, turns: int = 1) -> EdgeMaps:
    """`view` is a lattice rectified at VIEW_CELL with half a cell around it. `absent` marks its missing pixels.

    Test-time augmentation: the logits are averaged over so many quarter turns of the view.
    """
    channels = view_channels(view, absent)
    logits = np.mean([_edge_logits(channels, quarters) for quarters in range(turns)], axis=0)
    across, down = (
        softmax(np.pad(edges, [(0, 0), (0, 0), (0, 1)]))[..., :2] for edges in (logits[::2, 1::2], logits[1::2, ::2])
    )
    return EdgeMaps(logits[::2, ::2], _sigmoid(logits[1::2, 1::2, 0]), across, down)


def _edge_logits(channels: Floats, quarters: int) -> Floats:
    """Runs the edge network on the view turned by so many quarters, and turns its output back."""
    turned = np.ascontiguousarray(np.rot90(channels, quarters, (1, 2)))
    logits = np.moveaxis(pixel_shuffle(forward(EDGES_WEIGHTS, turned[None])[0]), 0, -1)[:-1, :-1]
    logits = np.rot90(logits, -quarters)
    logits[::2, ::2] = logits[::2, ::2] @ np.linalg.matrix_power([[0, 1], [-1, 0]], quarters)  # These are vectors.
    return logits


def border_odds(one: Strip, opposite: Strip) -> Floats:
    """Returns the log odds that each of the two sides is the border."""
    return np.asarray(forward(SIDES_WEIGHTS, strip_channels(one, opposite))[0])


def pixel_shuffle(logits: Floats) -> Floats:
    """Rearranges every four channels into a map of twice the size, which is cheaper than an upsampling layer."""
    _, height, width = logits.shape
    return logits.reshape(-1, 2, 2, height, width).transpose(0, 3, 1, 4, 2).reshape(-1, 2 * height, 2 * width)


def _sigmoid(logits: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-logits.clip(-30, 30))))
