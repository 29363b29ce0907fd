"""Loads and scans pages in turn, each within its time, and numbers the puzzles on them."""

from collections.abc import Iterator, Sequence
from time import perf_counter

import numpy as np

from kuromasu.errors import UsageError, file_errors
from kuromasu.options import Options
from kuromasu.output.describe import tesseract_error
from kuromasu.pipeline.page_result import PageResult
from kuromasu.trust import genre
from vision.deadline import OutOfTime, time_limit
from vision.io.page import Document, Page
from vision.reading import Scan, TesseractError
from vision.scan import scan

OVERHANG = 0.25  # of the page: a given corner may lie this far outside it, as a cut-off grid's does


def scanned_pages(document: Document, numbers: Sequence[int], options: Options) -> Iterator[PageResult]:
    count = 0
    for number in numbers:
        try:
            with time_limit(options.page_timeout), file_errors():
                start = perf_counter()
                page = document.page(number)
                seconds = {"load": perf_counter() - start}
                seen = scan_page(page, options)
        except OutOfTime:
            yield PageResult(late=number)
            continue
        chosen, passed_over = genre.choose({reading: reading.evidence for reading in seen.readings})
        puzzles = dict(enumerate(chosen, count + 1))
        count += len(puzzles)
        yield PageResult(page=page, scan=seen, puzzles=puzzles, passed_over=passed_over, seconds=seconds)


def scan_page(page: Page, options: Options) -> Scan:
    corners = page.to_pixels(options.corners) if options.corners else None
    extent = np.array(page.pixels.shape[1::-1])
    if corners is not None and np.any(np.abs(corners / extent - 0.5) > 0.5 + OVERHANG):
        raise UsageError("corners-outside", width=round(extent[0] * page.unit), height=round(extent[1] * page.unit))
    try:
        return scan(
            page.pixels,
            reader=options.reader,
            size=options.size,
            corners=corners,
            missing=page.missing,
            weights=options.weights,
        )
    except TesseractError as trouble:
        raise tesseract_error(trouble) from trouble
