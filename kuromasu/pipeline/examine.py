"""The main way from a Source to its Results. The commands, the Python functions, the report and the page all take it.

    Source > Page > Scan > Board > Verdict > Result

The modules that need OpenCV are imported inside the functions, so that a typed puzzle never loads it.
"""

from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from time import perf_counter
from typing import TYPE_CHECKING

from kuromasu.errors import file_errors
from kuromasu.load import codecs
from kuromasu.options import Options
from kuromasu.pipeline.board import AS_SEEN, Board
from kuromasu.pipeline.page_result import PageResult, timed_out
from kuromasu.pipeline.typed import find_in_text
from kuromasu.source import Source
from kuromasu.trust import genre
from vision.deadline import OutOfTime, time_limit

if TYPE_CHECKING:
    from vision.io.page import Document


def examine(source: Source, command: str, options: Options) -> Generator[PageResult, None, None]:
    """Runs a command, such as "solve", "read" or "annotate", on each page. Raises KuromasuError."""
    with closing(find_boards(source, options, as_typed=command in AS_SEEN)) as pages:
        for page in pages:
            start = perf_counter()
            results = tuple(board.run(command) for board in page.boards)
            yield replace(
                page,
                results=page.results + results,
                notes=(*(note for result in results for note in result.notes), *page.notes),
                seconds=page.seconds | {"solve": perf_counter() - start},
            )


def find_boards(source: Source, options: Options, *, as_typed: bool = False) -> Generator[PageResult, None, None]:
    """Finds the puzzles that the options are about, a page at a time. `as_typed` keeps a text's spare margins."""
    if source.shots or codecs.is_video(source):
        from kuromasu.pipeline.views import find_in_views

        yield from find_in_views(source, options)
    elif source.format is None:
        yield from find_in_text(source, options, as_typed=as_typed)
    else:
        with closing(codecs.open_document(source)) as document:
            yield from _find_in_document(source, document, options)


def _find_in_document(source: Source, document: "Document", options: Options) -> Iterator[PageResult]:
    from kuromasu.pipeline.scans import chosen_page, with_no_grid

    scan_pages = partial(_scan_pages, source, document, options)
    page_count, found = len(options.page_numbers(document.page_count)), False
    for page in [chosen_page(scan_pages, page_count, options)] if options.for_one_puzzle else scan_pages(options):
        found = found or bool(page.boards) or page.timed_out
        yield with_no_grid(page, options.lang) if page.last and not found else page


def _scan_pages(source: Source, document: "Document", options: Options, search: Options) -> Iterator[PageResult]:
    """Decodes and scans each page with the `search` options, and makes a Board of each Kuromasu on it."""
    from kuromasu.pipeline.scans import scan_page, skipped_grid_notes

    numbers, count = options.page_numbers(document.page_count), 0
    for number in numbers:
        result = PageResult(source, number, last=number == numbers[-1], document=document)
        try:
            with time_limit(options.page_timeout), file_errors():
                start = perf_counter()
                page = document.page(number)
                seconds = {"load": perf_counter() - start}
                scan = scan_page(page, search)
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
        yield replace(
            result, boards=boards, alone=alone, page=page, scan=scan, notes=notes, seconds=seconds | scan.seconds
        )
