"""Bytes become pages, as a viewer would show them."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from io import BytesIO
from itertools import takewhile
from typing import Any, BinaryIO

import numpy as np
from PIL import ExifTags, Image

from vision.arrays import Pixels
from vision.io import orientation, salvage, save
from vision.io.colour_modes import as_bytes, flattened, opaque_pixels, true_colour, white_level
from vision.io.formats import HEAD, MAX_PAGES, MAX_PIXELS, FileError, format_of
from vision.io.page import Document, Page, Shape, Shown
from vision.io.paint import paint

READ_PIXELS = 25_000_000  # more than this adds time and memory, and nothing that can be read
FAX_ASPECTS = (1.2, 4.5)  # of a pixel: nearer to square it reads as it is, and beyond, the dpi is nonsense
PNG_COLOUR_CHUNKS = (b"gAMA", b"cHRM", b"sRGB", b"cICP")
TURN_PIXELS = 100_000_000  # a turned copy of more than this would take the memory past 1.5 GB

# Pillow's own guard stops at 179 megapixels, short of a phone's 200. Ours is in `_check_size`.
if Image.MAX_IMAGE_PIXELS is not None:
    Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS, MAX_PIXELS)


def open_document(content: bytes | Image.Image) -> Document:
    if isinstance(content, bytes) and format_of(content[:HEAD]) == "PDF":
        from vision.io.pdf import Pdf

        return Pdf(content)
    return Picture(content)


def own_copy(image: Image.Image) -> Image.Image:
    """A caller's picture, safe from what they do with it next."""
    with _decoding(image.format):
        _check_size(image)
        if 0 in image.size:
            raise FileError("empty")
        return image.copy()


def image_of(array: Pixels) -> Image.Image:
    """Grey, RGB or RGBA; floats may run to 1 or to 255."""
    pixels = array[..., 0] if array.shape[2:] == (1,) else array
    if (
        pixels.ndim < 2
        or pixels.shape[2:] not in ((), (3,), (4,))
        or pixels.dtype.kind not in "buif"
        or not pixels.size
    ):
        raise FileError("not-a-picture", shape=array.shape, dtype=array.dtype)
    if pixels.shape[0] * pixels.shape[1] > MAX_PIXELS:
        raise FileError("too-many-pixels", limit=MAX_PIXELS // 10**6)
    return Image.fromarray(pixels if pixels.dtype == "uint8" else as_bytes(pixels, white_level(pixels))).copy()


class Picture:
    """A picture. Only a TIFF has pages: other formats' further frames are previews or animation."""

    def __init__(self, content: bytes | Image.Image) -> None:
        self._content = content
        self._format = format_of(content[:HEAD]) if isinstance(content, bytes) else None
        self._spare: dict[int, Image.Image] = {}  # the page last read, so that drawing need not decode it again
        self._inked: set[int] = set()  # the pages known to be in CMYK
        self._missing: Image.Image | None = None
        self._salvageable = self._format in salvage.FORMATS
        with _decoding(self._format):
            self._tiff = self._open() if self._format == "TIFF" else None
            self._frames = _page_frames(self._tiff) if self._tiff else [0]
        self.page_count = len(self._frames)

    def page(self, number: int) -> Page:
        self._spare.clear()
        with _decoding(self._format):
            image, turn, longest = self._decoded(number, reduced=True)
            stretch = _stretch(image) if self._tiff else (1.0, 1.0)
            if (step := _reduction(image)) > 1:
                image = Image.fromarray(opaque_pixels(image, step))
            image = true_colour(orientation.upright(image, turn))
            unit = longest / max(image.size)
            if unit == 1:
                self._spare[number] = image
            if stretch != (1, 1):
                size = round(image.width * stretch[0]), round(image.height * stretch[1])
                stretch = size[0] / image.width, size[1] / image.height
                image = image.resize(size, Image.Resampling.BILINEAR)
            missing = None
            if self._missing:
                missing = (
                    np.asarray(orientation.upright(self._missing, turn).resize(image.size, Image.Resampling.BOX)) > 0
                )
            return Page(number, opaque_pixels(image), unit, missing, stretch)

    def shown(self, number: int) -> Shown:
        image = self.drawn(number, ())
        info, stretch = dict(image.info), _stretch(image) if self._tiff else (1.0, 1.0)
        if stretch != (1, 1):
            image = image.resize((round(image.width * stretch[0]), round(image.height * stretch[1])))
            info["dpi"] = (max(info["dpi"]),) * 2
        image = flattened(image)
        image.info = info | {save.PNG_COLOUR_SPACE: self._png_colour_space()}
        return Shown(image, stretch)

    def drawn(self, number: int, shapes: Sequence[Shape]) -> Image.Image:
        return self._drawn(number, shapes)[0]

    def write(self, file: BinaryIO, shapes: Mapping[int, Sequence[Shape]], file_format: str) -> None:
        if file_format == "TIFF":
            save.write_tiff(file, (self._drawn(n, shapes.get(n, ()), "TIFF")[0] for n in range(1, self.page_count + 1)))
            return
        image, turn = self._drawn(min(shapes), shapes[min(shapes)], file_format)
        lossy = self._format in ("JPEG", "HEIF", "AVIF") or (self._format == "WEBP" and not self._lossless_webp())
        image.info[save.PNG_COLOUR_SPACE] = self._png_colour_space()
        save.write_picture(file, image, file_format, lossless=not lossy, turn=turn)

    def close(self) -> None:
        self._spare.clear()

    def _drawn(self, number: int, shapes: Sequence[Shape], file_format: str | None = None) -> tuple[Image.Image, int]:
        """The picture for a file of this format, and the EXIF orientation that it still needs."""
        image, turn = self._spare.pop(number, None), orientation.UPRIGHT
        keeps_inks = number in self._inked and file_format in ("JPEG", "TIFF")
        if image is None or keeps_inks:
            with _decoding(self._format):
                image, turn, _ = self._decoded(number)
                if file_format != "JPEG" or image.width * image.height <= TURN_PIXELS:
                    image, turn = orientation.upright(image, turn), orientation.UPRIGHT
                if image.mode != "CMYK" or file_format not in ("JPEG", "TIFF"):
                    image = true_colour(image)
        for shape in shapes:
            outlines = tuple(orientation.as_stored(outline, turn, image.size) for outline in shape.outlines)
            colour: Any = shape.colour
            if image.mode == "CMYK":
                colour = Image.new("RGB", (1, 1), colour).convert("CMYK").getpixel((0, 0))
            paint(image, replace(shape, outlines=outlines, colour=colour))
        return image, turn

    def _decoded(self, number: int, *, reduced: bool = False) -> tuple[Image.Image, int, int]:
        """The picture as it is stored, its EXIF orientation, and its longer side before any reduction."""
        try:
            image = self._frame(number)
            longest = max(image.size)
            if reduced and (step := _reduction(image)) > 1:
                step = 2 ** math.ceil(math.log2(step))  # a JPEG can be decoded at a half, a quarter or an eighth
                image.draft(None, (max(image.width // step, 1), max(image.height // step, 1)))
            if image.mode == "CMYK":
                self._inked.add(number)
            return *_decode(image), longest
        except (OSError, SyntaxError, ValueError):
            if not (self._salvageable and self._format and isinstance(self._content, bytes)):
                raise
        self._salvageable = False
        self._content, self._missing = salvage.salvage(self._content, self._format)
        return self._decoded(number, reduced=reduced)

    def _open(self) -> Image.Image:
        if not isinstance(self._content, bytes):
            return self._content.copy()
        if self._format is None:
            raise FileError("damaged", format="?")
        if self._format == "HEIF":
            import pillow_heif

            pillow_heif.register_heif_opener()
        elif self._format in ("WEBP", "AVIF", "TIFF"):
            __import__(f"PIL.{_PLUGINS[self._format]}ImagePlugin")  # or else Pillow imports all forty
        return Image.open(BytesIO(self._content), formats=[self._format])

    def _frame(self, number: int) -> Image.Image:
        """A page that is ours to change, not yet decoded where that is possible."""
        image = self._tiff or self._open()
        if self._tiff:
            image.seek(self._frames[number - 1])
        _check_size(image)
        if not self._tiff:
            return image
        turn = image.getexif().get(ExifTags.Base.Orientation, orientation.UPRIGHT)
        image = image.copy()  # the decoder turns it, but leaves its dpi as stored
        orientation.swap_dpi(image, turn)
        return image

    def _png_colour_space(self) -> list[tuple[bytes, bytes]]:
        if self._format != "PNG" or not isinstance(self._content, bytes):
            return []
        chunks = takewhile(lambda chunk: chunk[0] != b"IDAT", salvage.png_chunks(self._content))
        return [(name, chunk[8:-4]) for name, chunk in chunks if name in PNG_COLOUR_CHUNKS]

    def _lossless_webp(self) -> bool:
        return isinstance(self._content, bytes) and b"VP8L" in self._content[: 8 * HEAD]


_PLUGINS = {"WEBP": "WebP", "AVIF": "Avif", "TIFF": "Tiff"}


@contextmanager
def _decoding(file_format: str | None) -> Iterator[None]:
    try:
        yield
    except (FileError, MemoryError):
        raise
    except Image.DecompressionBombError as error:
        raise FileError("too-many-pixels", limit=MAX_PIXELS // 10**6) from error
    except Exception as error:  # on bad data, decoders raise anything from SyntaxError to ZeroDivisionError
        raise FileError("damaged", format=file_format or "Pillow") from error


def _check_size(image: Image.Image) -> None:
    if image.width * image.height > MAX_PIXELS:
        raise FileError("too-many-pixels", limit=MAX_PIXELS // 10**6)


def _page_frames(tiff: Image.Image) -> list[int]:
    """The frames that are not marked as thumbnails or masks. Unlike `n_frames`, this stops at the limit."""
    pages: list[int] = []
    for frame in range(2 * MAX_PAGES + 1):
        try:
            tiff.seek(frame)
        except EOFError:
            return pages or [0]
        _check_size(tiff)
        tags = tiff.getexif()
        if not (tags.get(ExifTags.Base.NewSubfileType, 0) & 0b101 or tags.get(ExifTags.Base.SubfileType) == 2):
            pages.append(frame)
        if len(pages) > MAX_PAGES:
            break
    raise FileError("too-many-pages", limit=MAX_PAGES)


def _stretch(image: Image.Image) -> tuple[float, float]:
    """What makes a fax's pixels square, as its viewers do."""
    across, down = save.dpi_of(image) or (1, 1)
    finer = max(across, down)
    is_fax = FAX_ASPECTS[0] < finer / min(across, down) < FAX_ASPECTS[1]
    return (finer / across, finer / down) if is_fax else (1.0, 1.0)


def _reduction(image: Image.Image) -> int:
    return math.ceil(math.sqrt(image.width * image.height / READ_PIXELS))


def _decode(image: Image.Image) -> tuple[Image.Image, int]:
    """The decoded picture and its EXIF orientation."""
    image.load()
    with suppress(Exception):  # viewers show a picture whose EXIF is damaged, as it is stored
        return image, int(image.getexif().get(ExifTags.Base.Orientation, orientation.UPRIGHT))
    return image, orientation.UPRIGHT
