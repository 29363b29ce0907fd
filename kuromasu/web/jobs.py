"""What a worker does for each route. The upload is only ever content: never a path, never an address.

A job's last item is its reply. It may yield None before that, for each page done, to earn more time.
"""

import json
import pickle
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from importlib import import_module
from io import BytesIO

from kuromasu.output.drawing import FileDrawing
from kuromasu.pipeline.examine import examine
from kuromasu.source import Source
from kuromasu.web.download import of_every_page, of_parts
from kuromasu.web.grids import grids_on, read_pages
from kuromasu.web.query import Query
from vision.io.formats import format_returned


@dataclass(frozen=True)
class Reply:
    body: bytes
    media_type: str = "application/json"
    headers: Mapping[str, str] = field(default_factory=dict)
    grids: Mapping[str, bytes] = field(default_factory=dict)  # for the cache, by their tickets


Work = Iterator[Reply | None]
RouteJob = Callable[[Source, Query], Work]


def records(source: Source, query: Query) -> Work:
    pages = examine(source, query.command, query.options)
    yield Reply(json.dumps([result.record() for page_result in pages for result in page_result.results]).encode())


def picture(source: Source, query: Query) -> Work:
    """The file that `-o` would write."""
    file, file_format = BytesIO(), format_returned(source.format)
    drawn = FileDrawing()
    for page_result in examine(source, query.command, query.options):
        for result in page_result.results:
            if result.drawing:
                drawn.add(result.drawing)
        if page_result.last:
            drawn.write(file, file_format, page_result.document)
    yield Reply(file.getvalue(), _media_type(file_format))


def report(source: Source, query: Query) -> Work:
    from kuromasu.report.render import in_one_file

    yield Reply(in_one_file(source, query.options), "text/html")


def view(source: Source, query: Query) -> Work:
    """The first of the pages that has a grid, or else the last."""
    from kuromasu.web.view import sheet

    assert isinstance(source.content, bytes)
    digest = sha256(source.content).hexdigest()
    for seen in read_pages(source, query.options):
        if not seen.results:
            yield None
            continue
        grids = {grid.ticket(digest, query.options): grid for grid in grids_on(seen)}
        body = _compact(sheet(digest, seen, grids, query.options, with_picture=query.with_picture))
        yield Reply(body, grids={ticket: pickle.dumps(grid) for ticket, grid in grids.items()})


def play(grid: bytes, query: Query) -> Work:
    """`grid` is from the cache, and never from a client."""
    from kuromasu.web.view import puzzle

    yield Reply(_compact(puzzle(pickle.loads(grid), query.command, query.options)))


def download(source: Source, query: Query) -> Work:
    """Its header counts the statuses, by which the page names the file."""
    if query.what == "all":
        batches = of_every_page(source, query.parts, query.options)
    else:
        batches = ([result] for result in of_parts(source, query.parts, query.options))
    drawn, statuses = FileDrawing(), Counter[str]()
    for batch in batches:
        for result in batch:
            assert result.drawing
            drawn.add(result.drawing)
            statuses[result.status] += 1
        yield None
    file, file_format = BytesIO(), format_returned(source.format)
    drawn.write(file, file_format)
    yield Reply(file.getvalue(), _media_type(file_format), {"Kuromasu-Statuses": json.dumps(statuses)})


def warm_up() -> None:
    """So that the first photo need not wait for OpenCV."""
    import_module("kuromasu.pipeline.pages")
    import_module("kuromasu.web.view")


def _compact(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


def _media_type(file_format: str) -> str:
    return "application/pdf" if file_format == "PDF" else f"image/{file_format.lower()}"
