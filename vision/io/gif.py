"""An animated GIF of a scene that mostly stands still.

Pillow's `save_all` holds every frame whole until the last, which is gigabytes for a large grid. Here each is written as
it comes, in one palette, with only the pixels that changed.
"""

from collections.abc import Iterable, Sequence
from typing import BinaryIO

import numpy as np
from PIL import GifImagePlugin, Image

from vision.io.formats import FileError
from vision.io.save import LONGEST_SIDE

COMMON, RARE = 150, 105  # colours: for the picture's own tones, and for small things in strong inks
UNCHANGED = 255  # the index that is left over
NEAR_WHITE = 248  # Pillow matches colours to six bits, and would give white paper one of these
SAMPLE_SIDE = 400
KEEP = 1  # GIF's code for leaving a frame under the next


def write_gif(file: BinaryIO, frames: Iterable[tuple[Image.Image, int]], samples: Sequence[Image.Image]) -> None:
    """Each frame comes with its milliseconds. The samples should hold all the colours between them."""
    if max(samples[0].size) > LONGEST_SIDE["GIF"]:
        raise FileError("not-encodable", format="GIF")
    palette, before = _palette(samples), None
    for image, duration in frames:
        indexed = image.quantize(palette=palette, dither=Image.Dither.NONE)
        now = np.asarray(indexed)
        if before is None:
            indexed.putpalette(bytes(palette.getpalette() or ()).ljust(768, b"\0"))
            file.writelines(GifImagePlugin.getheader(indexed, info={"loop": 0})[0])
            file.writelines(GifImagePlugin.getdata(indexed, duration=duration, disposal=KEEP))
        else:
            changed = now != before
            box = Image.fromarray(changed).getbbox() or (0, 0, 1, 1)
            patch = Image.fromarray(np.where(changed, now, np.uint8(UNCHANGED))).crop(box)
            file.writelines(
                GifImagePlugin.getdata(patch, box[:2], duration=duration, disposal=KEEP, transparency=UNCHANGED)
            )
        before = now
    file.write(b";")


def _palette(samples: Sequence[Image.Image]) -> Image.Image:
    small = (np.asarray(sample.resize((SAMPLE_SIDE, SAMPLE_SIDE), Image.Resampling.NEAREST)) for sample in samples)
    pooled = Image.fromarray(np.concatenate(list(small)))
    colours: list[int] = []
    for count, method in ((COMMON, Image.Quantize.MEDIANCUT), (RARE, Image.Quantize.FASTOCTREE)):
        colours += (pooled.quantize(count, method).getpalette() or [])[: 3 * count]
    entries = np.array(colours, np.uint8).reshape(-1, 3)
    entries[entries.min(axis=1) >= NEAR_WHITE] = 255
    palette = Image.new("P", (1, 1))
    palette.putpalette(entries.tobytes())
    return palette
