"""A picture file as a Document: its pages as a viewer would show them, and the same pages with shapes drawn on."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, BinaryIO

import numpy as np
from PIL import Image
from PIL.ExifTags import Base

from vision.arrays import Pixels
from vision.io.formats import HEAD, FileError, check_size, decoding, format_of
from vision.io.images import save
from vision.io.images.colour_modes import as_bytes, flattened, opaque_pixels, true_colour, white_level
from vision.io.images.decoder import Decoder, reduction
from vision.io.images.paint import paint
from vision.io.page import Page, PageImage, Shape

MOST_CAMERA_SIDE = 2000
FAX_ASPECTS = (1.2, 4.5)  # The pixel aspect ratios to correct. A smaller one needs none, and a larger one is nonsense.
KEPT = ("dpi", "icc_profile")  # Other metadata may hold a location, a name or a thumbnail of the whole picture.


def own_copy(image: Image.Image) -> Image.Image:
    """Copies a caller's picture, so that their later changes to it have no effect."""
    with decoding(image.format):
        check_size(*image.size)
        if 0 in image.size:
            raise FileError("empty")
        return image.copy()


def camera_frame(content: bytes) -> Pixels:
    """Decodes a frame from the web page's viewfinder, in grey."""
    with decoding("JPEG"):
        image = Decoder(content).open() if format_of(content[:HEAD]) == "JPEG" else None
        if image is None or max(image.size) > MOST_CAMERA_SIDE or image.getexif().get(Base.Orientation, 1) != 1:
            raise FileError("bad-frame", limit=MOST_CAMERA_SIDE)
        image.draft("L", None)
        return np.asarray(image.convert("L"))


def image_of(array: Pixels) -> Image.Image:
    """Converts a grey, RGB or RGBA array. Floats may range up to 1 or up to 255."""
    pixels = array[..., 0] if array.shape[2:] == (1,) else array
    if (
        pixels.ndim < 2
        or pixels.shape[2:] not in ((), (3,), (4,))
        or pixels.dtype.kind not in "buif"
        or not pixels.size
    ):
        raise FileError("not-a-picture", shape=array.shape, dtype=array.dtype)
    check_size(*pixels.shape[1::-1])
    return Image.fromarray(pixels if pixels.dtype == "uint8" else as_bytes(pixels, white_level(pixels))).copy()


class ImageDocument:
    """The Document of a picture."""

    def __init__(self, content: bytes | Image.Image) -> None:
        self._decoder = Decoder(content)
        self.page_count = len(self._decoder.frames)
        self._cached: dict[int, Image.Image] = {}  # the page last read, so that drawing need not decode it again

    def page(self, number: int) -> Page:
        self._cached.clear()
        with decoding(self._decoder.format):
            image, longest, lost = self._decoder.decode(number, reduced=True)
            stretch = self._stretch(image)
            if (step := reduction(image)) > 1:
                image = Image.fromarray(opaque_pixels(image, step))
            image = true_colour(image)
            unit = longest / max(image.size)
            if unit == 1:
                self._cached[number] = image
            if stretch != (1, 1):
                size = round(image.width * stretch[0]), round(image.height * stretch[1])
                stretch = size[0] / image.width, size[1] / image.height
                image = image.resize(size, Image.Resampling.BILINEAR)
            missing = np.asarray(lost.resize(image.size, Image.Resampling.BOX)) > 0 if lost else None
            return Page(number, opaque_pixels(image), unit, missing, stretch)

    def page_image(self, number: int) -> PageImage:
        image = self.drawn(number, ())
        info, stretch = dict(image.info), self._stretch(image)
        if stretch != (1, 1):
            image = image.resize((round(image.width * stretch[0]), round(image.height * stretch[1])))
            info["dpi"] = (max(info["dpi"]),) * 2
        image = flattened(image)
        image.info = info | {save.PNG_COLOUR_SPACE: self._decoder.png_colour_space()}
        return PageImage(image, stretch)

    def drawn(self, number: int, shapes: Sequence[Shape]) -> Image.Image:
        image = self._drawn(number, shapes)
        image.info = {key: image.info[key] for key in KEPT if key in image.info}
        return image

    def write(self, file: BinaryIO, shapes: Mapping[int, Sequence[Shape]], file_format: str) -> None:
        if file_format == "TIFF":
            self.write_tiff(file, sorted(shapes), (self._drawn(n, shapes[n], "TIFF") for n in sorted(shapes)))
            return
        image = self._drawn(min(shapes), shapes[min(shapes)], file_format)
        image.info[save.PNG_COLOUR_SPACE] = self._decoder.png_colour_space()
        save.write_picture(file, image, file_format, lossless=not self._decoder.lossy)

    def write_tiff(self, file: BinaryIO, numbers: Sequence[int], pages: Iterable[Image.Image]) -> None:
        if len(numbers) < self.page_count and isinstance(data := self._decoder.content, bytes):
            from vision.io.images.tiff import with_pages  # slow to load, and rarely needed

            with_pages(file, data, self._decoder.frames, numbers, pages)
        else:
            save.write_tiff(file, pages)

    def close(self) -> None:
        self._cached.clear()

    def _drawn(self, number: int, shapes: Sequence[Shape], file_format: str | None = None) -> Image.Image:
        """A page with the shapes on it. It stays in CMYK if it was, and if the file's format can hold that."""
        image = self._cached.pop(number, None)
        keeps_cmyk = number in self._decoder.cmyk_pages and file_format in ("JPEG", "TIFF")
        if image is None or keeps_cmyk:
            with decoding(self._decoder.format):
                image = self._decoder.decode(number, reduced=False).image
                if image.mode != "CMYK" or file_format not in ("JPEG", "TIFF"):
                    image = true_colour(image)
        for shape in shapes:
            colour: Any = shape.colour
            if image.mode == "CMYK":
                colour = Image.new("RGB", (1, 1), colour).convert("CMYK").getpixel((0, 0))
            paint(image, replace(shape, colour=colour))
        return image

    def _stretch(self, image: Image.Image) -> tuple[float, float]:
        """The factors for x and y that make a fax's pixels square, as viewers show them."""
        across, down = (self._decoder.format == "TIFF" and save.dpi_of(image)) or (1, 1)
        finer = max(across, down)
        is_fax = FAX_ASPECTS[0] < finer / min(across, down) < FAX_ASPECTS[1]
        return (finer / across, finer / down) if is_fax else (1.0, 1.0)
