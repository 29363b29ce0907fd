"""The frames of an animated GIF, WebP or PNG, as a browser shows them."""

from collections.abc import Generator
from contextlib import suppress
from functools import partial
from io import BytesIO

import numpy as np
from PIL import Image, ImageOps, ImageSequence

from vision.io.colour_modes import opaque_pixels, true_colour
from vision.io.decoder import Decoder, check_size, decoding
from vision.io.formats import FileError
from vision.io.frames import Frame, check_length, reduced_size

HASTY, USUAL = 10, 100  # milliseconds: browsers show a frame that asks for no more than the first for the second


def is_animated(content: bytes) -> bool:
    """A picture that does not open is left to the decoder, which may salvage it."""
    with suppress(FileError), decoding(None):
        return bool(getattr(Decoder(content).open(), "is_animated", False))
    return False


def animation_frames(content: bytes) -> Generator[Frame, None, None]:
    decoder, time = Decoder(content), 0.0
    with decoding(decoder.format):
        image = decoder.open()
        poster = image.info.get("default_image")  # of a PNG, for viewers that show no animation
        for index, frame in enumerate(ImageSequence.Iterator(image)):
            check_size(*frame.size)
            if poster and not index:
                continue
            shown = true_colour(ImageOps.exif_transpose(frame))
            grey = Image.fromarray(opaque_pixels(shown)).convert("L")
            small = grey.resize(reduced_size(*grey.size), Image.Resampling.BOX)
            lasts = (asked if (asked := frame.info.get("duration") or 0) > HASTY else USUAL) / 1000
            yield Frame(time, np.asarray(small), partial(_still, shown), lasts)
            check_length(time := time + lasts)


def _still(image: Image.Image) -> bytes:
    with BytesIO() as file:
        image.save(file, "PNG", compress_level=1)
        return file.getvalue()
