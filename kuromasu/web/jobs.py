"""What a worker does for each route. The upload is only ever content: never a path, never an address."""

import json
import pickle
from collections import Counter
from dataclasses import replace
from hashlib import sha256

from kuromasu.errors import KuromasuError, OutputError
from kuromasu.messages import Text
from kuromasu.pipeline.examine import examine
from kuromasu.report.render import in_one_file
from kuromasu.result import Result
from kuromasu.source import Source
from kuromasu.web.download import of_every_page, of_parts
from kuromasu.web.files import drawn
from kuromasu.web.grids import grids_on, read_pages
from kuromasu.web.query import Query
from kuromasu.web.reply import Reply, Work
from kuromasu.web.view import puzzle, sheet
from kuromasu.web.viewfinder import Viewer, look
from kuromasu.web.why import why


def records(source: Source, query: Query) -> Work:
    pages = examine(source, query.command, query.options)
    yield Reply(json.dumps([result.record() for page_result in pages for result in page_result.results]).encode())


def picture(source: Source, query: Query) -> Work:
    results: list[Result] = []
    for page_result in examine(source, query.command, query.options):
        results += map(_light, page_result.results)
        if page_result.last:
            own = not page_result.source or page_result.puzzles  # a shot with no grid is not what is drawn on
            yield Reply(*drawn(results, query, page_result.document if own else None))


def report(source: Source, query: Query) -> Work:
    yield Reply(in_one_file(source, query.options), "text/html")


def view(source: Source, query: Query) -> Work:
    """The first of the pages that has a grid, or else the last. One that is out of time is passed over, with a note."""
    digest, late = _digest(source), list[Text]()
    for seen in read_pages(source, query.options):
        if seen.late:
            late.append(seen.results[0].text)
        yield None
    if seen.late:
        raise KuromasuError("page-timeout", reason=late[-1])
    grids = {grid.ticket(digest, query.options): grid for grid in grids_on(seen)}
    body = _compact(sheet(digest, seen, grids, late, query.options, with_picture=query.with_picture))
    tickets = sorted(grids, key=query.ticket.__eq__)  # the one that is wanted comes last, in case they do not all fit
    yield Reply(body, grids={ticket: pickle.dumps(grids[ticket]) for ticket in tickets})


def play(grid: bytes, query: Query) -> Work:
    """`grid` is from the cache, and never from a client."""
    held, options = pickle.loads(grid), query.options
    held = held.whole() if query.whole else held
    yield Reply(_compact(why(held, options) if options.cell else puzzle(held, query.command, options)))


def frame(viewer: bytes | None, source: Source, query: Query) -> Work:
    """`viewer` is from the cache too. One that is forgotten starts afresh."""
    seen, shown = look(pickle.loads(viewer) if viewer else Viewer(), source, query)
    yield Reply(_compact(shown), viewers={query.ticket: pickle.dumps(seen)})


def download(source: Source, query: Query) -> Work:
    """Its header counts the statuses, by which the page names the file."""
    results: list[Result] = []
    for batch in (of_every_page if query.every else of_parts)(source, query.parts, query.options):
        results += map(_light, batch)
        yield None
    if query.command == "walkthrough" and results and not results[0].steps:
        raise OutputError("no-steps", reason=results[0].text)
    statuses = Counter(result.status for result in results)
    yield Reply(*drawn(results, query), {"Kuromasu-Statuses": json.dumps(statuses)})


def warm_up() -> Work:
    """To have imported this module is all, so that the first photo need not wait for OpenCV."""
    yield None


def _digest(source: Source) -> str:
    if source.shots:
        return sha256(" ".join(map(_digest, source.shots)).encode()).hexdigest()
    assert isinstance(source.content, bytes)
    return sha256(source.content).hexdigest()


def _compact(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


def _light(result: Result) -> Result:
    """Without the fields that hold pixels, which would add up over a long file."""
    return replace(result, verdict=None, reading=None, again=None)
