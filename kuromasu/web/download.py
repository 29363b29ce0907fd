"""The file that the page's Download makes: the input, with several puzzles' own results drawn on it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from kuromasu.errors import KuromasuError, UsageError
from kuromasu.options import Corners, Options
from kuromasu.pipeline.examine import examine
from kuromasu.result import Result
from kuromasu.source import Source
from kuromasu.web.grids import HeldGrid, grids_on, read_pages
from kuromasu.web.query import Query


def of_parts(source: Source, parts: Sequence[Query], options: Options) -> Iterator[list[Result]]:
    """Each part is one puzzle, with its own command and corrections. A page is read once for all of its parts."""

    @lru_cache(maxsize=2)  # the page as it was found, and one outline on it
    def grids(page: int, size: tuple[int, int] | None, corners: Corners | None) -> tuple[Source, list[HeldGrid]]:
        *_, seen = read_pages(source, replace(options, pages=((page, page),), size=size, corners=corners))
        if seen.late:
            raise KuromasuError("page-timeout", reason=seen.results[0].text)
        return seen.source or source, grids_on(seen)

    for part in parts:
        page, number = _place(part)
        ground, found = grids(page, part.options.size, part.options.corners)
        index = 0 if part.options.corners else number - 1
        if index >= len(found):
            raise UsageError("no-such-puzzle", puzzle=number, count=len(found))
        grid = found[index].whole() if part.whole else found[index]
        yield [_with_edits(grid.answer(ground, part.command, part.options), part.options)]


def of_every_page(source: Source, parts: Sequence[Query], options: Options) -> Iterator[list[Result]]:
    """Every puzzle solved, a page at a time. The parts stand in for the puzzles that the user has corrected."""
    for seen in examine(source, "solve", options):
        page = seen.page.number if seen.page else seen.late or 1
        results = dict(enumerate((result for result in seen.results if result.status != "no-grid"), 1))
        corrected = [part for part in parts if _place(part)[0] == page]
        for part, (result,) in zip(corrected, of_parts(source, corrected, options), strict=True):
            results[_place(part)[1]] = result
        yield list(results.values())
        if seen.source:  # of shots or a video, the page shows one picture
            return


def _with_edits(result: Result, options: Options) -> Result:
    """What the player set on the page is not in the file, so it is drawn too."""
    assert result.drawing
    overlay = replace(result.drawing.overlay, edits={**options.clues, **options.marks})
    return replace(result, drawing=replace(result.drawing, overlay=overlay))


def _place(part: Query) -> tuple[int, int]:
    """Its page, and its number within that page."""
    pages, number = part.options.pages, part.options.puzzle
    return pages[0][0] if pages else 1, number if isinstance(number, int) else 1
