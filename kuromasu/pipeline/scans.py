"""Scans one page with the user's options, and finds the puzzle that a size, corners or corrections are about."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

import numpy as np

from kuromasu.errors import LimitError, UsageError
from kuromasu.messages import Message
from kuromasu.options import Options
from kuromasu.pipeline.board import Board
from kuromasu.pipeline.choice import choose
from kuromasu.pipeline.page_result import PageResult, timed_out
from kuromasu.present.describe import tesseract_error
from kuromasu.result import bare_result
from solver.formats import MAX_SIDE
from vision.deadline import OutOfTime, time_limit
from vision.io.page import Page
from vision.reading import Reading, Rejection, Scan, TesseractError
from vision.scan import StartedScan

MAX_OVERHANG = 0.25  # A corner that the user gives may lie this share of the page outside it, as a cut-off grid's does.
MIN_NOTED_SIDE = 5  # A skipped grid with fewer rows or columns is mostly a row of buttons or a few words.


def scan_page(page: Page, options: Options) -> Scan:
    return finish_scan(start_scan(page, options))


def start_scan(page: Page, options: Options) -> StartedScan:
    corners = page.to_pixels(options.corners) if options.corners else None
    extent = np.array(page.pixels.shape[1::-1])
    if corners is not None and np.any(np.abs(corners / extent - 0.5) > 0.5 + MAX_OVERHANG):
        raise UsageError("corners-outside", width=round(extent[0] * page.unit), height=round(extent[1] * page.unit))
    return StartedScan(
        page.pixels,
        reader=options.reader,
        size=options.size,
        corners=corners,
        missing=page.missing,
        digits=page.digits,
        weights=options.weights,
    )


def finish_scan(started: StartedScan) -> Scan:
    try:
        return started.finish()
    except TesseractError as trouble:
        raise tesseract_error(trouble) from trouble


def chosen_page(scan_pages: Callable[[Options], Iterator[PageResult]], page_count: int, options: Options) -> PageResult:
    """Returns the page of the one puzzle that the options are about, with only that puzzle on it."""
    wanted = None if options.corners and options.puzzle == "largest" else options.puzzle
    if options.corners and page_count == 1:  # The corners point at the puzzle, which a search might not even find.
        page = next(scan_pages(options))
        number = wanted if isinstance(wanted, int) else 1
        return replace(page, boards=tuple(replace(board, number=number) for board in page.boards[:1]))
    if options.corners and not wanted:
        raise UsageError("corners-page", count=page_count)

    def boards() -> Iterator[tuple[PageResult, Board]]:
        nonlocal page
        # A size or corners describe one puzzle, so they would spoil the count of the others.
        for page in scan_pages(replace(options, size=None, corners=None) if wanted else options):
            if page.timed_out:  # The puzzles after this page cannot be counted.
                raise OutOfTime
            yield from ((page, board) for board in page.boards)

    try:
        if chosen := choose(boards(), wanted, lambda pair: pair[1].cell_count):
            page = replace(chosen[0], boards=chosen[1:])
        if chosen and wanted and (options.size or options.corners):
            page = _scanned_again(page, options)
        elif wanted and options.size:  # The search found nothing, but it may with the size.
            page = chosen_page(scan_pages, page_count, replace(options, puzzle=None))
    except OutOfTime:
        page = timed_out(page, options)
    return replace(page, last=True)


def _scanned_again(found: PageResult, options: Options) -> PageResult:
    assert found.page
    (board,) = found.boards
    with time_limit(options.page_timeout):
        seen, reading = rescan(found.page, board.reading, options)
    if reading is None:
        return replace(found, boards=(), scan=seen, notes=())
    board = replace(Board.on_page(found.page, reading, options), source=board.source, number=board.number, alone=False)
    return replace(found, boards=(board,), scan=seen, notes=tuple(skipped_grid_notes(seen, ())))


def rescan(page: Page, old: Reading | None, options: Options) -> tuple[Scan, Reading | None]:
    """Reads a puzzle again with the user's size or corners. A size may reveal other grids, so its place decides."""
    seen = scan_page(page, options)
    if old is None or options.corners:
        return seen, next(iter(seen.readings), None)
    corners = old.lattice.corners
    for reading in seen.readings:
        if np.linalg.norm((reading.lattice.corners - corners).mean(axis=0)) < np.ptp(corners, axis=0).min() / 2:
            return seen, reading
    return rescan(page, old, replace(options, corners=tuple(map(tuple, page.to_units(corners)))))


def with_no_grid(page: PageResult, lang: str) -> PageResult:
    """Gives a page that has no puzzle its "no-grid" result. A grid past the size limit is an error instead."""
    assert page.scan
    rejections = {candidate.lost for candidate in page.scan.candidates}
    if Rejection.TOO_LARGE in rejections:
        raise LimitError("too-many-cells", limit=MAX_SIDE)
    text = Message("verdict.no-numbers" if Rejection.NO_NUMBERS in rejections else "verdict.no-grid")
    return replace(page, results=(bare_result(page.source.name, "no-grid", text, lang),))


def skipped_grid_notes(seen: Scan, skipped: Iterable[tuple[Reading, str]]) -> Iterator[Message]:
    """Notes on the grids beside a puzzle that get no record. Each of `skipped` comes with its reason."""
    for reading, reason in skipped:
        rows, cols = reading.lattice.rows, reading.lattice.cols
        if min(rows, cols) >= MIN_NOTED_SIDE or reading.evidence.is_whole:
            yield Message(f"note.{reason}", rows=rows, cols=cols)
    empty = (one.size for one in seen.candidates if one.lost is Rejection.NO_NUMBERS and one.size)
    if any(min(size) >= MIN_NOTED_SIDE for size in empty):
        yield Message("note.no-numbers")
