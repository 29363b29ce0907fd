"""The frames of an animated GIF, at a cost that follows how much of the picture changes.

Most GIFs are screen recordings, whose frames change a few pixels. Pillow converts the whole picture for each of them,
while FFmpeg decodes only the change. The picture is kept in bands, and only a band that differs is converted again.
"""

from collections.abc import Generator, Iterator, Sequence
from contextlib import suppress
from functools import partial
from io import BytesIO
from itertools import pairwise

import av
import cv2
import numpy as np
from PIL import Image

from vision import deadline
from vision.arrays import Pixels
from vision.io.formats import FileError
from vision.io.frames import CLOSEST, Frame, check_length, reduced_size
from vision.io.images.colour_modes import backdrop_for, flattened
from vision.io.images.save import file_bytes

BAND = 32  # rows of the reduced picture


def gif_frames(content: bytes) -> Generator[Frame, None, None]:
    """The caller has checked the picture's size."""
    canvas, due = None, 0.0
    for picture, time, lasts, is_last in _pictures(content):
        check_length(time + lasts)
        if time >= due or lasts >= CLOSEST or is_last:
            pixels = np.asarray(picture.to_ndarray(), np.uint8)  # This is a view of FFmpeg's own buffer.
            canvas, due = canvas or _Canvas(pixels), time + CLOSEST
            yield canvas.frame(pixels, time, lasts)
            del pixels
        del picture  # FFmpeg draws the next frame in place only if nothing refers to this one.
    if canvas is None:
        raise FileError("damaged", format="GIF")


def _pictures(content: bytes) -> Iterator[tuple[av.VideoFrame, float, float, bool]]:
    """Yields each picture with its time, its duration and whether it is the last. Like a browser, it skips bad ones."""
    try:
        with av.open(BytesIO(content), "r", "gif") as container:
            packets = [packet for packet in container.demux(video=0) if packet.size]
            for packet in packets:
                deadline.check()
                time, lasts = (float((ticks or 0) * (packet.time_base or 0)) for ticks in (packet.pts, packet.duration))
                with suppress(av.InvalidDataError):
                    pictures = packet.decode()
                    while pictures:
                        yield pictures.pop(0), time, lasts, packet is packets[-1]
    except av.FFmpegError as error:
        raise FileError("damaged", format="GIF") from error


class _Canvas:
    """The picture as it was last seen, in BGRA. Frames share the bands that did not change between them."""

    def __init__(self, pixels: Pixels) -> None:
        width, height = reduced_size(*pixels.shape[1::-1])
        self._small_rows = list(pairwise([*range(0, height, BAND), height]))
        self._rows = [slice(*(round(row * len(pixels) / height) for row in pair)) for pair in self._small_rows]
        self._bands: list[Pixels | None] = [None] * len(self._rows)
        self._grey, self._backdrop = np.empty((height, width), np.uint8), backdrop_for(_image([pixels]))

    def frame(self, pixels: Pixels, time: float, lasts: float) -> Frame:
        self._grey = grey = self._grey.copy()
        for index, (rows, (top, bottom)) in enumerate(zip(self._rows, self._small_rows, strict=True)):
            if (old := self._bands[index]) is None or cv2.norm(old, pixels[rows], cv2.NORM_INF):
                self._bands[index] = band = pixels[rows].copy()
                opaque = flattened(_image([band]), self._backdrop).convert("L")
                grey[top:bottom] = np.asarray(opaque.resize((grey.shape[1], bottom - top), Image.Resampling.BOX))
        return Frame(time, grey, partial(_still, [band for band in self._bands if band is not None]), lasts)


def _image(bands: Sequence[Pixels]) -> Image.Image:
    pixels = np.vstack(bands)
    is_opaque = pixels[..., 3].min() == 255
    return Image.fromarray(cv2.cvtColor(pixels, cv2.COLOR_BGRA2RGB if is_opaque else cv2.COLOR_BGRA2RGBA))


def _still(bands: Sequence[Pixels]) -> bytes:
    return file_bytes(_image(bands), "PNG", compress_level=1)
