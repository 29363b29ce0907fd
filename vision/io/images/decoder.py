"""A picture's bytes become Pillow images, the right way up."""

import math
from contextlib import suppress
from io import BytesIO
from itertools import takewhile
from typing import NamedTuple

from PIL import ExifTags, Image, ImageOps

from vision import deadline
from vision.io.formats import HEAD, MAX_PAGES, MAX_PIXELS, FileError, check_size, decoding, format_of
from vision.io.images import salvage
from vision.io.images.chunks import png_chunks

READ_PIXELS = 25_000_000  # More pixels than this cost time and memory, and do not improve the reading.
PNG_COLOUR_CHUNKS = (b"gAMA", b"cHRM", b"sRGB", b"cICP")
SIDEWAYS = (5, 6, 7, 8)  # the EXIF orientations that swap across and down
PLUGINS = {"WEBP": "WebP", "AVIF": "Avif", "TIFF": "Tiff"}

# Pillow's own guard stops at 179 megapixels, short of a phone's 200. Ours is in `check_size`.
if Image.MAX_IMAGE_PIXELS is not None:
    Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS, MAX_PIXELS)


class Decoded(NamedTuple):
    image: Image.Image  # a copy that the caller may change
    longest: int  # its longer side, before any reduction
    missing: Image.Image | None  # at any size: 255 where a damaged file had no data


class TimedFile(BytesIO):
    """Pillow reads a block at a time, so a slow picture can be stopped between two."""

    def read(self, size: int | None = -1, /) -> bytes:
        deadline.check()
        return super().read(size)


class Decoder:
    """Only a TIFF has pages. In other formats, further frames are previews or belong to an animation."""

    def __init__(self, content: bytes | Image.Image) -> None:
        self.content = content
        self.format = format_of(content[:HEAD]) if isinstance(content, bytes) else None
        self.cmyk_pages: set[int] = set()  # as far as they have been decoded
        with decoding(self.format):
            self._tiff = self.open() if self.format == "TIFF" else None
            self.frames = _page_frames(self._tiff) if self._tiff else [0]

    def png_colour_space(self) -> list[tuple[bytes, bytes]]:
        if self.format != "PNG" or not isinstance(self.content, bytes):
            return []
        head = takewhile(lambda chunk: chunk[0] != b"IDAT", png_chunks(self.content))
        return [(name, content) for name, content in head if name in PNG_COLOUR_CHUNKS]

    @property
    def lossy(self) -> bool:
        if self.format == "WEBP" and isinstance(self.content, bytes):
            return b"VP8L" not in self.content[: 8 * HEAD]
        return self.format in ("JPEG", "HEIF", "AVIF")

    def decode(self, number: int, *, reduced: bool, damaged: bool = False) -> Decoded:
        """Decodes a page. With `reduced`, a very large one comes at a smaller size where that is faster."""
        try:
            with salvage.leniency(damaged):
                image = self._frame(number)
                longest = max(image.size)
                if reduced and (step := reduction(image)) > 1:
                    step = 2 ** math.ceil(math.log2(step))  # a JPEG can be decoded at a half, a quarter or an eighth
                    image.draft(None, (max(image.width // step, 1), max(image.height // step, 1)))
                missing = self._load(image, damaged)
        except (OSError, SyntaxError, ValueError):
            if damaged or self.format not in salvage.FORMATS:
                raise
            return self.decode(number, reduced=reduced, damaged=True)
        if image.mode == "CMYK":
            self.cmyk_pages.add(number)
        with suppress(Exception):  # If the EXIF data is damaged, viewers show the picture as it is stored.
            if missing:
                missing.getexif()[ExifTags.Base.Orientation] = _orientation(image)
                ImageOps.exif_transpose(missing, in_place=True)
            _turn_dpi(image, _orientation(image))
            ImageOps.exif_transpose(image, in_place=True)
        return Decoded(image, longest, missing)

    def _load(self, image: Image.Image, damaged: bool) -> Image.Image | None:
        if damaged and self.format and isinstance(self.content, bytes):
            return salvage.load_rest(image, self.content, self.format)
        image.load()
        return None

    def open(self) -> Image.Image:
        if not isinstance(self.content, bytes):
            return self.content.copy()
        if self.format is None:
            raise FileError("damaged", format="?")
        if self.format == "HEIF":
            import pillow_heif  # slow to load, and rarely needed

            pillow_heif.register_heif_opener()
        elif self.format in PLUGINS:
            __import__(f"PIL.{PLUGINS[self.format]}ImagePlugin")  # or else Pillow imports all forty
        return Image.open(TimedFile(self.content), formats=[self.format])

    def _frame(self, number: int) -> Image.Image:
        """A page that may be changed in place. Where possible, it is not yet decoded."""
        image = self._tiff or self.open()
        if self._tiff:
            image.seek(self.frames[number - 1])
        check_size(*image.size)
        if not self._tiff:
            return image
        turn = _orientation(image)
        image = image.copy()  # The decoder rotates it, but leaves its dpi as stored.
        _turn_dpi(image, turn)
        return image


def reduction(image: Image.Image) -> int:
    """How many times smaller a picture is read."""
    return math.ceil(math.sqrt(image.width * image.height / READ_PIXELS))


def _page_frames(tiff: Image.Image) -> list[int]:
    """The frames that are not marked as thumbnails or masks. Unlike `n_frames`, this stops at the limit."""
    pages: list[int] = []
    for frame in range(2 * MAX_PAGES + 1):
        try:
            tiff.seek(frame)
        except EOFError:
            return pages or [0]
        check_size(*tiff.size)
        tags = tiff.getexif()
        if not (tags.get(ExifTags.Base.NewSubfileType, 0) & 0b101 or tags.get(ExifTags.Base.SubfileType) == 2):
            pages.append(frame)
        if len(pages) > MAX_PAGES:
            break
    raise FileError("too-many-pages", limit=MAX_PAGES)


def _orientation(image: Image.Image) -> object:
    return image.getexif().get(ExifTags.Base.Orientation, 1)


def _turn_dpi(image: Image.Image, orientation: object) -> None:
    if orientation in SIDEWAYS and "dpi" in image.info:
        image.info["dpi"] = image.info["dpi"][::-1]
