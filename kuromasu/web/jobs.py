"""What a worker does for each route. The upload is only ever content: never a path, never an address."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from io import BytesIO

from kuromasu.output.drawing import FileDrawing
from kuromasu.pipeline.examine import examine
from kuromasu.source import Source
from kuromasu.web.query import Query
from vision.io.formats import format_returned


@dataclass(frozen=True)
class Reply:
    body: bytes
    media_type: str = "application/json"


RouteJob = Callable[[Source, Query], Reply]


def records(source: Source, query: Query) -> Reply:
    pages = examine(source, query.command, query.options)
    return Reply(json.dumps([result.record() for page_result in pages for result in page_result.results]).encode())


def view(source: Source, query: Query) -> Reply:
    from kuromasu.web.view import page_view

    return Reply(json.dumps(page_view(source, query), separators=(",", ":")).encode())


def picture(source: Source, query: Query) -> Reply:
    """The file that `-o` would write."""
    file, file_format = BytesIO(), format_returned(source.format)
    drawn = FileDrawing()
    for page_result in examine(source, query.command, query.options):
        for result in page_result.results:
            if result.drawing:
                drawn.add(result.drawing)
        if page_result.last:
            drawn.write(file, file_format, page_result.document)
    return Reply(file.getvalue(), "application/pdf" if file_format == "PDF" else f"image/{file_format.lower()}")


def report(source: Source, query: Query) -> Reply:
    from kuromasu.report.render import in_one_file

    return Reply(in_one_file(source, query.options), "text/html")


def warm_up() -> None:
    """So that the first photo need not wait for OpenCV."""
    import_module("kuromasu.pipeline.pages")
    import_module("kuromasu.web.view")
