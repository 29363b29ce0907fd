"""Finds the boards in several shots or a video. Each is placed on the picture that shows it best."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from kuromasu.errors import file_errors
from kuromasu.load import codecs
from kuromasu.options import Options
from kuromasu.pipeline.board import Board
from kuromasu.pipeline.choice import choose
from kuromasu.pipeline.page_result import PageResult, timed_out
from kuromasu.pipeline.scans import rescan, with_no_grid
from kuromasu.pipeline.shots import JoinedShots, Origin, ScannedShot, gather, shots_of
from kuromasu.source import Source
from kuromasu.trust.join import View
from vision.deadline import OutOfTime, time_limit
from vision.evidence import Place
from vision.io.page import Page
from vision.reading import Reading, Scan
from vision.track.mosaic import Part, mosaic


@dataclass(frozen=True, eq=False)
class _Placed:
    """A puzzle on the picture that it will be drawn on. With no reading, it stands for a picture with no puzzle."""

    shot: ScannedShot
    reading: Reading | None = None
    number: int = 1
    inputs: tuple[str, ...] = ()
    legible: tuple[frozenset[Place], ...] = ()  # the cells that each input shows


def find_in_views(source: Source, options: Options) -> Iterator[PageResult]:
    """Yields each picture that is to be drawn on as a page of its own."""
    try:
        gathered = gather(source, options)
        puzzles = list(enumerate(gathered.puzzles, 1))
        if options.for_one_puzzle:
            chosen = choose(puzzles, options.puzzle, lambda pair: len(pair[1].evidence.cells))
            puzzles = [chosen] if chosen else []
        placed = [_on_best_picture(puzzle, number) for number, puzzle in puzzles]
        placed += [] if placed and options.for_one_puzzle else map(_Placed, gathered.without_grid)
        pictures = [list(same) for _, same in groupby(placed, key=lambda one: one.shot)]
        alone = len(placed) == 1 and not options.puzzle
        for same in pictures:
            shot, notes = same[0].shot, tuple(gathered.notes) if same is pictures[0] else ()
            last = same is pictures[-1]
            found = PageResult(shot.source, shot.page, notes=notes, last=last, alone=alone, is_view=True)
            with closing(codecs.open_document(shot.source)) as document:
                with time_limit(options.page_timeout), file_errors():
                    page = document.page(shot.page)
                    boards = tuple(_boards(same, page, options, alone=alone, joined=bool(source.shots)))
                found = replace(found, document=document, page=page, scan=shot.scan, seconds=shot.scan.seconds)
                yield replace(found, boards=boards) if boards else with_no_grid(found, options.lang)
    except OutOfTime:
        yield timed_out(PageResult(source), options)


def _on_best_picture(puzzle: JoinedShots, number: int) -> _Placed:
    """Takes the best view if that shows the whole puzzle, and otherwise stitches a mosaic of them all."""
    inputs = tuple(dict.fromkeys(shot.source.name for shot in shots_of(puzzle)))
    legible = tuple(_legible_in(puzzle, name) for name in inputs)
    best = puzzle.best_view()
    shot, reading = best.origin
    if len(puzzle.views) == 1:
        evidence = replace(reading.evidence, faults=puzzle.evidence.faults)
        return _Placed(shot, replace(reading, evidence=evidence), number, inputs)
    if puzzle.is_all_in(best) and reading.evidence.cut_off == puzzle.evidence.cut_off:
        return _Placed(shot, replace(reading, evidence=puzzle.evidence), number, inputs, legible)
    pixels, reading = mosaic((_part(view, puzzle) for view in puzzle.views), puzzle.evidence)
    source = replace(shot.source, content=codecs.jpeg(pixels))
    scan = Scan((reading,), tesseract_trouble=shot.scan.tesseract_trouble)
    return _Placed(ScannedShot(source, 1, pixels.shape[:2], scan, shot.time), reading, number, inputs, legible)


def _legible_in(puzzle: JoinedShots, name: str) -> frozenset[Place]:
    views = (view for view in puzzle.views if view.origin[0].source.name == name)
    return frozenset(place for view in views for place in view.legible)


def _part(view: View[Origin], puzzle: JoinedShots) -> Part:
    shot, reading = view.origin
    weights = np.reshape([view.clarities.get(place, 0) for place in puzzle.evidence.cells], (puzzle.evidence.rows, -1))
    with closing(codecs.open_document(shot.source)) as document, file_errors():
        return document.page(shot.page).pixels, reading.lattice, (view.top, view.left), weights


def _boards(placed: Sequence[_Placed], page: Page, options: Options, *, alone: bool, joined: bool) -> Iterator[Board]:
    """If the user gives the size that was found, the grid is whole. Another size, or corners, need another scan."""
    for one in placed:
        reading, inputs, legible, shot = one.reading, one.inputs, one.legible, one.shot
        if reading and not options.corners and options.size == (reading.lattice.rows, reading.lattice.cols):
            reading = reading.whole()
        elif options.size or options.corners:
            reading, inputs, legible = rescan(page, reading, options)[1], (shot.source.name,), ()
        if reading:
            board = replace(Board.on_page(page, reading, options), source=shot.source, number=one.number, alone=alone)
            yield replace(board, time=shot.time, inputs=inputs if joined else (), legible=legible)
