"""Writes an animated GIF of a mostly still scene. All frames share a palette, so only the changes are stored."""

from collections.abc import Iterable
from typing import BinaryIO

import numpy as np
from PIL import Image

from vision.io.formats import FileError
from vision.io.images.save import LONGEST_SIDE

COMMON, RARE = 150, 105  # palette entries for the picture's own tones, and for small, strongly coloured marks
NEAR_WHITE = 248  # Pillow matches colours to six bits, and would give white paper one of these
SAMPLE_SIDE = 400
MOST_PIXELS = 600_000_000  # This is for all frames together, since Pillow keeps them all in memory.


def write_gif(file: BinaryIO, frames: Iterable[tuple[Image.Image, int]], samples: Iterable[Image.Image]) -> None:
    """Each frame comes with its duration in milliseconds. The samples should hold all the colours between them."""
    palette = _palette(samples)
    indexed = (_indexed(image, palette, duration) for image, duration in frames)
    next(indexed).save(
        file, "GIF", save_all=True, append_images=indexed, palette=palette.palette, optimize=True, loop=0
    )


def _indexed(image: Image.Image, palette: Image.Image, duration: int) -> Image.Image:
    if max(image.size) > LONGEST_SIDE["GIF"]:
        raise FileError("not-encodable", format="GIF")
    indexed = image.quantize(palette=palette, dither=Image.Dither.NONE)
    indexed.info = {"duration": duration}
    return indexed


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
