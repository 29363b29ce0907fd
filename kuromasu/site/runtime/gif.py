"""Replaces `vision.io.images.gif`, with gifenc. All frames share a palette, and only their changes are stored."""

from collections.abc import Iterable
from typing import Any, BinaryIO

import numpy as np
from browser import gifenc
from PIL import Image
from pyodide.ffi import to_js

from vision import deadline
from vision.arrays import Pixels

MOST_PIXELS = 600_000_000  # for all frames together
UNCHANGED = 255  # the palette's transparent entry
KEEP_FRAME = 1  # GIF's disposal method that leaves a frame under the next


def write_gif(file: BinaryIO, frames: Iterable[tuple[Image.Image, int]], samples: Iterable[Image.Image]) -> None:
    palette = gifenc.quantize(_rgba(np.concatenate([np.asarray(sample)[::2, ::2] for sample in samples])), UNCHANGED)
    table, encoder, before = [*palette.to_py(), *[[0, 0, 0]] * (256 - len(palette))], gifenc.GIFEncoder(), None
    for image, duration in frames:
        deadline.check()
        indices = np.frombuffer(gifenc.applyPalette(_rgba(np.asarray(image)), palette).to_bytes(), np.uint8)
        options: dict[str, Any] = {"delay": duration, "dispose": KEEP_FRAME}
        options |= {"palette": table} if before is None else {"transparent": True, "transparentIndex": UNCHANGED}
        changes = indices if before is None else np.where(indices == before, np.uint8(UNCHANGED), indices)
        encoder.writeFrame(to_js(changes.tobytes()), *image.size, to_js(options))
        before = indices
    encoder.finish()
    file.write(encoder.bytes().to_bytes())


def _rgba(pixels: Pixels) -> Any:
    return to_js(np.dstack([pixels, np.full(pixels.shape[:2], 255, np.uint8)]).tobytes())
