"""The small network that looks at one cell at a time, run by OpenCV. `vision.training` makes it."""

from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import Self

import numpy as np

from vision.arrays import Floats, Pixels
from vision.inference import outputs, softmax

WEIGHTS = Path(__file__).with_name("cells.onnx")
CELL = 32  # pixels to a cell's side in a crop
CROP = 40  # a quarter wider than the cell, so that a slip of the lattice loses nothing
NOISE_FLOOR = 3.0  # grey levels; keeps the grain of a blank cell from being stretched into ink
BATCH = 16  # one fixed shape, so that OpenCV plans its buffers once and memory stays flat
TURN_SHARES = (0.79, 0.07, 0.07, 0.07)  # how often a training number lies at each quarter turn


class Kind(IntEnum):
    EMPTY = 0  # also a flat fill, which only the whole grid can judge
    NUMBER = 1
    QUESTION = 2
    CIRCLE = 3  # printed, and as large as the circle around a number
    RING = 4  # small, or drawn by hand
    DOT = 5
    SCRIBBLE = 6
    CROSS = 7
    OTHER = 8  # a letter, a sign, three digits
    DASH = 9  # or a line of sight
    NOTE = 10  # a player's small digits, at the cell's edge


HEADS = {"kind": len(Kind), "tens": 10, "units": 10, "turn": 4, "circled": 2, "written": 2, "struck": 2, "covered": 2}


@dataclass(frozen=True, eq=False)
class Probabilities:
    """Each head's probabilities, a row for each crop."""

    kind: Floats
    tens: Floats  # 0 for one digit
    units: Floats
    turn: Floats  # by how many quarters `np.rot90` has turned the number
    circled: Floats
    written: Floats  # by hand
    struck: Floats  # or ticked
    covered: Floats  # something foreign lies on the cell, and may hide a clue or part of one

    @property
    def numbers(self) -> Floats:
        """The probability of each of 0 to 99, if the cell holds a number."""
        return (self.tens[:, :, None] * self.units[:, None, :]).reshape(-1, 100)

    @property
    def plain_number(self) -> Floats:
        """The probability of a number with nothing over it."""
        return self.kind[:, Kind.NUMBER] * self.covered[:, 0]

    @classmethod
    def of(cls, scores: Floats) -> Self:
        return cls(*map(softmax, np.split(scores, np.cumsum(list(HEADS.values()))[:-1], axis=1)))


def normalise(crops: Pixels) -> Floats:
    """RGB crops of any brightness, cast and contrast come out alike."""
    values = np.ascontiguousarray(crops.reshape(-1, CROP * CROP, 3).swapaxes(1, 2), np.float32)
    values -= values.mean(axis=2, keepdims=True)
    values /= np.sqrt(np.einsum("ncp,ncp->n", values, values) / values[0].size)[:, None, None] + NOISE_FLOOR
    return values.reshape(-1, 3, CROP, CROP)


def classify(crops: Pixels, weights: Path = WEIGHTS) -> Probabilities:
    return Probabilities.of(*run(crops, weights, "scores"))


def scores_and_features(crops: Pixels) -> list[Floats]:
    """The shipped network's, a row for each crop. The features are its last hidden layer."""
    return run(crops, WEIGHTS, "scores", "features")


def run(crops: Pixels, weights: Path, *names: str) -> list[Floats]:
    crops = crops.reshape(-1, CROP, CROP, 3)
    padded = np.pad(crops, [(0, -len(crops) % BATCH or BATCH * (not len(crops))), (0, 0), (0, 0), (0, 0)])
    batches = [outputs(weights, normalise(padded[at : at + BATCH]), names) for at in range(0, len(padded), BATCH)]
    return [np.concatenate(output)[: len(crops)] for output in zip(*batches, strict=True)]
