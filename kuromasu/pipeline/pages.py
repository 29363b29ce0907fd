"""The pages of a picture or a PDF: scan each, choose its puzzles, and have them settled."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from time import perf_counter

import numpy as np

from kuromasu.errors import LimitError, UsageError
from kuromasu.messages import say
from kuromasu.options import Options
from kuromasu.output.describe import tesseract_error
from kuromasu.output.drawing import Placing
from kuromasu.pipeline.answer import answer
from kuromasu.pipeline.page_result import Examined
from kuromasu.result import Result
from kuromasu.source import Source
from kuromasu.trust import reconcile
from kuromasu.trust.verdict import Verdict
from solver.formats import MAX_SIDE
from vision.detect.locate import TOO_LARGE
from vision.draw.overlay import choose_ink
from vision.io.page import Document, Page
from vision.reading import Reading, Scan, TesseractError
from vision.scan import NO_NUMBERS, scan

Loader = Callable[[int], tuple[Page, float]]  # a page by its number, and the seconds that it took

OVERHANG = 0.25  # of the page: a given corner may lie this far outside it, as a cut-off grid's does


@dataclass(frozen=True, eq=False)
class _Sheet:
    """A page, scanned."""

    page: Page
    scan: Scan
    puzzles: dict[int, Reading]  # by their numbers in the file
    passed_over: Sequence[tuple[Reading, str]]
    load_seconds: float


def examine_pages(
    source: Source, document: Document, load: Loader, command: str, options: Options
) -> Iterator[Examined]:
    numbers = options.page_numbers(document.page_count)
    one = options.puzzle or options.clues or options.marks or options.size or options.corners
    sheets = [_chosen_sheet(load, numbers, options)] if one else _sheets(load, numbers, options)
    found = False
    for sheet in sheets:
        start = perf_counter()
        results = tuple(_result(source, sheet, number, command, options) for number in sheet.puzzles)
        last = bool(one) or sheet.page.number == numbers[-1]
        found = found or bool(results)
        yield Examined(
            results if found or not last else (_no_grid(source, sheet.scan, options.lang),),
            last=last,
            alone=len(numbers) == 1 and len(results) == 1 and not options.puzzle,
            document=document,
            page=sheet.page,
            scan=sheet.scan,
            seconds={"load": sheet.load_seconds, **sheet.scan.seconds, "solve": perf_counter() - start},
            notes=tuple(_notes(sheet, options.lang)),
            warning=_warning(sheet.scan, options.lang),
        )


def _sheets(load: Loader, numbers: Sequence[int], options: Options) -> Iterator[_Sheet]:
    count = 0
    for number in numbers:
        page, seconds = load(number)
        seen = _scan(page, options)
        chosen, passed_over = reconcile.choose(seen.readings)
        yield _Sheet(page, seen, dict(enumerate(chosen, count + 1)), passed_over, seconds)
        count += len(chosen)


def _chosen_sheet(load: Loader, numbers: Sequence[int], options: Options) -> _Sheet:
    """The page of the one puzzle that the options are about, with only that puzzle on it."""
    if options.corners and len(numbers) == 1:  # the corners say which puzzle, and it may be one that no search finds
        sheet = next(_sheets(load, numbers, options))
        return replace(sheet, puzzles=dict(enumerate(list(sheet.puzzles.values())[:1], options.puzzle or 1)))
    if options.corners and not options.puzzle:
        raise UsageError("corners-page", count=len(numbers))
    if not options.puzzle:
        return _only_sheet(_sheets(load, numbers, options))
    count = 0
    for sheet in _sheets(load, numbers, replace(options, size=None, corners=None)):
        if reading := sheet.puzzles.get(options.puzzle):
            if options.size or options.corners:
                return _looked_at_again(sheet, options.puzzle, options)
            return replace(sheet, puzzles={options.puzzle: reading})
        count += len(sheet.puzzles)
    if count or options.puzzle > 1:
        raise UsageError("no-such-puzzle", puzzle=options.puzzle, count=count)
    return _chosen_sheet(load, numbers, replace(options, puzzle=None)) if options.size else sheet


def _only_sheet(sheets: Iterator[_Sheet]) -> _Sheet:
    kept = None
    for sheet in sheets:
        if any(number > 1 for number in sheet.puzzles):
            raise UsageError("which-puzzle")
        kept = sheet if sheet.puzzles else kept
    return kept or sheet


def _looked_at_again(sheet: _Sheet, number: int, options: Options) -> _Sheet:
    """With a given size, a page may yield other grids than it did: the puzzle is the one in the same place."""
    old = sheet.puzzles[number].lattice.corners
    seen = _scan(sheet.page, options)
    reach = np.inf if options.corners else np.ptp(old, axis=0).min() / 2
    there = [r for r in seen.readings if np.linalg.norm(r.lattice.corners.mean(axis=0) - old.mean(axis=0)) < reach]
    if not there:
        seen = _scan(sheet.page, replace(options, corners=tuple(map(tuple, sheet.page.to_units(old)))))
        there = list(seen.readings)
    return replace(sheet, scan=seen, puzzles=dict(enumerate(there[:1], number)), passed_over=())


def _scan(page: Page, options: Options) -> Scan:
    corners = page.to_pixels(options.corners) if options.corners else None
    extent = np.array(page.pixels.shape[1::-1])
    if corners is not None and np.any(np.abs(corners / extent - 0.5) > 0.5 + OVERHANG):
        raise UsageError("corners-outside", width=round(extent[0] * page.unit), height=round(extent[1] * page.unit))
    try:
        return scan(page.pixels, reader=options.reader, size=options.size, corners=corners)
    except TesseractError as trouble:
        raise tesseract_error(trouble) from trouble


def verdict_on(reading: Reading, page: Page, command: str, options: Options) -> Verdict:
    options.check_cells(reading.lattice.rows, reading.lattice.cols)
    if command == "read":
        return reconcile.as_read(reading, clues=options.clues, marks=options.marks)
    return reconcile.settle(reading, page.pixels, clues=options.clues, marks=options.marks, timeout=options.timeout)


def _result(source: Source, sheet: _Sheet, number: int, command: str, options: Options) -> Result:
    page, reading = sheet.page, sheet.puzzles[number]
    verdict = verdict_on(reading, page, command, options)
    lattice = (verdict.reading or reading).lattice
    placing = Placing(
        page.number, replace(lattice, points=page.to_units(lattice.points)), choose_ink(page.pixels, lattice)
    )
    return answer(source, number, verdict, command, options, placing)


def _no_grid(source: Source, seen: Scan, lang: str) -> Result:
    if any(candidate.lost == TOO_LARGE for candidate in seen.candidates):
        raise LimitError("too-many-cells", limit=MAX_SIDE)
    bare = any(candidate.lost == NO_NUMBERS for candidate in seen.candidates)
    return Result(input=source.name, status="no-grid", message=say(lang, f"verdict.no-{'numbers' if bare else 'grid'}"))


def _warning(seen: Scan, lang: str) -> str | None:
    if seen.tesseract_trouble is None:
        return None
    return say(lang, "note.network-alone", trouble=tesseract_error(seen.tesseract_trouble).message(lang))


def _notes(sheet: _Sheet, lang: str) -> Iterator[str]:
    for reading, why in sheet.passed_over:
        yield say(lang, f"note.{why}", rows=reading.lattice.rows, cols=reading.lattice.cols)
    if sheet.puzzles and any(candidate.lost == NO_NUMBERS for candidate in sheet.scan.candidates):
        yield say(lang, "note.no-numbers")
