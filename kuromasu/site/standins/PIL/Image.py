from __future__ import annotations

from collections.abc import Sequence
from enum import Enum
from math import ceil
from typing import Any, BinaryIO

import cv2
import numpy as np

from vision.arrays import Pixels

from . import ImageColor

Fill = int | str | Sequence[int]

MODES = {1: "L", 2: "LA", 3: "RGB", 4: "RGBA"}  # by the number of channels
TO_GREY = {"RGB": cv2.COLOR_RGB2GRAY, "RGBA": cv2.COLOR_RGBA2GRAY}


class Resampling(Enum):
    NEAREST = cv2.INTER_NEAREST
    BILINEAR = cv2.INTER_LINEAR
    BICUBIC = cv2.INTER_CUBIC


class Image:
    def __init__(self, pixels: Pixels, info: dict[Any, Any] | None = None) -> None:
        self.pixels, self.info = pixels, dict(info or {})

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        return np.array(self.pixels, dtype, copy=copy)

    @property
    def width(self) -> int:
        return int(self.pixels.shape[1])

    @property
    def height(self) -> int:
        return len(self.pixels)

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def mode(self) -> str:
        return MODES[np.atleast_3d(self.pixels).shape[2]]

    @property
    def has_transparency_data(self) -> bool:
        return self.mode.endswith("A")

    def tobytes(self) -> bytes:
        return self.pixels.tobytes()

    def copy(self) -> Image:
        return Image(self.pixels.copy(), self.info)

    def convert(self, mode: str) -> Image:
        if mode == self.mode:
            return self.copy()
        grey: Any = cv2.cvtColor(self.pixels, TO_GREY[self.mode])
        return Image({"L": grey, "LA": np.dstack([grey, self.pixels[..., 3:]])}[mode], self.info)

    def crop(self, box: Sequence[int]) -> Image:
        """Any part of the box beyond the picture is black."""
        left, top, right, bottom = box
        part = Image(np.zeros((bottom - top, right - left, *self.pixels.shape[2:]), np.uint8), self.info)
        part.paste(self, (-left, -top))
        return part

    def resize(
        self,
        size: tuple[int, int],
        resample: Resampling = Resampling.BICUBIC,
        box: Sequence[int] | None = None,
        reducing_gap: float | None = None,
    ) -> Image:
        source = self.crop(box) if box else self
        # Pillow's filters widen as a picture shrinks, and OpenCV's do not, so they would skip thin lines.
        is_averaged = resample is not Resampling.NEAREST and size[0] < source.width
        pixels: Any = cv2.resize(source.pixels, size, interpolation=cv2.INTER_AREA if is_averaged else resample.value)
        return Image(pixels, self.info)

    def reduce(self, factor: int) -> Image:
        return self.resize((ceil(self.width / factor), ceil(self.height / factor)))

    def thumbnail(self, size: tuple[int, int], reducing_gap: float | None = None) -> None:
        if (scale := min(size[0] / self.width, size[1] / self.height)) < 1:
            self.pixels = self.resize((max(round(self.width * scale), 1), max(round(self.height * scale), 1))).pixels

    def paste(self, source: Image | Fill, box: Sequence[int] = (0, 0), mask: Image | None = None) -> None:
        left, top = box[:2]
        if not isinstance(source, Image):
            source = new(self.mode, mask.size if mask else (box[2] - left, box[3] - top), source)
        rows = slice(max(-top, 0), max(min(source.height, self.height - top), 0))
        cols = slice(max(-left, 0), max(min(source.width, self.width - left), 0))
        values = np.atleast_3d(source.pixels)[rows, cols, : len(self.mode)]
        target = np.atleast_3d(self.pixels)[max(top, 0) :, max(left, 0) :][: values.shape[0], : values.shape[1]]
        if mask:
            share = np.atleast_3d(mask.pixels)[rows, cols, -1:].astype(np.uint16)
            values = (values * share + target * (255 - share) + 127) // 255
        target[...] = values

    def save(self, file: BinaryIO, file_format: str, quality: int = 75, **_: object) -> None:
        """Writes a JPEG or a PNG, with no metadata."""
        from kuromasu.site.runtime.media import ask

        reply = ask("encode", self.size, f"image/{file_format.lower()}", quality / 100, data=self.pixels)
        file.write(reply.data.tobytes())


def new(mode: str, size: tuple[int, int], colour: Fill = 0) -> Image:
    pixels = np.empty((size[1], size[0], len(mode))[: 2 + (mode != "L")], np.uint8)
    pixels[:1] = ImageColor.getrgb(colour) if isinstance(colour, str) else colour
    pixels[1:] = pixels[:1]  # Copying rows is far quicker than repeating three bytes.
    return Image(pixels)


def fromarray(pixels: Pixels) -> Image:
    """Unlike Pillow's, the picture shares the array."""
    return Image(pixels)
