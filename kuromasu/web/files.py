"""The file that a route gives back: a picture, a PDF or a walkthrough, as `-o` would write it."""

from collections.abc import Sequence
from io import BytesIO

from kuromasu.errors import OutputError, UsageError
from kuromasu.output import walkthrough
from kuromasu.output.file_drawing import FileDrawing
from kuromasu.output.names import usual_format
from kuromasu.result import Result
from kuromasu.web.query import Query
from vision.io.formats import PAGED_FORMATS
from vision.io.page import Document

MEDIA_TYPES = walkthrough.MEDIA_TYPES | {"SVG": "image/svg+xml"}


def drawn(results: Sequence[Result], query: Query, document: Document | None = None) -> tuple[bytes, str]:
    """Its content and its media type."""
    drawings, file = [result.drawing for result in results if result.drawing], BytesIO()
    if not drawings:
        late = [result for result in results if result.status == "timeout"]
        raise OutputError("page-timeout", reason=late[0].text) if late else OutputError("no-puzzle")
    if any(drawing.source.content != drawings[0].source.content for drawing in drawings):
        raise UsageError("which-puzzle")  # they lie in different frames or shots
    if query.command == "walkthrough":
        if len(drawings) > 1:
            raise UsageError("walkthrough-several")
        file_format = query.file_format or "GIF"
        walkthrough.write(file, file_format, drawings[0], query.look, document)
    else:
        file_format = query.file_format or usual_format(drawings[0].source.format, query.look)
        if file_format not in PAGED_FORMATS and len({drawing.page for drawing in drawings}) > 1:
            raise UsageError("pages-in-one", format=file_format, extension=".pdf")
        whole = FileDrawing(query.look)
        for drawing in drawings:
            whole.add(drawing)
        whole.write(file, file_format, document)
    return file.getvalue(), MEDIA_TYPES.get(file_format, f"image/{file_format.lower()}")
