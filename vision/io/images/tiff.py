"""Writes a TIFF with some of its pages replaced. The others are copied as they are stored, and never decoded."""

from collections.abc import Iterable, Sequence
from tempfile import TemporaryFile
from typing import Any, BinaryIO

import tifftools
from PIL import Image

from vision.io.formats import FileError, decoding
from vision.io.images.decoder import TimedFile
from vision.io.images.save import write_tiff

# The tags that say how pixels are stored and shown. Others may hold a place, a name or a date.
KEPT = {254, *range(256, 260), 262, 266, 273, 274, *range(277, 280), *range(282, 285), 292, 293, 296, 297, 317, 320}
KEPT |= {*range(322, 326), 332, 338, 339, 347, *range(512, 522), *range(529, 533), 34675}
BYTE_COUNTS = (279, 325, 514)  # of strips, tiles and an old JPEG stream
MOST_BYTES = 10**9  # Pages may share their data in the input, but each gets its own copy in the output.


def with_pages(
    file: BinaryIO, data: bytes, frames: Sequence[int], numbers: Sequence[int], pages: Iterable[Image.Image]
) -> None:
    """Replaces the pages with these numbers, from 1. `frames` gives each page's index among the file's images."""
    with TemporaryFile() as drawn:
        write_tiff(drawn, pages)
        new = dict(zip(numbers, tifftools.read_tiff(drawn)["ifds"], strict=True))
        with decoding("TIFF"):
            old = tifftools.read_tiff(TimedFile(data))
            images = [
                new.get(number) or _without_metadata(old["ifds"][frame]) for number, frame in enumerate(frames, 1)
            ]
            stored = sum(
                sum(image["tags"][tag]["data"]) for image in images for tag in image["tags"].keys() & BYTE_COUNTS
            )
        if stored > MOST_BYTES + drawn.seek(0, 2):
            raise FileError("not-encodable", format="TIFF")
        tifftools.write_tiff(images, file, bigEndian=old["bigEndian"], bigtiff=False)


def _without_metadata(image: dict[str, Any]) -> dict[str, Any]:
    tags = {tag: value for tag, value in image["tags"].items() if tag in KEPT}
    if not all("data" in value for value in tags.values()):
        raise FileError("damaged", format="TIFF")
    return image | {"tags": tags}
