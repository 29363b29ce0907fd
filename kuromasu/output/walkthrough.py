"""Where a walkthrough goes: one file, or a folder of numbered pictures."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from kuromasu.errors import OutputError, file_errors
from kuromasu.output.drawing import Drawing
from kuromasu.output.files import make_folder, refuse_input, whole_file
from vision.draw.look import Look

if TYPE_CHECKING:
    from vision.io.page import Document

FORMATS = {".gif": "GIF", ".pdf": "PDF", ".html": "HTML", ".htm": "HTML"}
MEDIA_TYPES = {"GIF": "image/gif", "PDF": "application/pdf", "HTML": "text/html"}
FRAME_TAG = "step"


def is_folder(name: str) -> bool:
    """A name with no extension can be nothing else here."""
    return name.endswith(("/", os.sep)) or os.path.isdir(name) or not (Path(name).suffix or os.path.exists(name))


def format_for(name: str) -> str:
    if file_format := FORMATS.get(Path(name).suffix.lower() or ".gif"):
        return file_format
    raise OutputError("walkthrough-extension", name=name)


def write(file: BinaryIO, file_format: str, drawing: Drawing, look: Look, document: Document | None = None) -> None:
    from kuromasu.output.slides import Slides

    with file_errors():
        Slides(drawing, look, document).write(file, file_format)


def write_frames(folder: str, stem: str, drawing: Drawing, look: Look, document: Document | None = None) -> None:
    """As STEM.step-01.png and so on. Those of an earlier walkthrough under that name go, or two would be mixed."""
    from kuromasu.output.slides import Slides
    from vision.io.save import suits_jpeg, write_picture

    slides = Slides(drawing, look, document)
    digits = max(len(str(len(slides))), 2)
    names = [f"{stem}.{FRAME_TAG}-{number:0{digits}}.png" for number in range(1, len(slides) + 1)]
    make_folder(folder)
    for name in names:
        refuse_input(os.path.join(folder, name), drawing.source.path)
    for name, picture in zip(names, slides.pictures(), strict=True):
        with whole_file(os.path.join(folder, name)) as file, file_errors():
            write_picture(file, picture, "PNG", lossless=not suits_jpeg(picture))
    for name in set(os.listdir(folder)).difference(names):
        if re.fullmatch(rf"{re.escape(stem)}\.{FRAME_TAG}-[0-9]{{2,}}\.png", name):
            with suppress(OSError, OutputError):
                refuse_input(os.path.join(folder, name), drawing.source.path)
                os.remove(os.path.join(folder, name))
