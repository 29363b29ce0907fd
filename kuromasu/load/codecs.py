"""The core's only way to the libraries that decode and encode files. A browser can replace this one module.

Each function imports its own libraries, so that an input loads only those that it needs.
"""

from __future__ import annotations

from collections.abc import Generator, Sequence
from typing import TYPE_CHECKING

from kuromasu.errors import InputError, file_errors
from kuromasu.source import Source, parse_text
from solver.formats import Typed
from vision.io.formats import ANIMATED_FORMATS, HEAD, VIDEO_EXTENSIONS, is_svg

if TYPE_CHECKING:
    from vision.arrays import Pixels
    from vision.io.frames import Frame
    from vision.io.page import Document


def open_document(source: Source) -> Document:
    """Opens a picture or a PDF."""
    assert not isinstance(source.content, str)
    with file_errors():
        if isinstance(source.content, bytes) and source.format == "PDF":
            from kuromasu.workers.renderer import RendererProcess
            from vision.io.pdf.document import Pdf

            return Pdf(source.content, RendererProcess)
        from vision.io.images.document import ImageDocument

        return ImageDocument(source.content)


def typed_pages(source: Source) -> list[Typed | InputError]:
    """Returns the puzzle on each page of a text or a workbook, or the reason why that page cannot be read."""
    if isinstance(source.content, str):
        return [parse_text(source.content)]
    from kuromasu.load import text_files

    assert isinstance(source.content, bytes)
    if is_svg(source.content[:HEAD]):
        raise InputError("svg")
    return text_files.typed_pages(source.content)


def is_video(source: Source) -> bool:
    """An animation counts as a video."""
    if source.format not in ANIMATED_FORMATS or not isinstance(source.content, bytes):
        return source.format in VIDEO_EXTENSIONS
    from vision.io.images.animation import is_animated

    return is_animated(source.content)


def frames(source: Source) -> Generator[Frame, None, None]:
    """The frames of a video or an animation."""
    assert isinstance(source.content, bytes) and source.format
    if source.format in ANIMATED_FORMATS:
        from vision.io.images.animation import animation_frames

        return animation_frames(source.content)
    from vision.io.video import video_frames

    return video_frames(source.path if source.path and source.on_disk else source.content, source.format)


def camera_frame(source: Source) -> Pixels:
    """Decodes a frame from the viewfinder in grey, which is all that tracking needs."""
    from vision.io.images import document

    assert isinstance(source.content, bytes)
    with file_errors():
        return document.camera_frame(source.content)


def jpeg(pixels: Pixels) -> bytes:
    """Encodes a picture at a quality that is good enough to read it again."""
    from PIL import Image

    from vision.io.images import save

    return save.jpeg(Image.fromarray(pixels))


def preview(pixels: Pixels, longest_side: int) -> bytes:
    """Encodes a reduced JPEG for a screen."""
    from PIL import Image

    from vision.io.images.save import file_bytes

    image = Image.fromarray(pixels)
    image.thumbnail((longest_side, longest_side), reducing_gap=1.0)
    return file_bytes(image, "JPEG", quality=85)


def clean_grid(clues: Sequence[Sequence[str]], marks: Sequence[str]) -> Pixels:
    """Draws a typed puzzle, which has no picture of its own."""
    import numpy as np

    from vision.draw.render.export import clean_grid_image

    return np.asarray(clean_grid_image(clues, marks))
