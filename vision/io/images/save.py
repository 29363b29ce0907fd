"""Encodes pictures.

Only the dpi and the colour space are kept of a photo's metadata, and never a location or a camera.
"""

from collections.abc import Iterable
from io import BytesIO
from typing import Any, BinaryIO

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from vision import deadline
from vision.io.formats import FileError
from vision.io.images.colour_modes import flattened

QUALITY = 90
SMALL_PIXELS = 4_000_000  # Single pixels are visible in a smaller picture, so it gets no chroma subsampling.
OPAQUE_FORMATS = ("JPEG", "BMP", "GIF")
LONGEST_SIDE = {"JPEG": 65_500, "GIF": 65_535, "WEBP": 16_383}
PNG_COLOUR_SPACE = "png_colour_space"  # in a picture's `info`: the chunks that stand in for a profile
FLAT_SHARE = 0.75  # In a screenshot, at least this share of the pixels equal their neighbour.


def dpi_of(image: Image.Image) -> tuple[float, float] | None:
    """Returns None where the file gives no dpi, or a placeholder such as 0 or 1."""
    across, down = map(float, image.info.get("dpi", (0, 0)))
    return (across, down) if 1 < across < 65_535 and 1 < down < 65_535 else None


def write_picture(file: BinaryIO, image: Image.Image, file_format: str, *, lossless: bool = True) -> None:
    """Encodes a picture. `lossless` should be False for a photo."""
    if max(image.size) > LONGEST_SIDE.get(file_format, max(image.size)):
        raise FileError("not-encodable", format=file_format)
    dpi = dpi_of(image)
    small = image.width * image.height < SMALL_PIXELS
    settings: dict[str, dict[str, Any]] = {
        "JPEG": {"quality": QUALITY, "subsampling": "4:4:4" if small else "4:2:0"},
        "PNG": {"compress_level": 6 if small and lossless else 2},  # more effort gains little on a photo
        "WEBP": {"lossless": lossless, "quality": 30 if lossless else QUALITY, "method": 2},
        "AVIF": {"quality": QUALITY, "speed": 9},
        "HEIF": {"quality": QUALITY},
        "TIFF": {"compression": "tiff_lzw"},
    }
    options = settings.get(file_format, {})
    if dpi and file_format in ("JPEG", "PNG", "TIFF", "BMP"):
        options["dpi"] = dpi
    if file_format == "PNG":
        options["pnginfo"] = PngInfo()
        for name, content in image.info.get(PNG_COLOUR_SPACE, ()):
            options["pnginfo"].add(name, content)
    if profile := image.info.get("icc_profile"):
        options["icc_profile"] = profile
    if file_format == "HEIF":
        import pillow_heif

        pillow_heif.register_heif_opener()
    if file_format in OPAQUE_FORMATS:
        image = flattened(image)
    elif file_format in ("HEIF", "AVIF", "TIFF"):
        image = image.copy()  # their writers also ask a picture for the metadata of the file that it came from
    image.info = {}
    try:
        image.save(file, file_format, **options)
    except (ValueError, RuntimeError) as error:
        raise FileError("not-encodable", format=file_format) from error


def encoded(image: Image.Image, file_format: str, *, lossless: bool = True) -> bytes:
    write_picture(file := BytesIO(), image, file_format, lossless=lossless)
    return file.getvalue()


def file_bytes(image: Image.Image, file_format: str, **options: Any) -> bytes:
    """Encodes a picture with just these options of Pillow's. The user's own files go through `write_picture`."""
    image.save(file := BytesIO(), file_format, **options)
    return file.getvalue()


def jpeg(image: Image.Image) -> bytes:
    """Compresses a picture to a tenth of its memory, at a quality that can still be read and drawn on."""
    return file_bytes(image, "JPEG", quality=97, subsampling="4:4:4")


def write_tiff(file: BinaryIO, pages: Iterable[Image.Image]) -> None:
    """Writes one page at a time, where `save_all` would hold them all. The file must be open for reading too."""
    from PIL.TiffImagePlugin import AppendingTiffWriter

    writer: Any = AppendingTiffWriter(file)
    for page in pages:
        deadline.check()
        write_picture(writer, page, "TIFF")
        writer.newFrame()


def suits_jpeg(image: Image.Image) -> bool:
    """Whether it is a photo, which has noise everywhere, and not a screenshot or a print, which are mostly flat."""
    sample = np.asarray(image.crop((0, image.height // 2, image.width, image.height // 2 + 64)).convert("L"))
    rows = sample[: image.height - image.height // 2]
    return image.width > 1 and float(np.mean(rows[:, 1:] == rows[:, :-1])) < FLAT_SHARE
