"""The digit network: a second reader for numbers that a pen has written or struck. It sees each one centred."""

from dataclasses import replace

import numpy as np

from vision.arrays import Floats, Pixels
from vision.inference import WEIGHTS_FOLDER, softmax
from vision.lattice import Lattice
from vision.recognise import network
from vision.recognise.context import NUMBER, Heads
from vision.recognise.crops import close_up
from vision.recognise.network import CROP

WEIGHTS = WEIGHTS_FOLDER / "digits.onnx"
HEADS = {"tens": 10, "units": 10}
SPANS = (0.85, 1.0, 1.15)  # Test-time augmentation: each number is seen in close-ups of so many cells.


def with_second_opinion(heads: Heads, pixels: Pixels, lattice: Lattice) -> Heads:
    """The two networks err on different numbers, so their logits are averaged."""
    touched = np.nonzero((heads.by_hand > 0.5) & (heads.content.argmax(axis=2) == NUMBER))
    middles = np.transpose(touched) + heads.middles[touched][:, ::-1]
    if not len(middles):
        return heads
    crops = np.array([close_up(pixels, lattice, row, col, CROP, span) for row, col in middles for span in SPANS])
    scores = network.run(crops, WEIGHTS, "scores")[0].reshape(len(middles), len(SPANS), -1).mean(axis=1)

    def blended(head: Floats, own: Floats) -> Floats:
        head = head.copy()
        head[touched] = softmax((np.log(head[touched] + 1e-9) + own) / 2)
        return head

    return replace(heads, tens=blended(heads.tens, scores[:, :10]), units=blended(heads.units, scores[:, 10:]))
