"""The frames of an animated GIF, WebP or PNG, as a browser shows them."""

import re
from collections.abc import Generator, Iterator
from contextlib import suppress
from functools import partial

import numpy as np
from PIL import Image, ImageOps, ImageSequence

from vision.io.formats import FileError, decoding
from vision.io.frames import Frame, check_length, reduced_size
from vision.io.images.colour_modes import opaque_pixels, true_colour
from vision.io.images.decoder import Decoder, check_size, png_chunks
from vision.io.images.save import file_bytes

TOO_SHORT_DELAY, DEFAULT_DELAY = 10, 100  # Browsers replace a delay of 10 milliseconds or less with 100.
GIF_DELAY = re.compile(rb"\x21\xf9\x04[\x00-\x1f](..).\x00[\x21\x2c]", re.S)  # a graphic control extension


def is_animated(content: bytes) -> bool:
    """A picture that does not open is left to the decoder, which may salvage it."""
    with suppress(FileError), decoding(None):
        return bool(getattr(Decoder(content).open(), "is_animated", False))
    return False


def animation_frames(content: bytes) -> Generator[Frame, None, None]:
    decoder, time = Decoder(content), 0.0
    check_length(sum(map(_seconds, _stated_delays(content, decoder.format))))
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
            lasts = _seconds(frame.info.get("duration") or 0)
            yield Frame(time, np.asarray(small), partial(file_bytes, shown, "PNG", compress_level=1), lasts)
            check_length(time := time + lasts)


def _seconds(delay: float) -> float:
    return (delay if delay > TOO_SHORT_DELAY else DEFAULT_DELAY) / 1000


def _stated_delays(content: bytes, file_format: str | None) -> Iterator[float]:
    """Each frame's delay in milliseconds. Pillow gives it only after decoding the frame, which takes far longer."""
    if file_format == "GIF":
        yield from (10 * int.from_bytes(found[1], "little") for found in GIF_DELAY.finditer(content))
    elif file_format == "PNG":
        for name, chunk in png_chunks(content):
            if name == b"fcTL":
                yield 1000 * int.from_bytes(chunk[20:22]) / (int.from_bytes(chunk[22:24]) or 100)
    else:
        at = 12  # WebP is a RIFF file: each chunk has a name and a length, and starts at an even offset.
        while at < len(content):
            if content[at : at + 4] == b"ANMF":
                yield int.from_bytes(content[at + 20 : at + 23], "little")
            at += 8 + (int.from_bytes(content[at + 4 : at + 8], "little") + 1) // 2 * 2
