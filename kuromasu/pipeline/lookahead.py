"""Starts on several pages before it finishes the first, so that one run of Tesseract reads the numbers of them all."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from time import perf_counter
from typing import TypeVar

from kuromasu.errors import file_errors
from kuromasu.load import codecs
from kuromasu.options import Options
from kuromasu.pipeline.scans import finish_scan, start_scan
from kuromasu.source import Source
from vision.deadline import OutOfTime, seconds_left, time_limit
from vision.io.page import Document, Page
from vision.reading import Scan
from vision.scan import StartedScan, read_together

T = TypeVar("T")

MOST_PAGES = 16  # By then, the start of Tesseract is a hundredth of the work.
MOST_PIXELS = 16_000_000  # No further page is started once the waiting ones hold so many.
MOST_SECONDS = 3.0  # Nor is one started once they have taken so long, because their results are being held back.


class StartedPage:
    """A page that is decoded, and scanned as far as Tesseract. An error is kept until it is this page's turn."""

    def __init__(self, source: Source, document: Document, number: int, options: Options) -> None:
        self.source, self.document, self.number = source, document, number
        self.scan: StartedScan | None = None
        try:
            with time_limit(options.page_timeout), file_errors():
                start = perf_counter()
                self._page = document.page(number)
                self._seconds = {"load": perf_counter() - start}
                scan = start_scan(self._page, options)
                self._seconds_left = seconds_left()  # The time that it waits for other pages is not counted.
            self.scan = scan
        except Exception as error:
            self._error = error

    def finish(self) -> tuple[Page, Scan, dict[str, float]]:
        """Returns the page, its scan, and the seconds of each stage. Raises KuromasuError or OutOfTime."""
        if self.scan is None:
            raise self._error
        with time_limit(self._seconds_left), file_errors():
            scan = finish_scan(self.scan)
        return self._page, scan, self._seconds | scan.seconds


def looking_ahead(
    items: Iterable[T], page_of: Callable[[T], StartedPage | None], options: Options, first: int = 1
) -> Iterator[T]:
    """Yields the items in order, once Tesseract has read their pages in groups.

    The groups double in size from `first`. So the first result comes at once, and a caller that stops early wastes at
    most as much work as it used.
    """
    waiting, scans, most, start = deque[T](), list[StartedScan](), first, perf_counter()

    def released() -> Iterator[T]:
        with suppress(OutOfTime), time_limit(options.page_timeout):  # Each page will then try by itself.
            read_together(scans)
        scans.clear()
        while waiting:
            yield waiting.popleft()

    for item in items:
        waiting.append(item)
        scan = page.scan if (page := page_of(item)) else None
        scans += [scan] if scan else []
        is_full = len(waiting) >= most or _pixels(scans) >= MOST_PIXELS or perf_counter() - start >= MOST_SECONDS
        if is_full or scan is None or options.reader == "network":
            yield from released()
            most, start = min(2 * most, MOST_PAGES), perf_counter()
    yield from released()


def with_first_pages(
    inputs: Iterable[T], load: Callable[[T], Source | None], options: Options
) -> Iterator[tuple[T, StartedPage | None]]:
    """Yields each input with its first page already started, if it is a picture or a PDF. Give that to `examine`."""

    def started(one: T) -> StartedPage | None:
        if options.for_one_puzzle or options.pages:  # The search for that puzzle decides what is scanned, and how.
            return None
        with suppress(Exception):  # The caller meets the same error in its turn, when it opens the input itself.
            source = load(one)
            if source and source.format and not source.shots and not codecs.is_video(source):
                return StartedPage(source, codecs.open_document(source), 1, options)
        return None

    return looking_ahead(((one, started(one)) for one in inputs), lambda pair: pair[1], options, MOST_PAGES)


def _pixels(scans: Iterable[StartedScan]) -> int:
    return sum(scan.pixel_count for scan in scans)
