"""Pictures and PDFs as Documents. The browser decodes a picture, and pdf.js renders a PDF."""

import struct
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from math import ceil, sqrt
from typing import BinaryIO

import cv2
import imagesize
import numpy as np
from PIL import Image

from kuromasu.errors import InputError, file_errors
from kuromasu.site.runtime.media import ask, decode
from kuromasu.source import Source
from vision.arrays import Pixels
from vision.io.formats import MAX_PAGES, FileError, check_size
from vision.io.images import save
from vision.io.images.colour_modes import flattened
from vision.io.images.paint import paint
from vision.io.page import Document, Page, PageImage, Shape
from vision.io.pdf.scale import render_scale

MOST_DECODED = 65_000_000  # A browser decodes every pixel, into four bytes, and a phone would close the tab for more.
MOST_READ = 16_000_000  # A larger page is reduced. This is also the largest canvas on an iPhone.


def open_document(source: Source) -> Document:
    assert isinstance(source.content, bytes) and source.format
    with file_errors():
        return RenderedPdf(source.content) if source.format == "PDF" else DecodedPicture(source.content, source.format)


def camera_frame(source: Source) -> Pixels:
    assert isinstance(source.content, bytes)
    if (pixels := _canvas_pixels(source.content)) is None:
        raise InputError("damaged", format="BMP")
    return np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGBA2GRAY))


def _canvas_pixels(content: bytes) -> Pixels | None:
    """The pixels of a BMP such as page/backend.js makes of a frame. They are a canvas's, so they need no decoding."""
    with suppress(struct.error, ValueError):
        magic, start, width, height, *layout = struct.unpack_from("<2s8xi4xii2xhi20x3i", content)
        if (magic, *layout) == (b"BM", 32, 3, 0xFF, 0xFF00, 0xFF0000) and height < 0:
            return np.frombuffer(content, np.uint8, offset=start).reshape(-height, width, 4)
    return None


def stated_size(content: bytes, file_format: str) -> tuple[int, int]:
    """The size in a picture's header. It is checked before the browser is asked to decode the picture."""
    width = height = 0
    with suppress(Exception):  # A broken header gives any error at all.
        width, height = imagesize.get(BytesIO(content), exif_rotation=False)
    if min(width, height) <= 0:
        raise FileError("damaged", format=file_format)
    check_size(width, height, MOST_DECODED)
    return width, height


class BrowserDocument(ABC):
    """A page is drawn on at the size at which it is read."""

    page_count = 1
    has_true_size = False

    @abstractmethod
    def page(self, number: int) -> Page: ...

    def page_image(self, number: int) -> PageImage:
        page = self.page(number)
        image = Image.fromarray(page.pixels)
        if self.has_true_size:
            image.info["dpi"] = (72 / page.unit,) * 2
        return PageImage(image, (1 / page.unit,) * 2, self.has_true_size)

    def drawn(self, number: int, shapes: Sequence[Shape]) -> Image.Image:
        page = self.page_image(number)
        for shape in shapes:
            paint(page.image, replace(shape, outlines=tuple(outline * page.scale for outline in shape.outlines)))
        return page.image

    def write(self, file: BinaryIO, shapes: Mapping[int, Sequence[Shape]], file_format: str) -> None:
        save.write_picture(file, self.drawn(min(shapes), shapes[min(shapes)]), file_format)

    def write_tiff(self, file: BinaryIO, numbers: Sequence[int], pages: Iterable[Image.Image]) -> None:
        raise FileError("not-encodable", format="TIFF")

    def close(self) -> None:  # noqa: B027
        """What the media worker holds is freed when the request ends."""


class DecodedPicture(BrowserDocument):
    def __init__(self, content: bytes, file_format: str) -> None:
        self._content, self._format, self._size = content, file_format, stated_size(content, file_format)

    def page(self, number: int) -> Page:
        step = ceil(sqrt(self._size[0] * self._size[1] / MOST_READ))
        if step == 1 and (frame := _canvas_pixels(self._content)) is not None:
            return Page(number, np.asarray(cv2.cvtColor(frame, cv2.COLOR_RGBA2RGB)))
        pixels, longest = decode(self._content, self._format, step, 3 if self._format == "JPEG" else 4)
        return Page(number, opaque(pixels), longest / max(pixels.shape[:2]))


class RenderedPdf(BrowserDocument):
    has_true_size = True

    def __init__(self, content: bytes) -> None:
        self._handle, self.page_count = ask("openPdf", data=content).value
        if self.page_count > MAX_PAGES:
            raise FileError("too-many-pages", limit=MAX_PAGES)

    def page(self, number: int) -> Page:
        shorter, longer = sorted(self.layout(number)[0])
        scale = min(render_scale(shorter, longer), sqrt(MOST_READ / (shorter * longer)))
        return Page(number, ask("renderPdf", self._handle, number, scale).pixels, 1 / scale)

    def layout(self, number: int) -> tuple[list[float], list[float]]:
        """The page's size in points as it is shown, and the transform to that from the PDF's own coordinates."""
        size, transform = ask("pdfLayout", self._handle, number).value
        return size, transform


def opaque(pixels: Pixels) -> Pixels:
    if pixels.shape[2] == 4 and pixels[..., 3].min() < 255:
        return np.asarray(flattened(Image.fromarray(pixels)))
    return np.ascontiguousarray(pixels[..., :3])
