"""The digit network: a second, larger reader for the numbers that are hard to read.

It sees each number centred and magnified to a standard size, so it is more accurate than the cell network, and slower.
It therefore reads only the numbers that a pen has written or touched, and those of which the other networks are unsure.
"""

from dataclasses import replace

import numpy as np

from vision.arrays import Floats, Pixels
from vision.inference import WEIGHTS_FOLDER, softmax
from vision.lattice import Lattice, halved
from vision.recognise import network
from vision.recognise.context import NUMBER, Heads
from vision.recognise.crops import close_up

WEIGHTS = WEIGHTS_FOLDER / "digits.onnx"
HEADS = {"hundreds": 10, "tens": 10, "units": 10}
SIDE = 32  # This is the side of the network's input, in pixels.
SPAN = 1.55  # The input shows a square that is this many times the number's size.
ZOOMS = (0.9, 1.1)  # Test-time augmentation: the logits of these two views are averaged.
SURE = 0.998  # Print that the other networks read with this probability is not read again.
MAY_BE_NUMBER = 0.2
# This is its weight in the mean of the log-probabilities, beside the context network's. It gave the lowest loss on
# held-out handwriting.
OWN_SHARE = 0.8


def with_second_opinion(heads: Heads, pixels: Pixels, lattice: Lattice) -> Heads:
    """Returns the heads with their digits amended. The networks err on different numbers, so both have a say."""
    confidence = np.prod([getattr(heads, name).max(axis=2) for name in HEADS], axis=0)
    hard = np.nonzero(((heads.by_hand > 0.5) | (confidence < SURE)) & (heads.content[..., NUMBER] > MAY_BE_NUMBER))
    middles = np.transpose(hard) + heads.middles[hard][:, ::-1]
    if not len(middles):
        return heads
    crops = [
        magnified(pixels, lattice, row, col, SIDE, SPAN * size * zoom)
        for (row, col), size in zip(middles, heads.sizes[hard], strict=True)
        for zoom in ZOOMS
    ]
    logits = network.run(np.array(crops), WEIGHTS, "scores")[0].reshape(len(middles), len(ZOOMS), len(HEADS), -1)

    def amended(name: str, own: Floats) -> Floats:
        head: Floats = getattr(heads, name).copy()
        head[hard] = softmax((1 - OWN_SHARE) * np.log(head[hard] + 1e-9) + OWN_SHARE * own)
        return head

    by_head = logits.mean(axis=1).swapaxes(0, 1)
    return replace(heads, **{name: amended(name, own) for name, own in zip(HEADS, by_head, strict=True)})


def magnified(pixels: Pixels, lattice: Lattice, row: float, col: float, side: int, span: float) -> Pixels:
    """A close-up that is sampled at twice its size and then halved, so that thin strokes are not lost to aliasing."""
    return halved(close_up(pixels, lattice, row, col, 2 * side, span))
