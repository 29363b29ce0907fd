"""Writes a walkthrough to one file, or to a folder of numbered pictures."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from kuromasu.errors import OutputError, file_errors
from kuromasu.messages import Message
from kuromasu.output.files import Guard, make_folder
from kuromasu.output.names import Numbering
from kuromasu.present.drawing import Drawing
from vision.draw.look import Look

if TYPE_CHECKING:
    from vision.io.page import Document

FORMATS = {".gif": "GIF", ".pdf": "PDF", ".html": "HTML", ".htm": "HTML"}
MEDIA_TYPES = {"GIF": "image/gif", "PDF": "application/pdf", "HTML": "text/html"}
FRAME_TAG = "step"


def is_folder(name: str) -> bool:
    """Whether the name means a folder. A new name with no extension does, since it gives no format."""
    return name.endswith(("/", os.sep)) or os.path.isdir(name) or not (Path(name).suffix or os.path.exists(name))


def format_for(name: str) -> str:
    if file_format := FORMATS.get(Path(name).suffix.lower() or ".gif"):
        return file_format
    raise OutputError("walkthrough-extension", name=name)


def write(
    file: BinaryIO, file_format: str, drawing: Drawing, look: Look, document: Document | None = None
) -> list[Message]:
    """Returns notes for the user."""
    from kuromasu.output.slides import Slideshow  # It is imported late, since it loads the image libraries.

    with file_errors():
        (show := Slideshow(drawing, look, document)).write(file, file_format)
    return show.remarks


def write_frames(
    guard: Guard, numbering: Numbering, drawing: Drawing, look: Look, document: Document | None = None
) -> list[Message]:
    """Writes NAME.step-01.png and so on. Returns notes for the user."""
    from kuromasu.output.slides import Slideshow

    make_folder(numbering.folder)
    with file_errors():
        frames = (show := Slideshow(drawing, look, document)).pngs()
    digits = max(len(str(len(frames))), 2)
    endings = [f".{FRAME_TAG}-{number:0{digits}}.png" for number in range(1, len(frames) + 1)]
    first, *_ = guard.write_set(([stem + ending for ending in endings] for stem in numbering.paths()), frames)
    renamed = first != numbering.path(1, endings[0])
    return show.remarks + [Message("note.frames-renamed", name=first)] * renamed
