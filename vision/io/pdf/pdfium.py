"""The lock and the error handling for PDFium.

It does not import numpy, so that the rendering process starts quickly.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import pypdfium2 as pdfium
from pypdfium2 import raw

from vision.io.formats import FileError

_lock = threading.RLock()  # PDFium is not thread-safe, even across documents


@contextmanager
def using_pdfium() -> Iterator[None]:
    with _lock:
        try:
            yield
        except (pdfium.PdfiumError, ValueError, ZeroDivisionError) as error:
            locked = getattr(error, "err_code", None) in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
            raise (FileError("password") if locked else FileError("damaged", format="PDF")) from error


def with_forms(data: bytes) -> pdfium.PdfDocument:
    """PDFium draws form fields only when asked to, and then tints them unless told not to."""
    pdf = pdfium.PdfDocument(data)
    pdf.init_forms()
    if pdf.formenv:
        raw.FPDF_SetFormFieldHighlightAlpha(pdf.formenv, 0)
    return pdf
