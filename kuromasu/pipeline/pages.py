"""The pages of a picture or a PDF: scan each, choose its puzzles, and have them settled."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from time import perf_counter

import numpy as np

from kuromasu.errors import LimitError, UsageError
from kuromasu.messages import Message
from kuromasu.options import Options
from kuromasu.output.describe import tesseract_error
from kuromasu.output.drawing import Placing
from kuromasu.pipeline.answer import answer
from kuromasu.pipeline.page_result import PageResult
from kuromasu.result import Result, bare_result
from kuromasu.source import Source
from kuromasu.trust import genre, reconcile
from kuromasu.trust.verdict import Verdict
from solver.formats import MAX_SIDE
from vision.deadline import OutOfTime, within
from vision.draw.layers import choose_ink
from vision.io.page import Document, Page
from vision.reading import Reading, Rejection, Scan, TesseractError
from vision.scan import scan

Loader = Callable[[int], tuple[Page, float]]  # a page by its number, and the seconds that it took

OVERHANG = 0.25  # of the page: a given corner may lie this far outside it, as a cut-off grid's does


def examine_pages(
    source: Source, document: Document, load: Loader, command: str, options: Options
) -> Iterator[PageResult]:
    numbers = options.page_numbers(document.page_count)
    one = options.puzzle or options.clues or options.marks or options.size or options.corners
    pages = [_chosen_page(load, numbers, options)] if one else _scanned_pages(load, numbers, options)
    found = False
    for scanned in pages:
        page, seen, start = scanned.page, scanned.scan, perf_counter()
        if not (page and seen):
            found = True
            yield _late(source, scanned, document, options, last=bool(one) or scanned.late == numbers[-1])
            continue
        results = tuple(_result(source, page, *puzzle, command, options) for puzzle in scanned.puzzles.items())
        last = bool(one) or page.number == numbers[-1]
        found = found or bool(results)
        yield replace(
            scanned,
            results=results if found or not last else (_no_grid(source, seen, options.lang),),
            last=last,
            alone=len(numbers) == 1 and len(results) == 1 and not options.puzzle,
            document=document,
            seconds={**scanned.seconds, **seen.seconds, "solve": perf_counter() - start},
            notes=tuple(_notes(scanned, seen)),
            warning=_warning(seen),
        )


def _scanned_pages(load: Loader, numbers: Sequence[int], options: Options) -> Iterator[PageResult]:
    count = 0
    for number in numbers:
        try:
            page, seconds = load(number)
            seen = within(options.page_timeout - seconds, partial(_scan, page, options))
        except OutOfTime:
            yield PageResult(late=number)
            continue
        chosen, passed_over = genre.choose(seen.readings)
        puzzles = dict(enumerate(chosen, count + 1))
        yield PageResult(page=page, scan=seen, puzzles=puzzles, passed_over=passed_over, seconds={"load": seconds})
        count += len(chosen)


def _chosen_page(load: Loader, numbers: Sequence[int], options: Options) -> PageResult:
    """The page of the one puzzle that the options are about, with only that puzzle on it."""
    if options.puzzle == "largest":
        return _largest_page(load, numbers, options)
    if options.corners and len(numbers) == 1:  # the corners say which puzzle, and it may be one that no search finds
        scanned = next(_scanned_pages(load, numbers, options))
        return replace(scanned, puzzles=dict(enumerate(list(scanned.puzzles.values())[:1], options.puzzle or 1)))
    if options.corners and not options.puzzle:
        raise UsageError("corners-page", count=len(numbers))
    if not options.puzzle:
        return _only_page(_scanned_pages(load, numbers, options))
    count = 0
    for scanned in _scanned_pages(load, numbers, replace(options, size=None, corners=None)):
        if scanned.late:  # the puzzles after it cannot be counted
            return scanned
        if reading := scanned.puzzles.get(options.puzzle):
            if options.size or options.corners:
                return _looked_at_again(scanned, options.puzzle, options)
            return replace(scanned, puzzles={options.puzzle: reading})
        count += len(scanned.puzzles)
    if count or options.puzzle > 1:
        raise UsageError("no-such-puzzle", puzzle=options.puzzle, count=count)
    return _chosen_page(load, numbers, replace(options, puzzle=None)) if options.size else scanned


def _largest_page(load: Loader, numbers: Sequence[int], options: Options) -> PageResult:
    """Of grids with as many cells, the first."""
    if options.corners:
        return _chosen_page(load, numbers, replace(options, puzzle=None))
    kept, most = None, 0
    for scanned in _scanned_pages(load, numbers, replace(options, size=None)):
        if scanned.late:
            return scanned
        for number, reading in scanned.puzzles.items():
            if (cells := reading.lattice.rows * reading.lattice.cols) > most:
                kept, most = replace(scanned, puzzles={number: reading}), cells
    if options.size:
        alone = replace(options, puzzle=None)
        return _looked_at_again(kept, min(kept.puzzles), options) if kept else _chosen_page(load, numbers, alone)
    return kept or scanned


def _only_page(pages: Iterator[PageResult]) -> PageResult:
    kept = None
    for scanned in pages:
        if scanned.late:
            return scanned
        if any(number > 1 for number in scanned.puzzles):
            raise UsageError("which-puzzle")
        kept = scanned if scanned.puzzles else kept
    return kept or scanned


def _looked_at_again(scanned: PageResult, number: int, options: Options) -> PageResult:
    assert scanned.page
    try:
        return within(options.page_timeout, partial(_in_the_same_place, scanned, number, options))
    except OutOfTime:
        return PageResult(late=scanned.page.number)


def _in_the_same_place(scanned: PageResult, number: int, options: Options) -> PageResult:
    """With a given size, a page may yield other grids than it did: the puzzle is the one in the same place."""
    assert scanned.page
    old = scanned.puzzles[number].lattice.corners
    seen = _scan(scanned.page, options)
    reach = np.inf if options.corners else np.ptp(old, axis=0).min() / 2
    there = [r for r in seen.readings if np.linalg.norm(r.lattice.corners.mean(axis=0) - old.mean(axis=0)) < reach]
    if not there:
        seen = _scan(scanned.page, replace(options, corners=tuple(map(tuple, scanned.page.to_units(old)))))
        there = list(seen.readings)
    return replace(scanned, scan=seen, puzzles=dict(enumerate(there[:1], number)), passed_over=())


def _scan(page: Page, options: Options) -> Scan:
    corners = page.to_pixels(options.corners) if options.corners else None
    extent = np.array(page.pixels.shape[1::-1])
    if corners is not None and np.any(np.abs(corners / extent - 0.5) > 0.5 + OVERHANG):
        raise UsageError("corners-outside", width=round(extent[0] * page.unit), height=round(extent[1] * page.unit))
    try:
        return scan(page.pixels, reader=options.reader, size=options.size, corners=corners, missing=page.missing)
    except TesseractError as trouble:
        raise tesseract_error(trouble) from trouble


def verdict_on(reading: Reading, page: Page, command: str, options: Options) -> Verdict:
    options.check_cells(reading.lattice.rows, reading.lattice.cols)
    if command == "read":
        return reconcile.as_read(reading, clues=options.clues, marks=options.marks)
    return reconcile.settle(reading, page.pixels, clues=options.clues, marks=options.marks, timeout=options.timeout)


def _result(source: Source, page: Page, number: int, reading: Reading, command: str, options: Options) -> Result:
    verdict = verdict_on(reading, page, command, options)
    lattice = (verdict.reading or reading).lattice
    placing = Placing(
        page.number, replace(lattice, points=page.to_units(lattice.points)), choose_ink(page.pixels, lattice)
    )
    return answer(source, number, verdict, command, options, placing)


def _no_grid(source: Source, seen: Scan, lang: str) -> Result:
    if any(candidate.lost is Rejection.TOO_LARGE for candidate in seen.candidates):
        raise LimitError("too-many-cells", limit=MAX_SIDE)
    bare = any(candidate.lost is Rejection.NO_NUMBERS for candidate in seen.candidates)
    return bare_result(source.name, "no-grid", Message("verdict.no-numbers" if bare else "verdict.no-grid"), lang)


def _late(source: Source, scanned: PageResult, document: Document, options: Options, *, last: bool) -> PageResult:
    text = Message("verdict.page-timeout", page=scanned.late, seconds=options.page_timeout)
    result = replace(bare_result(source.name, "timeout", text, options.lang), page=scanned.late)
    return replace(scanned, results=(result,), last=last, alone=document.page_count == 1, document=document)


def _warning(seen: Scan) -> Message | None:
    if seen.tesseract_trouble is None:
        return None
    return Message("note.network-alone", trouble=tesseract_error(seen.tesseract_trouble).text)


def _notes(scanned: PageResult, seen: Scan) -> Iterator[Message]:
    for reading, why in scanned.passed_over:
        yield Message(f"note.{why}", rows=reading.lattice.rows, cols=reading.lattice.cols)
    if scanned.puzzles and any(candidate.lost is Rejection.NO_NUMBERS for candidate in seen.candidates):
        yield Message("note.no-numbers")
