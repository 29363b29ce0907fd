"""The door to other weights for the reader: checks a file of them, and makes one from labelled pictures and fonts."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from vision.recognise.network import BATCH, CROP, HEADS, WEIGHTS
from vision.training.examples.labelled import LabelledGrid, labelled_grid
from vision.training.examples.rehearsal import has_digits
from vision.training.trial import Accuracy, Tuned

__all__ = ["Accuracy", "LabelledGrid", "Tuned", "has_digits", "is_shipped", "labelled_grid", "misfit", "tune"]

FORMAT = 1  # goes up whenever the crops, their normalisation or the heads change their meaning
FORMAT_KEY = "kuromasu.reader.format"
LARGEST_FILE = 100_000_000  # bytes
# An entry of ONNX's metadata as protobuf spells it: OpenCV does not give these, and `onnx` is only for training.
_STATED_FORMAT = re.compile(re.escape(FORMAT_KEY.encode()) + rb"\x12[\x01-\x09]([0-9]+)")


def misfit(weights: Path) -> str | None:
    """Why the reader cannot use the file: "not-onnx", "format" or "shape". Raises OSError."""
    if not 0 < weights.stat().st_size <= LARGEST_FILE:
        return "not-onnx"
    data = weights.read_bytes()
    stated = _STATED_FORMAT.search(data)
    if (int(stated[1]) if stated else 1) != FORMAT:  # `make train` states none
        return "format"
    log: Any = getattr(cv2.utils, "logging", cv2)  # it would print its own account of a bad file
    level, why = log.setLogLevel(0), "not-onnx"
    try:
        network = cv2.dnn.readNetFromONNX(np.frombuffer(data, np.uint8))
        why = "shape"
        network.setInput(np.ones((BATCH, 3, CROP, CROP), np.float32))
        scores = network.forward("scores")
    except cv2.error:
        return why
    finally:
        log.setLogLevel(level)
    return None if scores.shape == (BATCH, sum(HEADS.values())) and np.isfinite(scores).all() else "shape"


def is_shipped(path: Path) -> bool:
    """Whether it is one of the package's own networks, by any name."""
    return path.exists() and any(path.samefile(own) for own in WEIGHTS.parents[1].glob("*/*.onnx"))


def tune(
    grids: Sequence[LabelledGrid],
    kept_aside: Sequence[LabelledGrid],
    fonts: Sequence[Path],
    *,
    steps: int,
    threads: int,
    seed: int,
    advance: Callable[[], None],
) -> Tuned:
    """The shipped reader, taught those grids and fonts. `advance` is called after each step. It needs PyTorch."""
    from vision.training import tune as tuner

    return tuner.tune(grids, kept_aside, fonts, {FORMAT_KEY: str(FORMAT)}, steps, threads, seed, advance)
