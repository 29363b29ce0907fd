"""The one way from a Source to its Results. The commands, the Python functions, the report and the page all take it."""

from __future__ import annotations

from collections.abc import Generator
from contextlib import closing
from functools import lru_cache, partial
from time import perf_counter
from typing import TYPE_CHECKING

from kuromasu.errors import file_errors
from kuromasu.options import Options
from kuromasu.pipeline.environment import reserve_variables
from kuromasu.pipeline.page_result import PageResult
from kuromasu.pipeline.typed import examine_text
from kuromasu.source import Source

if TYPE_CHECKING:
    from vision.io.page import Document, Page


def examine(source: Source, command: str, options: Options) -> Generator[PageResult, None, None]:
    """Do "solve", "read", "check", "hint" or "walkthrough" on each page in turn. Raises KuromasuError."""
    yield from begin(source, command, options)


def begin(source: Source, command: str, options: Options) -> Generator[PageResult, None, None]:
    """The same, with the first page searched already, and Tesseract at work on it."""
    pages = _pages(source, command, options)
    next(pages)
    return pages


def _pages(source: Source, command: str, options: Options) -> Generator[PageResult, None, None]:
    """The first is empty, and says only that the work has begun."""
    if source.format is None:
        yield PageResult()
        yield examine_text(source, command, options)
        return
    reserve_variables(options.reader)
    with closing(source.open(prefetch=options.page_timeout)) as document:
        from concurrent.futures import ThreadPoolExecutor

        # Text never needs OpenCV and the readers. A page is made ready while they are imported.
        load = partial(_load, document, options.page_timeout)
        helper, first = ThreadPoolExecutor(1), options.page_numbers(document.page_count)[0]
        early = {first: helper.submit(load, first)}
        helper.shutdown(wait=False)
        from kuromasu.pipeline.pages import examine_pages

        loader = lru_cache(maxsize=1)(lambda number: early.pop(number).result() if number in early else load(number))
        pages = examine_pages(source, document, loader, command, options)
        yield PageResult()
        yield from pages


def _load(document: Document, seconds: float, number: int) -> tuple[Page, float]:
    """The page, and the seconds that it took. Raises OutOfTime."""
    from vision.deadline import within

    start = perf_counter()
    with file_errors():
        return within(seconds, partial(document.page, number)), perf_counter() - start
