"""Writes an animated GIF of a mostly still scene. All frames share a palette, so only the changes are stored."""

from collections.abc import Iterable
from typing import BinaryIO

import cv2
import numpy as np
from PIL import Image
from PIL.GifImagePlugin import getdata, getheader

from vision.arrays import Pixels
from vision.io.formats import FileError
from vision.io.images.save import LONGEST_SIDE

COMMON, RARE = 150, 105  # palette entries for the picture's own tones, and for small, strongly coloured marks
TRANSPARENT = COMMON + RARE  # the one entry that is left
KEPT = 1  # This disposal method leaves a frame in place under the next.
NEAR_WHITE = 248  # Pillow matches colours to six bits, and would give white paper one of these
SAMPLE_SIDE = 400
MOST_PIXELS = 600_000_000  # This is for all frames together, and bounds the file's size.


def write_gif(file: BinaryIO, frames: Iterable[tuple[Image.Image, int]], samples: Iterable[Image.Image]) -> None:
    """Each frame comes with its duration in milliseconds. The samples should hold all the colours between them."""
    palette, before = _palette(samples), None
    for image, duration in frames:
        if max(image.size) > LONGEST_SIDE["GIF"]:
            raise FileError("not-encodable", format="GIF")
        indexed = image.quantize(palette=palette, dither=Image.Dither.NONE)
        now = np.asarray(indexed)
        if before is None:
            indexed.putpalette(bytes(palette.getpalette() or ()).ljust(3 * 256, b"\0"))
            file.writelines(
                [*getheader(indexed, info={"loop": 0})[0], *getdata(indexed, duration=duration, disposal=KEPT)]
            )
        else:
            file.writelines(_change(before, now, duration))
        before = now
    file.write(b";")


def _change(before: Pixels, now: Pixels, duration: int) -> list[bytes]:
    """Encodes the box around what differs, with the rest transparent. Pillow's `optimize` takes twice as long."""
    differs = before != now
    left, top, width, height = cv2.boundingRect(differs.view(np.uint8))
    box = np.s_[top : top + max(height, 1), left : left + max(width, 1)]
    part = Image.fromarray(np.where(differs[box], now[box], np.uint8(TRANSPARENT)))
    return getdata(part, (left, top), duration=duration, transparency=TRANSPARENT, disposal=KEPT)


def _palette(samples: Iterable[Image.Image]) -> Image.Image:
    small = (np.asarray(sample.resize((SAMPLE_SIDE, SAMPLE_SIDE), Image.Resampling.NEAREST)) for sample in samples)
    pooled = Image.fromarray(np.concatenate(list(small)))
    colours: list[int] = []
    for count, method in ((COMMON, Image.Quantize.MEDIANCUT), (RARE, Image.Quantize.FASTOCTREE)):
        colours += (pooled.quantize(count, method).getpalette() or [])[: 3 * count]
    entries = np.array(colours, np.uint8).reshape(-1, 3)
    entries[entries.min(axis=1) >= NEAR_WHITE] = 255
    palette = Image.new("P", (1, 1))
    palette.putpalette(np.unique(entries, axis=0).tobytes())
    return palette
