"""Opens a picture or a PDF, whichever the content is."""

from typing import TYPE_CHECKING

from PIL.Image import Image

from vision.io.formats import HEAD, format_of
from vision.io.images.decoder import Decoder
from vision.io.images.document import ImageDocument
from vision.io.page import Document

if TYPE_CHECKING:
    from vision.io.pdf.render import Renderer


def open_document(content: bytes | Image, renderer: "type[Renderer] | None" = None) -> Document:
    if isinstance(content, bytes) and format_of(content[:HEAD]) == "PDF":
        from vision.io.pdf.document import Pdf  # a picture never needs PDFium

        return Pdf(content, renderer) if renderer else Pdf(content)
    return ImageDocument(Decoder(content))
