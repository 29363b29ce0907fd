"""The cell network: a small convolutional network that classifies one cell at a time. `vision.training` trains it."""

from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import Self

import numpy as np

from vision.arrays import Floats, Pixels
from vision.inference import WEIGHTS_FOLDER, outputs, softmax

WEIGHTS = WEIGHTS_FOLDER / "cells.onnx"
CELL = 32  # A cell has so many pixels each way in a crop.
CROP = 40  # A crop is a quarter wider than its cell, so that a small error in the lattice loses nothing.
# So many grey levels are added to a crop's deviation, or the grain of a blank cell would be stretched into ink.
NOISE_FLOOR = 3.0
BATCH = 16  # Batches have one fixed shape, so that OpenCV plans its buffers once and memory stays flat.
TURN_SHARES = (0.79, 0.07, 0.07, 0.07)  # Training numbers lie at each quarter turn with these probabilities.


class Kind(IntEnum):
    EMPTY = 0  # This includes a flat fill, which can be judged only against the whole grid.
    NUMBER = 1
    QUESTION = 2
    CIRCLE = 3  # This is a printed circle, as large as one around a number.
    RING = 4  # This is a small circle, or one drawn by hand.
    DOT = 5
    SCRIBBLE = 6
    CROSS = 7
    OTHER = 8  # This is a letter or a sign.
    DASH = 9  # A sight line counts as a dash too.
    NOTE = 10  # These are a player's small digits at the cell's edge.


HEADS = {"kind": len(Kind), "tens": 10, "units": 10, "turn": 4, "circled": 2, "written": 2, "struck": 2, "covered": 2}


@dataclass(frozen=True, eq=False)
class Probabilities:
    """Each head's probabilities, with a row for each crop."""

    kind: Floats
    tens: Floats  # A number of one digit has 0 here.
    units: Floats
    turn: Floats  # The number looks as if `np.rot90` had turned it by so many quarters.
    circled: Floats
    written: Floats  # The number is handwritten.
    struck: Floats  # A pen has struck, ticked or ringed the number.
    covered: Floats  # Something lies on the cell, and may hide a clue or part of one.

    @property
    def numbers(self) -> Floats:
        """The probability of each of 0 to 99, if the cell holds a number."""
        return (self.tens[:, :, None] * self.units[:, None, :]).reshape(-1, 100)

    @property
    def plain_number(self) -> Floats:
        """The probability of a number with nothing over it."""
        return self.kind[:, Kind.NUMBER] * self.covered[:, 0]

    @classmethod
    def of(cls, logits: Floats) -> Self:
        return cls(*map(softmax, np.split(logits, np.cumsum(list(HEADS.values()))[:-1], axis=1)))


def normalise(crops: Pixels) -> Floats:
    """Gives each RGB crop a zero mean and a unit deviation, which removes its brightness, colour cast and contrast."""
    side = crops.shape[-2]
    values = np.ascontiguousarray(crops.reshape(-1, side * side, 3).swapaxes(1, 2), np.float32)
    values -= values.mean(axis=2, keepdims=True)
    values /= np.sqrt(np.einsum("ncp,ncp->n", values, values) / values[0].size)[:, None, None] + NOISE_FLOOR
    return values.reshape(-1, 3, side, side)


def classify(crops: Pixels, weights: Path = WEIGHTS) -> Probabilities:
    return Probabilities.of(*run(crops, weights, "scores"))


def logits_and_features(crops: Pixels, weights: Path = WEIGHTS) -> list[Floats]:
    """Returns the logits and the last hidden layer, with a row for each crop."""
    return run(crops, weights, "scores", "features")


def run(crops: Pixels, weights: Path, *names: str) -> list[Floats]:
    crops = crops.reshape(-1, *crops.shape[-3:])
    padded = np.pad(crops, [(0, -len(crops) % BATCH or BATCH * (not len(crops))), (0, 0), (0, 0), (0, 0)])
    batches = [outputs(weights, normalise(padded[at : at + BATCH]), names) for at in range(0, len(padded), BATCH)]
    return [np.concatenate(output)[: len(crops)] for output in zip(*batches, strict=True)]
