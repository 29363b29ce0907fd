"""A PDF as a Document, whose pages are rendered to pixels."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from typing import BinaryIO

import numpy as np
import pypdfium2 as pdfium
from PIL import Image

from vision.io.formats import MAX_PAGES, FileError
from vision.io.images import save
from vision.io.images.paint import paint
from vision.io.page import Page, PageImage, Shape
from vision.io.pdf.render import Renderer, using_pdfium


class Pdf:
    def __init__(self, data: bytes, renderer: type[Renderer] = Renderer) -> None:
        self._renderer = renderer(data)
        with using_pdfium(), closing(pdfium.PdfDocument(data)) as pdf:
            self.page_count = len(pdf)
        if self.page_count > MAX_PAGES:
            raise FileError("too-many-pages", limit=MAX_PAGES)

    def page(self, number: int) -> Page:
        return self._render(number, for_reading=True)

    def page_image(self, number: int) -> PageImage:
        image = self.drawn(number, ())
        return PageImage(image, (image.info["dpi"][0] / 72,) * 2, true_size=True)

    def drawn(self, number: int, shapes: Sequence[Shape]) -> Image.Image:
        page = self._render(number, for_reading=False)
        image = Image.fromarray(page.pixels)
        image.info["dpi"] = (72 / page.unit,) * 2
        for shape in shapes:
            paint(image, replace(shape, outlines=tuple(outline / page.unit for outline in shape.outlines)))
        return image

    def write(self, file: BinaryIO, shapes: Mapping[int, Sequence[Shape]], file_format: str) -> None:
        if file_format == "TIFF":
            save.write_tiff(file, (self.drawn(number, shapes[number]) for number in sorted(shapes)))
        else:
            save.write_picture(file, self.drawn(min(shapes), shapes[min(shapes)]), file_format)

    def write_tiff(self, file: BinaryIO, numbers: Sequence[int], pages: Iterable[Image.Image]) -> None:
        save.write_tiff(file, pages)

    def close(self) -> None:
        self._renderer.close()

    def _render(self, number: int, *, for_reading: bool) -> Page:
        bitmap = self._renderer.render(number, for_reading=for_reading)
        rows = np.frombuffer(bitmap.pixels, np.uint8).reshape(bitmap.height, bitmap.stride)
        pixels = rows[:, : 3 * bitmap.width].reshape(bitmap.height, bitmap.width, 3).copy()
        return Page(number, pixels, bitmap.longer_side / max(pixels.shape[:2]), digits=bitmap.digits)
