"""Writes sheets to a file in any format. The PDF libraries are loaded only for a PDF."""

from collections.abc import Iterable, Sequence
from typing import BinaryIO

from PIL.Image import Image

from vision.draw.layers import clean_grid_lattice
from vision.draw.render.raster import pixels
from vision.draw.render.svg import svg
from vision.draw.sheets.clean_grid import clean_grid
from vision.draw.sheets.sheet import PdfAddition, Sheet, SlideLayer
from vision.io.images import save


def clean_grid_image(clues: Sequence[Sequence[str]], marks: Sequence[str]) -> Image:
    return pixels(clean_grid(clues, marks, clean_grid_lattice(len(clues), len(clues[0]))))


def write_one(file: BinaryIO, sheet: Sheet, file_format: str) -> None:
    if file_format == "SVG":
        file.write(svg(sheet).encode())
    else:
        photo = any(save.suits_jpeg(background.image) for background in sheet.backgrounds)
        save.write_picture(file, pixels(sheet), file_format, lossless=not photo)


def write_pages(file: BinaryIO, sheets: Iterable[Sheet], file_format: str) -> None:
    if file_format == "TIFF":
        save.write_tiff(file, map(pixels, sheets))
    else:
        from vision.draw.render import pdf

        file.write(pdf.pages(sheets))


def write_series(file: BinaryIO, sheet: Sheet, slides: Iterable[SlideLayer]) -> None:
    from vision.draw.render import pdf

    file.write(pdf.series(sheet, slides))


def add_to_pdf(file: BinaryIO, data: bytes, additions: Iterable[PdfAddition]) -> None:
    from vision.draw.render import pdf

    file.write(pdf.added(data, additions))
