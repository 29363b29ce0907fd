"""Opens a picture or a PDF, whichever the content is."""

from PIL.Image import Image

from vision.io.decoder import Decoder
from vision.io.formats import HEAD, format_of
from vision.io.image import ImageDocument
from vision.io.page import Document


def open_document(content: bytes | Image) -> Document:
    if isinstance(content, bytes) and format_of(content[:HEAD]) == "PDF":
        from vision.io.pdf import Pdf  # a picture never needs PDFium

        return Pdf(content)
    return ImageDocument(Decoder(content))
