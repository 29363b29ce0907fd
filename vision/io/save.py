"""Pictures become files. Of a photo's metadata only the colour profile goes with them: no place, time or camera."""

from collections.abc import Iterable
from typing import Any, BinaryIO

from PIL import ExifTags, Image

from vision.io.colour_modes import flattened
from vision.io.formats import FileError
from vision.io.orientation import UPRIGHT

QUALITY = 90
SMALL_PIXELS = 4_000_000  # in a smaller picture single pixels show, so colour keeps its full resolution
OPAQUE_FORMATS = ("JPEG", "BMP", "GIF", "PDF")
LONGEST_SIDE = {"JPEG": 65_500, "PDF": 65_500, "GIF": 65_535, "WEBP": 16_383}
PRINTED_INCHES = 7.5  # the longer side of a picture made into a PDF: it fits A4 and Letter


def write_picture(
    file: BinaryIO, image: Image.Image, file_format: str, *, lossless: bool = True, turn: int = UPRIGHT
) -> None:
    """`lossless` is for WebP, which can be either. `turn` is the EXIF orientation that the picture still needs."""
    if max(image.size) > LONGEST_SIDE.get(file_format, max(image.size)):
        raise FileError("not-encodable", format=file_format)
    small = image.width * image.height < SMALL_PIXELS
    settings: dict[str, dict[str, Any]] = {
        "JPEG": {"quality": QUALITY, "subsampling": "4:4:4" if small else "4:2:0"},
        "PNG": {"compress_level": 6 if small else 2},
        "WEBP": {"lossless": lossless, "quality": 30 if lossless else QUALITY, "method": 2},
        "AVIF": {"quality": QUALITY, "speed": 9},
        "HEIF": {"quality": QUALITY},
        "TIFF": {"compression": "tiff_lzw"},
        "PDF": {"quality": 95, "resolution": max(image.size) / PRINTED_INCHES, "title": None},
    }
    options = settings.get(file_format, {})
    if profile := image.info.get("icc_profile"):
        options["icc_profile"] = profile
    if turn != UPRIGHT:
        options["exif"] = Image.Exif()
        options["exif"][ExifTags.Base.Orientation] = turn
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


def write_tiff(file: BinaryIO, pages: Iterable[Image.Image]) -> None:
    """One page at a time, where `save_all` would hold them all. The file must be open for reading too."""
    from PIL.TiffImagePlugin import AppendingTiffWriter

    writer: Any = AppendingTiffWriter(file)
    for page in pages:
        write_picture(writer, page, "TIFF")
        writer.newFrame()
