"""Replaces the edges of the core that need a library which the browser lacks."""

import sys
from importlib import import_module

from kuromasu.load import codecs
from kuromasu.output import names, saving
from kuromasu.present.drawing import Drawing
from kuromasu.site.runtime import documents, videos
from vision.draw.look import Look

# The modules that are replaced whole, since their libraries have no stand-in.
REPLACED = {"vision.io.images.gif": "gif", "vision.io.pdf.layers": "pdf_layers"}
UNWRITABLE = {"HEIF": "JPEG", "AVIF": "JPEG", "WEBP": "PNG", "BMP": "PNG", "TIFF": "PNG"}  # and what is written instead


def install() -> None:
    vars(codecs).update(open_document=documents.open_document, camera_frame=documents.camera_frame)
    vars(codecs).update(is_video=videos.is_video, frames=videos.frames)
    vars(saving).update(format_for=_format_for)
    for name, own in REPLACED.items():
        sys.modules[name] = import_module(f"{__package__}.{own}")
    import_module("kuromasu.web.jobs.routes")  # The first photo then need not wait for the imports.


def _format_for(name: str, drawing: Drawing, look: Look) -> str:
    usual = names.format_for(name, drawing, look)
    return "PNG" if usual == "GIF" and not drawing.slides else UNWRITABLE.get(usual, usual)
