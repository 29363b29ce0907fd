"""Several shots, or a video: has each puzzle in them answered, on the picture that shows it best."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np
from PIL import Image

from kuromasu.errors import UsageError, file_errors
from kuromasu.messages import Message
from kuromasu.options import Options
from kuromasu.pipeline.found import Found
from kuromasu.pipeline.page_result import PageResult
from kuromasu.pipeline.pages import no_grid, placing_on, tesseract_warning
from kuromasu.pipeline.scans import scan_page
from kuromasu.pipeline.shots import Origin, Puzzle, Shot, gather, shots_of
from kuromasu.result import bare_result
from kuromasu.source import Source
from kuromasu.trust.join import View
from vision.deadline import OutOfTime, time_limit
from vision.io.page import Page
from vision.io.save import jpeg
from vision.reading import Reading, Scan
from vision.track.mosaic import Part, mosaic


@dataclass(frozen=True, eq=False)
class Shown:
    """A puzzle on its picture; or with no reading, a picture that has none."""

    shot: Shot
    reading: Reading | None = None
    number: int = 1
    inputs: tuple[str, ...] = ()


def examine_views(source: Source, command: str, options: Options) -> Iterator[PageResult]:
    """Each picture that is drawn on is a PageResult, and a file of its own."""
    try:
        gathered = gather(source, options)
        puzzles = _chosen(dict(enumerate(gathered.puzzles, 1)), options)
        shown = [_shown(puzzle, number) for number, puzzle in puzzles.items()]
        shown += [] if shown and options.for_one_puzzle else map(Shown, gathered.bare)
        pictures = [list(same) for _, same in groupby(shown, key=lambda one: one.shot)]
        for index, same in enumerate(pictures):
            answered = _answered(source, same, command, options, alone=len(shown) == 1 and not options.puzzle)
            notes = () if index else tuple(gathered.notes)
            yield from (replace(one, last=same is pictures[-1], notes=notes) for one in answered)
    except OutOfTime:
        text = Message("verdict.page-timeout", page=1, seconds=options.page_timeout)
        yield PageResult((replace(bare_result(source.name, "timeout", text, options.lang), page=1),), late=1)


def _chosen(puzzles: dict[int, Puzzle], options: Options) -> dict[int, Puzzle]:
    number = options.puzzle
    if number == "largest":
        number = max(puzzles, key=lambda one: len(puzzles[one].evidence.cells), default=None)
    if number is None:
        if options.for_one_puzzle and len(puzzles) > 1:
            raise UsageError("which-puzzle")
        return puzzles
    if number > max(len(puzzles), 1):
        raise UsageError("no-such-puzzle", puzzle=number, count=len(puzzles))
    return {number: puzzles[number]} if puzzles else {}


def _shown(puzzle: Puzzle, number: int) -> Shown:
    inputs = tuple(dict.fromkeys(shot.source.name for shot in shots_of(puzzle)))
    best = puzzle.best_view()
    shot, reading = best.origin
    if len(puzzle.views) == 1:
        return Shown(shot, reading, number, inputs)
    if puzzle.is_all_in(best) and reading.evidence.cut_off == puzzle.evidence.cut_off:
        return Shown(shot, replace(reading, evidence=puzzle.evidence), number, inputs)
    pixels, reading = mosaic((_part(view, puzzle) for view in puzzle.views), puzzle.evidence)
    source = replace(shot.source, content=jpeg(Image.fromarray(pixels)))
    seen = Scan((reading,), tesseract_trouble=shot.scan.tesseract_trouble)
    return Shown(Shot(source, 1, pixels.shape[:2], seen, shot.time), reading, number, inputs)


def _part(view: View[Origin], puzzle: Puzzle) -> Part:
    shot, reading = view.origin
    weights = np.reshape([view.clarities.get(place, 0) for place in puzzle.evidence.cells], (puzzle.evidence.rows, -1))
    with closing(shot.source.open()) as document, file_errors():
        return document.page(shot.page).pixels, reading.lattice, (view.top, view.left), weights


def _answered(
    source: Source, same: list[Shown], command: str, options: Options, *, alone: bool
) -> Iterator[PageResult]:
    shot = same[0].shot
    with closing(shot.source.open()) as document:
        with time_limit(options.page_timeout), file_errors():
            page = document.page(shot.page)
            same = [_overruled(one, page, options) for one in same]
        found = [
            Found(
                shot.source,
                one.number,
                one.reading,
                placing_on(page, one.reading.lattice),
                alone,
                shot.time,
                one.inputs if source.shots else (),
            )
            for one in same
            if one.reading
        ]
        yield PageResult(
            tuple(one.result(command, options) for one in found) or (no_grid(shot.source, shot.scan, options.lang),),
            alone=alone,
            source=shot.source,
            document=document,
            page=page,
            scan=shot.scan,
            puzzles={one.number: one.reading for one in found},
            seconds=shot.scan.seconds,
            warning=tesseract_warning(shot.scan),
        )


def _overruled(shown: Shown, page: Page, options: Options) -> Shown:
    """The size that was found only says that the grid is whole. Another, or corners, have this picture read again."""
    old = shown.reading
    if not (options.size or options.corners):
        return shown
    if old and not options.corners and options.size == (old.lattice.rows, old.lattice.cols):
        return replace(
            shown, reading=replace(old, lattice=replace(old.lattice, cut_off=()), evidence=old.evidence.whole())
        )
    middle = old.lattice.corners.mean(axis=0) if old else 0
    readings = scan_page(page, options).readings
    nearest = min(
        readings, key=lambda one: float(np.linalg.norm(one.lattice.corners.mean(axis=0) - middle)), default=None
    )
    return replace(shown, reading=nearest, inputs=(shown.shot.source.name,))
