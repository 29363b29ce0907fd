"""The frames of an animated GIF, WebP or PNG, as a browser shows them."""

from collections.abc import Generator
from contextlib import suppress
from functools import partial

import numpy as np
from PIL import Image, ImageOps, ImageSequence

from vision.io.formats import FileError, check_size, decoding
from vision.io.frames import Frame, check_length, reduced_size
from vision.io.images.chunks import seconds_shown, stated_delays
from vision.io.images.colour_modes import opaque_pixels, true_colour
from vision.io.images.decoder import Decoder
from vision.io.images.save import file_bytes


def is_animated(content: bytes) -> bool:
    """A picture that does not open is left to the decoder, which may salvage it."""
    with suppress(FileError), decoding(None):
        return bool(getattr(Decoder(content).open(), "is_animated", False))
    return False


def animation_frames(content: bytes) -> Generator[Frame, None, None]:
    decoder, time = Decoder(content), 0.0
    check_length(sum(map(seconds_shown, stated_delays(content, decoder.format))))
    with decoding(decoder.format):
        image = decoder.open()
        if decoder.format == "GIF":
            from vision.io.images.gif_frames import gif_frames  # It is imported late, as it loads FFmpeg.

            check_size(*image.size)
            yield from gif_frames(content)
            return
        poster = image.info.get("default_image")  # A PNG may start with an image for viewers that cannot animate.
        for index, frame in enumerate(ImageSequence.Iterator(image)):
            check_size(*frame.size)
            if poster and not index:
                continue
            shown = true_colour(ImageOps.exif_transpose(frame))
            grey = Image.fromarray(opaque_pixels(shown)).convert("L")
            small = grey.resize(reduced_size(*grey.size), Image.Resampling.BOX)
            lasts = seconds_shown(frame.info.get("duration") or 0)
            yield Frame(time, np.asarray(small), partial(file_bytes, shown, "PNG", compress_level=1), lasts)
            check_length(time := time + lasts)
