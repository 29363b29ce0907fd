"""Custom weights for the cell reader: checks a file of them, and makes one from labelled pictures and fonts."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from google.protobuf.empty_pb2 import Empty
from google.protobuf.message import DecodeError
from google.protobuf.unknown_fields import UnknownFieldSet

from vision.recognise.network import BATCH, CROP, HEADS, WEIGHTS
from vision.training.tuning.labelled import LabelledGrid, labelled_grid
from vision.training.tuning.rehearsal import has_digits
from vision.training.tuning.result import Accuracy, Tuned

__all__ = ["Accuracy", "LabelledGrid", "Tuned", "has_digits", "incompatibility", "is_shipped", "labelled_grid", "tune"]

FORMAT = 1  # Raise this whenever the crops, their normalisation or the heads change their meaning.
FORMAT_KEY = "kuromasu.reader.format"
LARGEST_FILE = 100_000_000  # bytes
METADATA_PROPS, KEY, VALUE = 14, 1, 2  # These are field numbers in onnx.proto.


def incompatibility(weights: Path) -> str | None:
    """Returns why the reader cannot use the file ("not-onnx", "format" or "shape"), or None. Raises OSError."""
    if not 0 < weights.stat().st_size <= LARGEST_FILE:
        return "not-onnx"
    data = weights.read_bytes()
    try:
        if _metadata(data).get(FORMAT_KEY, "1") != str(FORMAT):  # The weights from `make train` state no format.
            return "format"
    except DecodeError:
        return "not-onnx"
    log: Any = getattr(cv2.utils, "logging", cv2)  # OpenCV would print its own errors about a bad file.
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


def _metadata(model: bytes) -> dict[str, str]:
    """OpenCV does not expose a model's metadata, and the `onnx` package is ten times the size of protobuf."""

    def field(message: bytes, number: int) -> list[bytes]:
        fields = UnknownFieldSet(Empty.FromString(message))
        return [one.data for one in fields if one.field_number == number and isinstance(one.data, bytes)]

    entries = (field(entry, KEY) + field(entry, VALUE) for entry in field(model, METADATA_PROPS))
    return {entry[0].decode(errors="replace"): entry[-1].decode(errors="replace") for entry in entries if entry}


def is_shipped(path: Path) -> bool:
    """Whether the path names one of the package's own networks, perhaps through a link."""
    return path.exists() and any(path.samefile(own) for own in WEIGHTS.parent.glob("*.onnx"))


def tune(
    grids: Sequence[LabelledGrid],
    held_out: Sequence[LabelledGrid],
    fonts: Sequence[Path],
    *,
    steps: int,
    threads: int,
    seed: int,
    advance: Callable[[], None],
) -> Tuned:
    """Fine-tunes the shipped reader on the grids and fonts, with PyTorch. `advance` is called after each step."""
    from vision.training.tuning import tune as tuner

    return tuner.tune(grids, held_out, fonts, {FORMAT_KEY: str(FORMAT)}, steps, threads, seed, advance)
