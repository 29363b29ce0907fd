"""Runs a network through OpenCV."""

import threading
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np

from vision import deadline
from vision.arrays import Floats

Edition = tuple[Path, int]

_in_use = threading.Lock()  # a cv2 network holds its input, so it serves one thread at a time


def forward(weights: Path, batch: Floats) -> Floats:
    return outputs(weights, batch, ("scores",))[0]


def outputs(weights: Path, batch: Floats, names: Sequence[str]) -> list[Floats]:
    deadline.check()
    with _in_use:
        network = _network(edition(weights))
        network.setInput(batch)
        return [np.array(output) for output in network.forward(list(names))]


def softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))


def edition(weights: Path) -> Edition:
    """What to remember results by, since a notebook outlives many trainings into one file."""
    return weights.absolute(), weights.stat().st_mtime_ns


@lru_cache(maxsize=8)
def _network(weights: Edition) -> cv2.dnn.Net:
    # From bytes, as OpenCV cannot open every Windows path.
    return cv2.dnn.readNetFromONNX(np.frombuffer(weights[0].read_bytes(), np.uint8))
