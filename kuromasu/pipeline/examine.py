"""The main way from a Source to its Results. The commands, the Python functions, the report and the page all take it.

    Source > Page > Scan > Board > Verdict > Result

The modules that need OpenCV are imported inside the functions, so that a typed puzzle never loads it.
"""

from __future__ import annotations

from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from time import perf_counter
from typing import TYPE_CHECKING

from kuromasu.load import codecs
from kuromasu.options import Options
from kuromasu.pipeline.board import AS_SEEN, Board
from kuromasu.pipeline.page_result import PageResult, timed_out
from kuromasu.pipeline.typed import find_in_text
from kuromasu.source import Source
from vision.deadline import OutOfTime

if TYPE_CHECKING:
    from kuromasu.pipeline.lookahead import StartedPage
    from vision.io.page import Document


def examine(
    source: Source, command: str, options: Options, started: StartedPage | None = None
) -> Generator[PageResult, None, None]:
    """Runs a command, such as "solve", "read" or "annotate", on each page. Raises KuromasuError.

    `started` is the first page, if `lookahead.with_first_pages` has begun on it.
    """
    with closing(find_boards(source, options, started, as_typed=command in AS_SEEN)) as pages:
        for page in pages:
            start = perf_counter()
            results = tuple(board.run(command) for board in page.boards)
            yield replace(
                page,
                results=page.results + results,
                notes=(*(note for result in results for note in result.notes), *page.notes),
                seconds=page.seconds | {"solve": perf_counter() - start},
            )


def find_boards(
    source: Source, options: Options, started: StartedPage | None = None, *, as_typed: bool = False
) -> Generator[PageResult, None, None]:
    """Finds the puzzles that the options are about, a page at a time. `as_typed` keeps a text's spare margins."""
    if source.shots or codecs.is_video(source):
        from kuromasu.pipeline.views import find_in_views

        yield from find_in_views(source, options)
    elif source.format is None:
        yield from find_in_text(source, options, as_typed=as_typed)
    else:
        with closing(started.document if started else codecs.open_document(source)) as document:
            yield from _find_in_document(source, document, options, started)


def _find_in_document(
    source: Source, document: Document, options: Options, started: StartedPage | None
) -> Iterator[PageResult]:
    from kuromasu.pipeline.scans import chosen_page, with_no_grid

    scan_pages = partial(_scan_pages, source, document, options, started)
    page_count, found = len(options.page_numbers(document.page_count)), False
    for page in [chosen_page(scan_pages, page_count, options)] if options.for_one_puzzle else scan_pages(options):
        found = found or bool(page.boards) or page.timed_out
        yield with_no_grid(page, options.lang) if page.last and not found else page


def _scan_pages(
    source: Source, document: Document, options: Options, started: StartedPage | None, search: Options
) -> Iterator[PageResult]:
    """Decodes and scans each page with the `search` options, and makes a Board of each Kuromasu on it."""
    from kuromasu.pipeline.lookahead import StartedPage, looking_ahead
    from kuromasu.pipeline.scans import skipped_grid_notes
    from kuromasu.trust import genre

    numbers, count = options.page_numbers(document.page_count), 0
    pages = (
        started if started and number == numbers[0] else StartedPage(source, document, number, search)
        for number in numbers
    )
    for one in looking_ahead(pages, lambda page: page, search):
        result = PageResult(source, one.number, last=one.number == numbers[-1], document=document)
        try:
            page, scan, seconds = one.finish()
        except OutOfTime:
            yield timed_out(replace(result, alone=document.page_count == 1), options)
            continue
        readings, skipped = genre.likeliest({reading: reading.evidence for reading in scan.readings})
        alone = len(numbers) == len(readings) == 1 and not options.puzzle
        boards = tuple(
            replace(Board.on_page(page, reading, options), source=source, number=puzzle, alone=alone)
            for puzzle, reading in enumerate(readings, count + 1)
        )
        count += len(boards)
        notes = tuple(skipped_grid_notes(scan, skipped)) if boards else ()
        yield replace(result, boards=boards, alone=alone, page=page, scan=scan, notes=notes, seconds=seconds)
