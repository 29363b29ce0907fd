"""Scans pages in turn, each within its time. A page is searched while Tesseract still reads the one before."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from time import perf_counter

import numpy as np

from kuromasu.errors import KuromasuError, UsageError
from kuromasu.options import Options
from kuromasu.output.describe import tesseract_error
from kuromasu.pipeline.page_result import PageResult
from kuromasu.trust import genre
from vision.deadline import OutOfTime, within
from vision.io.page import Page
from vision.reading import Scan, TesseractError
from vision.scan import start_scan

Loader = Callable[[int], tuple[Page, float]]  # a page by its number, and the seconds that it took
Started = Callable[[int], PageResult]  # ends a page's scan, and numbers its puzzles from the one given

OVERHANG = 0.25  # of the page: a given corner may lie this far outside it, as a cut-off grid's does


def scanned_pages(load: Loader, numbers: Sequence[int], options: Options, ahead: bool = False) -> Iterator[PageResult]:
    """The first page is started at once. `ahead` is for callers that will take every page."""
    started = [_start(load, numbers[0], options)]

    def pages() -> Iterator[PageResult]:
        count = 0
        for index, number in enumerate(numbers):
            started.extend(_start(load, one, options) for one in numbers[index + len(started) : index + 1 + ahead])
            try:
                scanned = started.pop(0)(count + 1)
            except OutOfTime:
                scanned = PageResult(late=number)
            count += len(scanned.puzzles)
            yield scanned

    return pages()


def scan_page(page: Page, options: Options) -> Scan:
    return _start_scan(page, options)()


def _start(load: Loader, number: int, options: Options) -> Started:
    try:
        page, seconds = load(number)
        start = perf_counter()
        finish = within(options.page_timeout - seconds, partial(_start_scan, page, options))
    except (OutOfTime, KuromasuError) as error:  # it is raised in its turn, after the page before
        return partial(_fail, error)
    left = options.page_timeout - seconds - (perf_counter() - start)

    def scanned(first: int) -> PageResult:
        seen = within(left, finish)
        chosen, passed_over = genre.choose(seen.readings)
        puzzles = dict(enumerate(chosen, first))
        return PageResult(page=page, scan=seen, puzzles=puzzles, passed_over=passed_over, seconds={"load": seconds})

    return scanned


def _fail(error: Exception, first: int) -> PageResult:
    raise error


def _start_scan(page: Page, options: Options) -> Callable[[], Scan]:
    corners = page.to_pixels(options.corners) if options.corners else None
    extent = np.array(page.pixels.shape[1::-1])
    if corners is not None and np.any(np.abs(corners / extent - 0.5) > 0.5 + OVERHANG):
        raise UsageError("corners-outside", width=round(extent[0] * page.unit), height=round(extent[1] * page.unit))
    finish = start_scan(
        page.pixels,
        reader=options.reader,
        size=options.size,
        corners=corners,
        missing=page.missing,
        weights=options.weights,
    )

    def finished() -> Scan:
        try:
            return finish()
        except TesseractError as trouble:
            raise tesseract_error(trouble) from trouble

    return finished
