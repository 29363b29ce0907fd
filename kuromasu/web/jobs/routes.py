"""The job for each route. An upload is only ever content, and never a path or an address."""

import json
import pickle
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce
from typing import TYPE_CHECKING, Any

from kuromasu.errors import KuromasuError, OutputError
from kuromasu.messages import Text
from kuromasu.output import saving
from kuromasu.pipeline.board import Board
from kuromasu.pipeline.examine import examine
from kuromasu.result import Result
from kuromasu.source import Source
from kuromasu.web.jobs.download import of_every_page, of_parts
from kuromasu.web.jobs.notes import drawn_notes
from kuromasu.web.jobs.query import Query, Reply, Work
from kuromasu.web.jobs.view import (
    digest_of,
    holdable,
    page_view,
    pages_until_a_grid,
    puzzle_view,
    ticket_for,
    why,
    with_other_picture,
)
from kuromasu.web.jobs.viewfinder import Viewfinder, next_frame

if TYPE_CHECKING:
    from vision.io.page import Document


def records(source: Source, query: Query) -> Work:
    pages = examine(source, query.command, query.options)
    yield Reply(json.dumps([result.record() for page in pages for result in page.results]).encode())


def picture(source: Source, query: Query) -> Work:
    results: list[Result] = []
    for page in examine(source, query.command, query.options):
        results += map(_without_pixels, page.results)
        if page.last:
            is_drawn_on = page.boards or not page.is_view  # The last of several shots may have no grid.
            yield Reply(*_file(results, query, page.document if is_drawn_on else None))


def report(source: Source, query: Query) -> Work:
    from kuromasu.report.render import in_one_file  # The report is not part of the core.

    yield Reply(in_one_file(source, query.options), "text/html")


def view(source: Source, query: Query) -> Work:
    """Shows the first page that has a grid, or else the last. A page that runs out of time is skipped, with a note."""
    digest, timeouts = digest_of(source), list[Text]()
    views, boards = list[dict[str, Any]](), dict[str, Board]()
    for page in pages_until_a_grid(source, query.options):
        if page.timed_out:
            timeouts.append(page.results[0].text)
        elif page.boards:
            on_page = {ticket_for(board, digest): holdable(board) for board in page.boards}
            views.append(page_view(digest, page, on_page, timeouts, query))
            boards |= on_page
        yield None
    if page.timed_out and not views:
        raise KuromasuError("page-timeout", reason=timeouts[-1])
    body = _compact(reduce(with_other_picture, views or [page_view(digest, page, {}, timeouts, query)]))
    tickets = sorted(boards, key=query.ticket.__eq__)  # The one that is wanted comes last, in case they do not all fit.
    yield Reply(body, hold={ticket: pickle.dumps(boards[ticket]) for ticket in tickets})


def play(_: Source, query: Query) -> Work:
    assert query.held
    board = replace(pickle.loads(query.held), options=query.options)
    board = board.whole() if query.whole else board
    if query.notes:
        yield Reply(_compact(drawn_notes(board, query)))
    else:
        yield Reply(_compact(why(board) if query.options.cell else puzzle_view(board, query.command)))


def frame(source: Source, query: Query) -> Work:
    """A viewfinder that the cache has forgotten starts afresh."""
    state, reply = next_frame(pickle.loads(query.held) if query.held else Viewfinder(), source, query)
    yield Reply(_compact(reply), hold={query.ticket: pickle.dumps(state)})


def download(source: Source, query: Query) -> Work:
    """The reply's header counts the statuses, from which the page names the file."""
    results: list[Result] = []
    for batch in (of_every_page if query.every else of_parts)(source, query.parts, query.options):
        results += map(_without_pixels, batch)
        yield None
    if query.command == "walkthrough" and results and not results[0].steps:
        raise OutputError("no-steps", reason=results[0].text)
    statuses = Counter(result.status for result in results)
    yield Reply(*_file(results, query), {"Kuromasu-Statuses": json.dumps(statuses)})


JOBS: dict[str, Callable[[Source, Query], Work]] = {
    job.__name__: job for job in (records, picture, report, view, play, frame, download)
}


def _file(results: Sequence[Result], query: Query, document: "Document | None" = None) -> tuple[bytes, str]:
    """Returns the file that `-o` would write, and its media type."""
    if drawings := [result.drawing for result in results if result.drawing]:
        return saving.in_memory(drawings, query.file_format, query.look, document)
    timeout = next((result for result in results if result.status == "timeout"), None)
    raise OutputError("page-timeout", reason=timeout.text) if timeout else OutputError("no-puzzle")


def _compact(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


def _without_pixels(result: Result) -> Result:
    """The pixels that a result refers to would add up over a long file."""
    return replace(result, verdict=None, reading=None, again=None)
