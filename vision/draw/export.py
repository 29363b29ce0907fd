"""Writes sheets to a file in any format. The PDF libraries are loaded only for a PDF."""

from collections.abc import Iterable
from typing import BinaryIO

from vision.draw.raster import pixels
from vision.draw.sheet import Addition, Sheet, SlideLayer
from vision.draw.svg import svg
from vision.io import save


def write_one(file: BinaryIO, sheet: Sheet, file_format: str) -> None:
    if file_format == "SVG":
        file.write(svg(sheet).encode())
    else:
        photo = any(save.suits_jpeg(ground.image) for ground in sheet.grounds)
        save.write_picture(file, pixels(sheet), file_format, lossless=not photo)


def write_pages(file: BinaryIO, sheets: Iterable[Sheet], file_format: str) -> None:
    if file_format == "TIFF":
        save.write_tiff(file, map(pixels, sheets))
    else:
        from vision.draw import pdf

        file.write(pdf.pages(sheets))


def write_series(file: BinaryIO, sheet: Sheet, frames: Iterable[SlideLayer]) -> None:
    from vision.draw import pdf

    file.write(pdf.series(sheet, frames))


def add_to_pdf(file: BinaryIO, data: bytes, additions: Iterable[Addition]) -> None:
    from vision.draw import pdf

    file.write(pdf.added(data, additions))
