"""Finds the one puzzle of a file that `--puzzle`, or an overruling option, is about."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from kuromasu.errors import UsageError
from kuromasu.options import Options
from kuromasu.pipeline.page_result import PageResult
from kuromasu.pipeline.scans import scan_page, scanned_pages
from vision.deadline import OutOfTime, time_limit
from vision.io.page import Document


def chosen_page(document: Document, numbers: Sequence[int], options: Options) -> PageResult:
    """The page of the one puzzle that the options are about, with only that puzzle on it."""
    if options.puzzle == "largest":
        return _largest_page(document, numbers, options)
    if options.corners and len(numbers) == 1:  # the corners say which puzzle, and it may be one that no search finds
        scanned = next(scanned_pages(document, numbers, options))
        return replace(scanned, puzzles=dict(enumerate(list(scanned.puzzles.values())[:1], options.puzzle or 1)))
    if options.corners and not options.puzzle:
        raise UsageError("corners-page", count=len(numbers))
    if not options.puzzle:
        return _only_page(scanned_pages(document, numbers, options))
    count = 0
    for scanned in scanned_pages(document, numbers, replace(options, size=None, corners=None)):
        if scanned.late:  # the puzzles after it cannot be counted
            return scanned
        if reading := scanned.puzzles.get(options.puzzle):
            if options.size or options.corners:
                return _looked_at_again(scanned, options.puzzle, options)
            return replace(scanned, puzzles={options.puzzle: reading})
        count += len(scanned.puzzles)
    if count or options.puzzle > 1:
        raise UsageError("no-such-puzzle", puzzle=options.puzzle, count=count)
    return chosen_page(document, numbers, replace(options, puzzle=None)) if options.size else scanned


def _largest_page(document: Document, numbers: Sequence[int], options: Options) -> PageResult:
    """Of grids with as many cells, the first."""
    if options.corners:
        return chosen_page(document, numbers, replace(options, puzzle=None))
    kept, most = None, 0
    for scanned in scanned_pages(document, numbers, replace(options, size=None)):
        if scanned.late:
            return scanned
        for number, reading in scanned.puzzles.items():
            if (cells := reading.lattice.rows * reading.lattice.cols) > most:
                kept, most = replace(scanned, puzzles={number: reading}), cells
    if options.size:
        alone = replace(options, puzzle=None)
        return _looked_at_again(kept, min(kept.puzzles), options) if kept else chosen_page(document, numbers, alone)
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
        with time_limit(options.page_timeout):
            return _in_the_same_place(scanned, number, options)
    except OutOfTime:
        return PageResult(late=scanned.page.number)


def _in_the_same_place(scanned: PageResult, number: int, options: Options) -> PageResult:
    """With a given size, a page may yield other grids than it did: the puzzle is the one in the same place."""
    assert scanned.page
    old = scanned.puzzles[number].lattice.corners
    seen = scan_page(scanned.page, options)
    reach = np.inf if options.corners else np.ptp(old, axis=0).min() / 2
    there = [r for r in seen.readings if np.linalg.norm(r.lattice.corners.mean(axis=0) - old.mean(axis=0)) < reach]
    if not there:
        seen = scan_page(scanned.page, replace(options, corners=tuple(map(tuple, scanned.page.to_units(old)))))
        there = list(seen.readings)
    return replace(scanned, scan=seen, puzzles=dict(enumerate(there[:1], number)), passed_over=())
