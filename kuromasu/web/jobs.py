"""What a worker does for each route. The upload is only ever content: never a path, never an address."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from io import BytesIO
from typing import TYPE_CHECKING

from kuromasu.errors import OutputError, file_errors
from kuromasu.pipeline.examine import examine
from kuromasu.source import Source
from kuromasu.web.query import Query
from kuromasu.web.wording import for_page
from vision.io.formats import format_returned

if TYPE_CHECKING:
    from vision.io.page import Shape


@dataclass(frozen=True)
class Reply:
    body: bytes
    media_type: str = "application/json"


Job = Callable[[Source, Query], Reply]


def records(source: Source, query: Query) -> Reply:
    pages = examine(source, query.command, query.options)
    return Reply(json.dumps([result.record() for examined in pages for result in examined.results]).encode())


def view(source: Source, query: Query) -> Reply:
    from kuromasu.web.view import page_view

    return Reply(json.dumps(page_view(source, query), separators=(",", ":")).encode())


def picture(source: Source, query: Query) -> Reply:
    """The file that `-o` would write."""
    file, file_format = BytesIO(), format_returned(source.format)
    shapes: dict[int, list[Shape]] = {}
    for examined in examine(source, query.command, query.options):
        drawings = [result.drawing for result in examined.results if result.drawing]
        for drawing in drawings:
            shapes.setdefault(drawing.page, []).extend(drawing.shapes())
        if examined.last and not shapes:
            raise OutputError("no-puzzle")
        if examined.last and examined.document:
            with file_errors():
                examined.document.write(file, shapes, file_format)
        elif examined.last:
            drawings[0].write(file, file_format)
    return Reply(file.getvalue(), "application/pdf" if file_format == "PDF" else f"image/{file_format.lower()}")


def report(source: Source, query: Query) -> Reply:
    from kuromasu.report.render import in_one_file

    return Reply(in_one_file(source, query.options, partial(for_page, lang=query.options.lang)), "text/html")


def warm_up() -> None:
    """So that the first photo need not wait for OpenCV."""
    import_module("kuromasu.pipeline.pages")
    import_module("kuromasu.web.view")
