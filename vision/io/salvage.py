"""What a browser still shows of a file that Pillow refuses: one cut short, or a PNG with bad metadata."""

import math
import re
import struct
import zlib
from collections.abc import Iterator
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageChops, PngImagePlugin

from vision.io.formats import MAX_PIXELS, FileError

FORMATS = ("JPEG", "PNG", "GIF", "BMP")
MOST_MISSING = 0.8  # of the picture: a thinner strip holds no grid, and "truncated" is the more useful reply
COMPARED_PIXELS = 25_000_000  # a larger JPEG is compared at a fraction of its size
JPEG_BAND = 16  # rows that are coded together
JPEG_END = b"\xff\xd9"
JPEG_MARKER = re.compile(rb"\xff[\xc0-\xcf\xda-\xfe]")  # those that have a length
JPEG_NOISE = b"".join(bytes(range(1, 255)) + bytes((0xFF, 0xD0 + n)) for n in range(8))  # with each restart marker
PNG_PIXEL_CHUNKS = (b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND")
PNG_VIEWING_CHUNKS = (b"eXIf", b"iCCP", b"pHYs", b"gAMA", b"cHRM", b"sRGB", b"cICP")


class Salvaged(NamedTuple):
    content: bytes | Image.Image
    missing: Image.Image | None  # as the picture is stored, at any size: 255 where there was no data


def salvage(data: bytes, file_format: str) -> Salvaged:
    if file_format == "JPEG":
        salvaged = _jpeg(data)
    else:
        salvaged = _cut_short(_without_bad_metadata(data) if file_format == "PNG" else data, file_format)
    if salvaged.missing and salvaged.missing.histogram()[255] > MOST_MISSING * math.prod(salvaged.missing.size):
        raise FileError("damaged", format=file_format)
    return salvaged


def png_chunks(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    """Each chunk's name, and the whole of it: length, name, content and checksum."""
    at = 8
    while at + 8 <= len(data):
        length, name = struct.unpack_from(">I4s", data, at)
        yield name, data[at : at + length + 12]
        at += length + 12


def _without_bad_metadata(data: bytes) -> bytes:
    kept = (chunk for name, chunk in png_chunks(data) if name in PNG_PIXEL_CHUNKS or _is_sound(name, chunk))
    return data[:8] + b"".join(kept)


def _is_sound(name: bytes, chunk: bytes) -> bool:
    if name not in PNG_VIEWING_CHUNKS or zlib.crc32(chunk[4:-4]) != int.from_bytes(chunk[-4:]):
        return False
    try:  # an oversized profile, say
        PngImagePlugin.PngStream(BytesIO(chunk[8:])).call(name, 0, len(chunk) - 12)
    except AttributeError:  # Pillow passes over this chunk
        return True
    except (ValueError, SyntaxError, IndexError, struct.error):
        return False
    return True


def _cut_short(data: bytes, file_format: str) -> Salvaged:
    """Decoded over black and over white, the two pictures differ just where the data ran out."""
    decoded = []
    for ground in (0, 255):
        image = Image.open(BytesIO(data), formats=[file_format])
        if image.width * image.height > MAX_PIXELS:
            raise FileError("too-many-pixels", limit=MAX_PIXELS // 10**6)
        image.im = Image.new(image.mode, image.size, (ground,) * len(image.getbands())).im
        try:
            image.load()
        except OSError as error:
            if "truncated" not in str(error).lower():
                raise
        else:
            return Salvaged(data, None)
        image.tile = []
        decoded.append(image.copy())
    first, second = (Image.frombytes("L", image.size, _one_band(image)) for image in decoded)
    missing = ImageChops.difference(first, second).point(lambda level: 255 * (level > 0))
    if not missing.getbbox():
        raise FileError("damaged", format=file_format)
    return Salvaged(decoded[1], missing)


def _one_band(image: Image.Image) -> bytes:
    """The stored values, since a palette may give two of them one colour."""
    return (image if image.mode == "P" else image.convert("L")).tobytes()


def _jpeg(data: bytes) -> Salvaged:
    """Ended at once and ended after some noise, the two pictures differ from where the data ran out."""
    data, finishing = _jpeg_scans(data.rstrip(b"\xff"))
    if not any(finishing):  # a progressive file with only its blurred first passes
        raise FileError("damaged", format="JPEG")
    if any(finishing[:-1]):
        return Salvaged(data + JPEG_END, None)
    first, second = _grey(data + JPEG_END), _grey(data + JPEG_NOISE + JPEG_END)
    differing = ImageChops.difference(first, second).getbbox()
    if not differing:
        return Salvaged(data + JPEG_END, None)
    missing = Image.new("L", first.size)
    missing.paste(255, (0, differing[1] // JPEG_BAND * JPEG_BAND, *first.size))
    return Salvaged(data + JPEG_END, missing)


def _jpeg_scans(data: bytes) -> tuple[bytes, list[bool]]:
    """The data without any half segment at its end, and whether each scan holds the finest detail of brightness."""
    at, brightness = 2, None
    finishing: list[bool] = []
    while marker := JPEG_MARKER.search(data, at):
        at = marker.end() + max(int.from_bytes(data[marker.end() : marker.end() + 2]), 2)
        if at > len(data):
            return data[: marker.start()], finishing
        if marker[0] == b"\xff\xda":
            components = data[marker.end() + 3 : at - 3 : 2]
            brightness = components[0] if brightness is None else brightness
            finishing.append(brightness in components and data[at - 2] == 63)
    return data, finishing


def _grey(jpeg: bytes) -> Image.Image:
    image = Image.open(BytesIO(jpeg), formats=["JPEG"])
    step = math.ceil(math.sqrt(image.width * image.height / COMPARED_PIXELS))
    image.draft("L", (max(image.width // step, 1), max(image.height // step, 1)))
    return image.convert("L")
