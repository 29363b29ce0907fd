"""A worker keeps the last page that it read, in memory, so that a tap on a cell costs only the solving."""

from contextlib import closing
from dataclasses import replace
from hashlib import sha256

from kuromasu.errors import UsageError
from kuromasu.options import Options
from kuromasu.pipeline.answer import answer
from kuromasu.pipeline.examine import examine
from kuromasu.pipeline.page_result import PageResult
from kuromasu.pipeline.pages import verdict_on
from kuromasu.result import Result
from kuromasu.source import Source

FIRST_PAGES = ((1, 12),)  # where no page is asked for, these are searched for the first puzzle

_last: dict[tuple[object, ...], PageResult] = {}


def examine_page(source: Source, command: str, options: Options) -> PageResult:
    """As `examine`, for the first page that has a result. Puzzles are numbered within that page."""
    if source.format is None:
        return next(examine(source, command, options))
    seen = _as_read(source, replace(options, clues={}, marks={}, puzzle=None))
    found = [result for result in seen.results if result.verdict]
    chosen = [result for result in found if options.puzzle in (None, result.puzzle)]
    if found and not chosen:
        raise UsageError("no-such-puzzle", puzzle=options.puzzle, count=len(found))
    if len(chosen) > 1 and (options.clues or options.marks):
        raise UsageError("which-puzzle")
    return replace(seen, results=tuple(_again(source, seen, r, command, options) for r in chosen) or seen.results)


def _as_read(source: Source, options: Options) -> PageResult:
    assert isinstance(source.content, bytes)
    key = (sha256(source.content).digest(), options.reader, options.size, options.corners)
    if seen := _last.get((*key, options.pages)):
        return seen
    _last.clear()
    with closing(examine(source, "read", replace(options, pages=options.pages or FIRST_PAGES))) as pages:
        seen = next(page_result for page_result in pages if page_result.results)
    assert seen.page
    _last[(*key, ((seen.page.number, seen.page.number),))] = seen
    return seen


def _again(source: Source, seen: PageResult, read: Result, command: str, options: Options) -> Result:
    assert seen.page and read.puzzle and read.drawing and read.verdict and read.verdict.reading
    verdict = verdict_on(read.verdict.reading, seen.page, command, options)
    return answer(source, read.puzzle, verdict, command, options, read.drawing.placing)
