"""The pages of a picture or a PDF: has the puzzles on each settled and answered."""

from collections.abc import Iterator
from dataclasses import replace
from time import perf_counter

from kuromasu.errors import LimitError
from kuromasu.messages import Message
from kuromasu.options import Options
from kuromasu.output.describe import tesseract_error
from kuromasu.output.drawing import Placing
from kuromasu.pipeline.choice import chosen_page
from kuromasu.pipeline.found import Found
from kuromasu.pipeline.page_result import PageResult
from kuromasu.pipeline.scans import scanned_pages
from kuromasu.result import Result, bare_result
from kuromasu.source import Source
from solver.formats import MAX_SIDE
from vision.draw.layers import choose_ink
from vision.io.page import Document, Page
from vision.lattice import Lattice
from vision.reading import Rejection, Scan

WORTH_A_NOTE = 5  # rows and columns; a smaller scrap of grid is mostly a row of buttons or a few words


def examine_pages(source: Source, document: Document, command: str, options: Options) -> Iterator[PageResult]:
    numbers, found = options.page_numbers(document.page_count), False
    one = options.for_one_puzzle
    for scanned in [chosen_page(document, numbers, options)] if one else scanned_pages(document, numbers, options):
        page, seen, start = scanned.page, scanned.scan, perf_counter()
        if not (page and seen):
            found = True
            yield _late(source, scanned, document, options, last=one or scanned.late == numbers[-1])
            continue
        alone = len(numbers) == len(scanned.puzzles) == 1 and not options.puzzle
        results = tuple(
            Found(source, number, reading, placing_on(page, reading.lattice), alone).result(command, options)
            for number, reading in scanned.puzzles.items()
        )
        last = one or page.number == numbers[-1]
        found = found or bool(results)
        yield replace(
            scanned,
            results=results if found or not last else (no_grid(source, seen, options.lang),),
            last=last,
            alone=alone,
            document=document,
            seconds={**scanned.seconds, **seen.seconds, "solve": perf_counter() - start},
            notes=tuple(_notes(scanned, seen)),
            warning=tesseract_warning(seen),
        )


def placing_on(page: Page, lattice: Lattice) -> Placing:
    return Placing(
        page.number, replace(lattice, points=page.to_units(lattice.points)), choose_ink(page.pixels, lattice)
    )


def no_grid(source: Source, seen: Scan, lang: str) -> Result:
    if any(candidate.lost is Rejection.TOO_LARGE for candidate in seen.candidates):
        raise LimitError("too-many-cells", limit=MAX_SIDE)
    bare = any(candidate.lost is Rejection.NO_NUMBERS for candidate in seen.candidates)
    return bare_result(source.name, "no-grid", Message("verdict.no-numbers" if bare else "verdict.no-grid"), lang)


def _late(source: Source, scanned: PageResult, document: Document, options: Options, *, last: bool) -> PageResult:
    text = Message("verdict.page-timeout", page=scanned.late, seconds=options.page_timeout)
    result = replace(bare_result(source.name, "timeout", text, options.lang), page=scanned.late)
    return replace(scanned, results=(result,), last=last, alone=document.page_count == 1, document=document)


def tesseract_warning(seen: Scan) -> Message | None:
    if seen.tesseract_trouble is None:
        return None
    return Message("note.network-alone", trouble=tesseract_error(seen.tesseract_trouble).text)


def _notes(scanned: PageResult, seen: Scan) -> Iterator[Message]:
    for reading, why in scanned.passed_over:
        rows, cols = reading.lattice.rows, reading.lattice.cols
        if min(rows, cols) >= WORTH_A_NOTE or reading.evidence.is_whole:
            yield Message(f"note.{why}", rows=rows, cols=cols)
    bare = (one.size for one in seen.candidates if one.lost is Rejection.NO_NUMBERS and one.size)
    if scanned.puzzles and any(min(size) >= WORTH_A_NOTE for size in bare):
        yield Message("note.no-numbers")
