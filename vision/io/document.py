"""Opens a picture or a PDF, whichever the content is."""

from __future__ import annotations

from typing import TYPE_CHECKING

from vision.io.decoder import Decoder
from vision.io.formats import HEAD, format_of

if TYPE_CHECKING:
    from PIL.Image import Image

    from vision.io.page import Document


def open_document(content: bytes | Image, prefetch: float | None = None) -> Document:
    """With `prefetch`, a lone picture is decoded at once, for at most so many seconds, while numpy is imported."""
    if isinstance(content, bytes) and format_of(content[:HEAD]) == "PDF":
        from vision.io.pdf import Pdf

        return Pdf(content)
    decoder = Decoder(content)
    if prefetch is not None:
        decoder.prefetch(prefetch)
    from vision.io.image import Picture

    return Picture(decoder)
