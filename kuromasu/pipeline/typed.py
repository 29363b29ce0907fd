"""Finds the boards in a text or a workbook."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from kuromasu.errors import InputError, KuromasuError, UsageError
from kuromasu.load import codecs
from kuromasu.messages import Message
from kuromasu.options import Options
from kuromasu.pipeline.board import Board
from kuromasu.pipeline.choice import choose
from kuromasu.pipeline.edges import with_true_edges
from kuromasu.pipeline.page_result import PageResult
from kuromasu.result import bare_result
from kuromasu.source import Source
from solver.formats import Typed

NO_GRID = ("text.no-grid", "text.empty", "text.link.no-puzzle")
TOO_LARGE = ("sheet-too-large", "text.too-large", "text.too-many-lines", "text.too-many-columns")


def find_in_text(source: Source, options: Options, *, as_typed: bool) -> Iterator[PageResult]:
    """Each sheet of a workbook is a page. One that cannot be read gets an error result, and the others go on."""
    every = codecs.typed_pages(source)
    grids, skipped = _with_puzzles({page: every[page - 1] for page in options.page_numbers(len(every))})
    if options.corners:
        raise UsageError("typed-has-no-picture")
    puzzles = list(enumerate(grids, 1))
    if options.for_one_puzzle and (chosen := choose(puzzles, options.puzzle, lambda pair: _cells(grids[pair[1]]))):
        puzzles = [chosen]
    for number, page in puzzles:
        last = page == puzzles[-1][1]
        found = PageResult(source, page, notes=skipped * last, last=last, alone=len(grids) == 1)
        try:
            if isinstance(typed := grids[page], InputError):
                raise typed
            grid = with_true_edges(typed, options, may_change=not as_typed)
            grid = replace(grid, notes=(*(Message("typed.skipped", line=line) for line in typed.skipped), *grid.notes))
            found = replace(found, boards=(Board(grid, options, source, page, number, found.alone),))
        except KuromasuError as error:
            if len(puzzles) == 1:
                raise
            failure = bare_result(source.name, "error", error.text, options.lang)
            found = replace(found, results=(replace(failure, page=page, puzzle=number),))
        yield found


def _with_puzzles(pages: Mapping[int, Typed | InputError]) -> tuple[dict[int, Typed | InputError], tuple[Message, ...]]:
    """Skips the pages that have no grid, or a table too large to be one. If all do, one is kept for its error."""
    reasons = {page: given.key for page, given in pages.items() if isinstance(given, InputError)}
    too_large = [page for page, key in reasons.items() if key in TOO_LARGE]
    if found := {page: given for page, given in pages.items() if reasons.get(page) not in NO_GRID + TOO_LARGE}:
        return found, tuple(Message("typed.large-sheet", page=page) for page in too_large)
    page = min(too_large or pages)
    return {page: pages[page]}, ()


def _cells(typed: Typed | InputError) -> int:
    return typed.rows * typed.cols if isinstance(typed, Typed) else 0
