"""The whole of recognition for one page: evidence > locate > cells > readers."""

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision.arrays import Pixels
from vision.detect.evidence import DARK_INK, Pyramid, Shapes, find_shapes
from vision.detect.fit import Fit
from vision.detect.locate import candidate, locate
from vision.detect.manual import overrule
from vision.reading import Reading, Rejection, Scan
from vision.recognise.readers import Readers
from vision.recognise.reread import closer_look
from vision.stopwatch import Stopwatch

__all__ = ["closer_look", "scan"]

NO_NUMBERS = Rejection.NO_NUMBERS


def scan(
    pixels: Pixels, *, reader: str = "both", size: tuple[int, int] | None = None, corners: ArrayLike | None = None
) -> Scan:
    """Finds and reads every grid. Raises TesseractError only when Tesseract is the one reader."""
    stopwatch = Stopwatch()
    with stopwatch("evidence"):
        pyramid = Pyramid(pixels)
        shapes = find_shapes(pyramid)
    with stopwatch("locate"):
        fits, candidates = locate(pyramid, shapes) if corners is None else ([], [])
        if size is not None or corners is not None:
            fits = overrule(pyramid, shapes, fits, size, corners)
    readers = Readers(pixels, pyramid, reader, stopwatch)
    readings = [readers.read(fit) for fit in fits]
    read = [candidate(fit, None if reading else NO_NUMBERS) for fit, reading in zip(fits, readings, strict=True)]
    in_order = _in_reading_order([reading for reading in readings if reading])
    return Scan(in_order, (*read, *candidates), _evidence(shapes, fits), stopwatch.seconds, readers.trouble)


def _in_reading_order(readings: list[Reading]) -> tuple[Reading, ...]:
    """Row by row, as the page would be held to read the first of them."""
    if not readings:
        return ()
    top_left, top_right, *_ = readings[0].lattice.corners
    x, y = top_right - top_left
    spans = {reading: reading.lattice.corners @ np.array([[x, -y], [y, x]]) for reading in readings}
    left, ordered = sorted(readings, key=lambda reading: spans[reading][:, 1].min()), []
    while left:
        highest = spans[left[0]][:, 1]
        row = [reading for reading in left if spans[reading][:, 1].min() <= (highest.mean() + highest.max()) / 2]
        ordered += sorted(row, key=lambda reading: spans[reading][:, 0].min())
        left = left[len(row) :]
    return tuple(ordered)


def _evidence(shapes: list[Shapes], fits: list[Fit]) -> dict[str, Pixels]:
    """The ink at the finest size searched, and the outlines of cells found at any size."""
    polarity = fits[0].polarity if fits else DARK_INK
    finest = next(level for level in shapes if level.polarity == polarity)
    outlines = np.full_like(finest.paper, 255)
    for level in shapes:
        cv2.polylines(outlines, list(np.rint(level.in_picture(level.cells) * finest.scale).astype(np.int32)), True, 0)
    return {"ink": finest.paper, "lines": outlines}
