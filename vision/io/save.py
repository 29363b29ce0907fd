"""Pictures become files. Of a photo's metadata only dpi and colour space go with them: no place or camera."""

from collections.abc import Iterable
from typing import Any, BinaryIO

from PIL import ExifTags, Image
from PIL.PngImagePlugin import PngInfo

from vision.io.colour_modes import flattened
from vision.io.formats import FileError
from vision.io.orientation import UPRIGHT

QUALITY = 90
SMALL_PIXELS = 4_000_000  # in a smaller picture single pixels show, so colour keeps its full resolution
OPAQUE_FORMATS = ("JPEG", "BMP", "GIF", "PDF")
LONGEST_SIDE = {"JPEG": 65_500, "PDF": 65_500, "GIF": 65_535, "WEBP": 16_383}
PNG_COLOUR_SPACE = "png_colour_space"  # in a picture's `info`: the chunks that stand in for a profile
PRINTED_INCHES = 7.5  # the longer side of a picture made into a PDF: it fits A4 and Letter


def dpi_of(image: Image.Image) -> tuple[float, float] | None:
    """None where the file gives none, or a placeholder such as 0 or 1."""
    across, down = map(float, image.info.get("dpi", (0, 0)))
    return (across, down) if 1 < across < 65_535 and 1 < down < 65_535 else None


def write_picture(
    file: BinaryIO, image: Image.Image, file_format: str, *, lossless: bool = True, turn: int = UPRIGHT
) -> None:
    """`lossless` is for WebP, which can be either. `turn` is the EXIF orientation that the picture still needs."""
    if max(image.size) > LONGEST_SIDE.get(file_format, max(image.size)):
        raise FileError("not-encodable", format=file_format)
    dpi = dpi_of(image)
    tall = dpi[0] / dpi[1] if dpi else 1  # a pixel's height over its width
    printed = max(image.width, image.height * tall) / PRINTED_INCHES
    small = image.width * image.height < SMALL_PIXELS
    settings: dict[str, dict[str, Any]] = {
        "JPEG": {"quality": QUALITY, "subsampling": "4:4:4" if small else "4:2:0"},
        "PNG": {"compress_level": 6 if small else 2},
        "WEBP": {"lossless": lossless, "quality": 30 if lossless else QUALITY, "method": 2},
        "AVIF": {"quality": QUALITY, "speed": 9},
        "HEIF": {"quality": QUALITY},
        "TIFF": {"compression": "tiff_lzw"},
        "PDF": {"quality": 95, "dpi": (printed, printed / tall), "title": None},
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
