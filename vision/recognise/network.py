"""The small network that classifies whole cells, run by OpenCV. `vision.training` makes it."""

import threading
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Floats, Pixels

WEIGHTS = Path(__file__).with_name("cells.onnx")
CELL = 32  # pixels to a cell's side in a crop
CROP = 40  # a quarter wider than the cell, so that a slip of the lattice loses nothing
NOISE_FLOOR = 3.0  # grey levels; keeps the grain of a blank cell from being stretched into ink
BATCH = 32  # one fixed shape, so that OpenCV plans its buffers once and memory stays flat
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
    OTHER = 8  # a letter, a stain, a thumb


HEADS = {"kind": len(Kind), "tens": 10, "units": 10, "turn": 4, "circled": 2}  # tens is 0 for one digit


@dataclass(frozen=True, eq=False)
class Probabilities:
    """Each head's probabilities, a row for each crop."""

    kind: Floats
    tens: Floats
    units: Floats
    turn: Floats  # by how many quarters `np.rot90` has turned the number
    circled: Floats

    @property
    def numbers(self) -> Floats:
        """The probability of each of 0 to 99, if the cell holds a number."""
        return (self.tens[:, :, None] * self.units[:, None, :]).reshape(-1, 100)


def normalise(crops: Pixels) -> Floats:
    values = crops.astype(np.float32).reshape(-1, 1, CROP, CROP)
    values -= values.mean(axis=(2, 3), keepdims=True)
    return np.asarray(values / (values.std(axis=(2, 3), keepdims=True) + NOISE_FLOOR))


_in_use = threading.Lock()  # a cv2 network holds its input, so it serves one thread at a time


@cache
def _network(weights: Path) -> cv2.dnn.Net:
    # From bytes, as OpenCV cannot open every Windows path.
    return cv2.dnn.readNetFromONNX(np.frombuffer(weights.read_bytes(), np.uint8))


def classify(crops: Pixels, weights: Path = WEIGHTS) -> Probabilities:
    values = normalise(crops)
    padded = np.pad(values, [(0, -len(values) % BATCH), (0, 0), (0, 0), (0, 0)])
    scores = np.empty((len(padded), sum(HEADS.values())), np.float32)
    with _in_use:
        network = _network(weights)
        for start in range(0, len(padded), BATCH):
            network.setInput(padded[start : start + BATCH])
            scores[start : start + BATCH] = network.forward()
    heads = np.split(scores[: len(values)], np.cumsum(list(HEADS.values()))[:-1], axis=1)
    odds = [np.exp(head - head.max(axis=1, keepdims=True)) for head in heads]
    return Probabilities(*(head / head.sum(axis=1, keepdims=True) for head in odds))
