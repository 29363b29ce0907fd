"""The entry to recognition. It takes a page's pixels, and returns a reading of each grid."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from time import perf_counter
from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision.arrays import Mask, Pixels
from vision.detect import manual, ruling
from vision.detect.centres import Level, find_centres
from vision.detect.fit import Fit
from vision.detect.locate import locate, proposal
from vision.detect.view import Pyramid
from vision.evidence import NO_CLUE, Fault
from vision.io.page import Character
from vision.reading import Reading, Rejection, Scan
from vision.recognise import ocr
from vision.recognise.parts import of_size
from vision.recognise.readers import Readers
from vision.recognise.text_layer import with_text_layer
from vision.stopwatch import Stopwatch


class StartedScan:
    """A page whose grids have been found, and read by the networks. Tesseract may then read it with other pages."""

    def __init__(
        self,
        pixels: Pixels,
        *,
        reader: str = "both",
        size: tuple[int, int] | None = None,
        corners: ArrayLike | None = None,
        missing: Mask | None = None,
        weights: Path | None = None,
        digits: Sequence[Character] = (),
    ) -> None:
        self.stopwatch = stopwatch = Stopwatch()
        with stopwatch("evidence"):
            pyramid = Pyramid(pixels, missing)
            levels = find_centres(pyramid)
        with stopwatch("locate"):
            fits, rejected = locate(pyramid, levels)
            fits = [ruling.amended(pyramid, fit) for fit in fits]
            if corners is not None:
                fits, rejected = [manual.with_corners(pyramid, fits, corners, size)], []
            elif size is not None:
                fits = manual.with_size(pyramid, levels, fits, size)
        self._fits, self._rejected, self._maps, self._digits = fits, rejected, _maps(levels), digits
        self._readers = Readers(reader, stopwatch, weights, size)
        self.readings = self._readers.start(pixels, fits)
        self._pixels = pixels if size else None  # Only a given size can call for a second reading.
        self.pixel_count = len(pixels) * len(pixels[0])

    def finish(self, *, deblur: bool = True) -> Scan:
        """It raises TesseractError only if Tesseract is the only reader."""
        return self._scan(self._readers.finish(self.readings, deblur=deblur))

    def preview(self) -> Scan:
        """Returns the same grids as `finish`, in the same order, as the networks alone read them."""
        return self._scan(self._readers.finish(replace(self.readings, request=None)))

    def _scan(self, readings: Sequence[Reading | None]) -> Scan:
        readers, found = self._readers, dict(zip(self._fits, readings, strict=True))
        if (size := readers.size) and (pixels := self._pixels) is not None:
            found = {fit: one and _fitted_to_size(one, fit, size, readers, pixels) for fit, one in found.items()}
        read = [proposal(fit, None if reading else Rejection.NO_NUMBERS) for fit, reading in found.items()]
        in_order = _in_reading_order([with_text_layer(reading, self._digits) for reading in found.values() if reading])
        return Scan(in_order, (*read, *self._rejected), self._maps, self.stopwatch.seconds, readers.trouble)


def scan(pixels: Pixels, **options: Any) -> Scan:
    """Finds and reads every grid. It takes the options of `StartedScan`."""
    return StartedScan(pixels, **options).finish()


def read_together(scans: Sequence[StartedScan]) -> None:
    """Has Tesseract read these pages with one start. Each is charged an equal share of the time."""
    start = perf_counter()
    ocr.answer_together([one.readings.request for one in scans if one.readings.request])
    share = (perf_counter() - start) / max(len(scans), 1)
    for one in scans:
        if one.readings.request:
            one.stopwatch.seconds["tesseract"] = share


def _fitted_to_size(reading: Reading, fit: Fit, size: tuple[int, int], readers: Readers, pixels: Pixels) -> Reading:
    """Returns the reading, or the part of it that has the user's size. If none has, the reading gets a size fault."""
    if fit.fits_size and sorted(size) == sorted((reading.lattice.rows, reading.lattice.cols)):
        return reading.whole()
    if fit.fits_size and (offered := of_size(reading, size)):
        return offered
    inked = np.array([[cell.best != NO_CLUE for cell in row] for row in reading.evidence.grid])
    part = manual.part_of_size(reading.lattice, inked, size) if fit.fits_size else None
    wrong_size = replace(reading.evidence, faults=(Fault("size"),), sure_of_size=False)
    return (part and readers.read(pixels, [Fit(part)])[0]) or replace(reading, evidence=wrong_size)


def _in_reading_order(readings: list[Reading]) -> tuple[Reading, ...]:
    """Sorts the grids row by row, with the page turned so that the first of them is upright."""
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


def _maps(levels: list[Level]) -> dict[str, Pixels]:
    """The detector's maps, dark on white. Each pixel has the maximum over all levels, at the finest level's size."""
    size, maps = levels[-1].maps.centres.shape[::-1], {}
    for name, found in (
        ("centres", [level.maps.centres for level in levels]),
        ("borders", [level.maps.border for level in levels]),
    ):
        maps[name] = np.min([cv2.resize(cv2.convertScaleAbs(one, None, -255, 255), size) for one in found], axis=0)
    return maps
