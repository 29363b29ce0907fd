"""Runs an ONNX network with OpenCV."""

import threading
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np

from vision import deadline
from vision.arrays import Floats

WEIGHTS_FOLDER = Path(__file__).with_name("weights")

WeightsVersion = tuple[Path, int]

_in_use = threading.Lock()  # An OpenCV network holds its input, so it can serve only one thread at a time.


def forward(weights: Path, batch: Floats) -> Floats:
    return outputs(weights, batch, ("scores",))[0]


def outputs(weights: Path, batch: Floats, names: Sequence[str]) -> list[Floats]:
    deadline.check()
    with _in_use:
        network = _network(_version(weights))
        network.setInput(batch)
        return [np.array(output) for output in network.forward(list(names))]


def softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))


def _version(weights: Path) -> WeightsVersion:
    """Returns a cache key that changes with the file, since a notebook may tune into the same file many times."""
    return weights.absolute(), weights.stat().st_mtime_ns


@lru_cache(maxsize=8)
def _network(weights: WeightsVersion) -> cv2.dnn.Net:
    # The network is loaded from bytes, because OpenCV cannot open every Windows path.
    return cv2.dnn.readNetFromONNX(np.frombuffer(weights[0].read_bytes(), np.uint8))
