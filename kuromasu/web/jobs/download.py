"""The results that go into the page's Download. Each puzzle has its own command and corrections."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from kuromasu.errors import KuromasuError, UsageError
from kuromasu.options import Corners, Options
from kuromasu.pipeline.board import Board
from kuromasu.pipeline.choice import choose
from kuromasu.pipeline.examine import examine
from kuromasu.result import Result
from kuromasu.source import Source
from kuromasu.web.jobs.query import Query
from kuromasu.web.jobs.view import pages_until_a_grid


def of_parts(source: Source, parts: Sequence[Query], options: Options) -> Iterator[list[Result]]:
    """Each part is one puzzle. A page is read once for all of its parts."""

    @lru_cache(maxsize=2)  # It holds a page as it was found, and as it was read with the user's corners.
    def boards(page: int, number: int | None, size: tuple[int, int] | None, corners: Corners | None) -> list[Board]:
        wanted, found = replace(options, pages=((page, page),), puzzle=number, size=size, corners=corners), []
        for picture in pages_until_a_grid(source, wanted):
            if picture.timed_out:
                raise KuromasuError("page-timeout", reason=picture.results[0].text)
            found += list(picture.boards)
        return found

    for part in parts:
        (page, number), own = _place(part), part.options
        is_outlined = own.size or own.corners  # That puzzle is then read again, alone.
        found = boards(page, number if is_outlined else None, own.size, own.corners)
        board = choose(found, 1 if is_outlined else number, lambda one: one.cell_count)
        if board is None:
            raise UsageError("no-such-puzzle", puzzle=number, count=0)
        result = replace(board.whole() if part.whole else board, options=own).run(part.command)
        assert result.drawing
        # What the player has set on the page is not in the file, so it is drawn too.
        overlay = replace(result.drawing.overlay, edits={**own.clues, **own.marks})
        shows_reading = result.drawing.shows_reading and not (part.command == "read" and own.marks)  # It is a game.
        yield [replace(result, drawing=replace(result.drawing, overlay=overlay, shows_reading=shows_reading))]


def of_every_page(source: Source, parts: Sequence[Query], options: Options) -> Iterator[list[Result]]:
    """Solves every puzzle, a page at a time. The parts replace the puzzles that the user has corrected."""
    for page in examine(source, "solve", options):
        results = dict(enumerate((result for result in page.results if result.status != "no-grid"), 1))
        corrected = [part for part in parts if _place(part)[0] == (page.number if page.document else 1)]
        for part, (result,) in zip(corrected, of_parts(source, corrected, options), strict=True):
            results[_place(part)[1]] = result
        yield list(results.values())
        if page.is_view:  # The other pictures of shots or a video cannot go into the same file.
            return


def _place(part: Query) -> tuple[int, int]:
    """Returns the part's page, and its number within that page."""
    pages, number = part.options.pages, part.options.puzzle
    return pages[0][0] if pages else 1, number if isinstance(number, int) else 1
