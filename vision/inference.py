"""Runs a network through OpenCV."""

import threading
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Floats

_in_use = threading.Lock()  # a cv2 network holds its input, so it serves one thread at a time


def forward(weights: Path, batch: Floats) -> Floats:
    with _in_use:
        network = _network(weights)
        network.setInput(batch)
        return np.array(network.forward())


def softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))


@cache
def _network(weights: Path) -> cv2.dnn.Net:
    # From bytes, as OpenCV cannot open every Windows path.
    return cv2.dnn.readNetFromONNX(np.frombuffer(weights.read_bytes(), np.uint8))
