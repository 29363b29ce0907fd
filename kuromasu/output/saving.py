"""Makes pictures and files of drawings, for the commands, Python and the web page alike.

This is the core's only way to the drawing libraries. They are imported only when something is drawn.
"""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterator, Sequence
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from kuromasu.errors import UsageError, file_errors
from kuromasu.messages import Message, word
from kuromasu.output.files import Guard, always, make_folder
from kuromasu.output.looks import WALKTHROUGH_LOOK, LookKeywords, checked_look
from kuromasu.output.names import FRAME_TAG, Numbering, format_for, is_folder
from kuromasu.output.unused import unused_options
from kuromasu.present.drawing import Drawing
from vision.draw.look import Look
from vision.io.formats import PAGED_FORMATS

if TYPE_CHECKING:
    from PIL.Image import Image

    from kuromasu.output.file_drawing import FileDrawing
    from vision.io.page import Document

NOTEBOOK_SIDE = 900  # pixels
MEDIA_TYPES = {"PDF": "application/pdf", "HTML": "text/html", "SVG": "image/svg+xml"}  # Others are image/FORMAT.


def write(
    file: BinaryIO, drawings: Sequence[Drawing], file_format: str, look: Look, document: Document | None = None
) -> list[Message]:
    """Writes one input's drawings, and returns notes for the user. An open `document` saves decoding it again."""
    if not drawings[0].slides:
        file_drawing(drawings, look).write(file, file_format, document)
        return []
    from kuromasu.output.slides import Slideshow

    with file_errors():
        (show := Slideshow(drawings[0], look, document)).write(file, file_format)
    return show.remarks


def write_frames(
    guard: Guard, numbering: Numbering, drawing: Drawing, look: Look, document: Document | None = None
) -> list[Message]:
    """Writes a walkthrough as numbered pictures, and returns notes for the user."""
    from kuromasu.output.slides import Slideshow

    make_folder(numbering.folder)
    with file_errors():
        frames = (show := Slideshow(drawing, look, document)).pngs()
    digits = max(len(str(len(frames))), 2)
    endings = [f".{FRAME_TAG}-{number:0{digits}}.png" for number in range(1, len(frames) + 1)]
    first, *_ = guard.write_set(([stem + ending for ending in endings] for stem in numbering.paths()), frames)
    renamed = first != numbering.path(1, endings[0])
    return show.remarks + [Message("note.frames-renamed", name=first)] * renamed


def file_drawing(drawings: Sequence[Drawing], look: Look) -> FileDrawing:
    from kuromasu.output.file_drawing import FileDrawing

    return FileDrawing(drawings, look)


def in_memory(
    drawings: Sequence[Drawing], file_format: str | None, look: Look, document: Document | None = None
) -> tuple[bytes, str]:
    """Returns the file's content and its media type."""
    first, file = drawings[0], BytesIO()
    file_format = file_format or format_for("", first, look)
    if any(drawing.source.content != first.source.content for drawing in drawings):
        raise UsageError("which-puzzle")  # They lie in different frames or shots.
    if first.slides and len(drawings) > 1:
        raise UsageError("walkthrough-several")
    if file_format not in PAGED_FORMATS and any(drawing.page != first.page for drawing in drawings):
        raise UsageError("pages-in-one", format=file_format, extension=".pdf")
    write(file, drawings, file_format, look, document)
    return file.getvalue(), MEDIA_TYPES.get(file_format, f"image/{file_format.lower()}")


def save(
    drawing: Drawing, target: str | os.PathLike[str] | BinaryIO, extension: str | None, keywords: LookKeywords
) -> Path | None:
    """Does the work of `Result.save`. It may replace any file but the source."""
    is_path = isinstance(target, str | os.PathLike)
    name = os.fspath(target) if isinstance(target, str | os.PathLike) else getattr(target, "name", "")
    name = name if isinstance(name, str) else ""  # An open file may be known only by its descriptor.
    guard = Guard(may_replace=always).protecting(drawing.source)
    guard.refuse_input(name)
    look = look_for(drawing, keywords, WALKTHROUGH_LOOK if drawing.slides else drawing.look)
    if drawing.slides and is_path and extension is None and is_folder(name, walkthrough=True):
        numbering = Numbering(name, drawing.source.path.stem if drawing.source.path else "puzzle")
        _warn(write_frames(Guard(), numbering, drawing, look), drawing.lang)
        return Path(name)
    file_format = format_for(name if extension is None else f"file.{extension.lstrip('.')}", drawing, look)

    def content(file: BinaryIO) -> None:
        _warn(write(file, [drawing], file_format, look), drawing.lang)

    if isinstance(target, str | os.PathLike):
        return Path(guard.write(name, content))
    guard.write_stream(target, name, content)
    return None


def frames(drawing: Drawing, keywords: LookKeywords) -> Iterator[Image]:
    from kuromasu.output.slides import Slideshow

    return Slideshow(drawing, look_for(drawing, keywords, WALKTHROUGH_LOOK)).pictures()


def look_for(drawing: Drawing, keywords: LookKeywords, default: Look) -> Look:
    """Checks a Python caller's drawing options, and warns of any that have no effect."""
    look = checked_look(keywords, default)
    _warn(list(unused_options(drawing, look, prefix="")), drawing.lang)
    return look


def notebook_png(picture: Image) -> bytes:
    """Reduces the picture in place, and encodes it without its metadata."""
    picture.thumbnail((NOTEBOOK_SIDE, NOTEBOOK_SIDE))
    picture.info.clear()
    picture.save(file := BytesIO(), "PNG")
    return file.getvalue()


def _warn(notes: Sequence[Message], lang: str) -> None:
    for note in notes:
        warnings.warn(word(note, lang), RuntimeWarning, stacklevel=1)
