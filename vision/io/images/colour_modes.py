"""Converts any bit depth, palette, colour model or transparency to eight-bit RGB."""

import math
from collections.abc import Iterator
from functools import lru_cache
from io import BytesIO

import numpy as np
from PIL import Image, ImageCms

from vision.arrays import Pixels

BAND_PIXELS = 250_000  # A band of this size fits the processor's cache, and avoids a copy of the whole image.
DEEP_MODES = ("I", "I;16", "I;16L", "I;16B", "I;16N", "F")
SAMPLE_SIDE = 600  # enough pixels to meet every line of a grid
PALE = 140  # Ink lighter than this is faint on white and clear on black.
DARK_SHARE = 0.1  # A picture with a smaller share of dark ink was drawn for a dark page.


def true_colour(image: Image.Image) -> Image.Image:
    """The picture in RGB, or in RGBA where it has transparency. It may be the same object."""
    if image.mode in DEEP_MODES:
        result = Image.new("RGB", image.size)
        result.info = {key: value for key, value in image.info.items() if key == "dpi"}
        for top, band in _bands(image):
            result.paste(band, (0, top))
        return result
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if image.mode == mode:
        return image
    profile = image.info.get("icc_profile") if mode == "RGB" and image.mode in ("L", "CMYK") else None
    transform = _to_srgb(profile, image.mode) if isinstance(profile, bytes) else None
    result = transform.apply(image) if transform else image.convert(mode)
    result.info = dict(image.info) if transform else result.info
    if image.mode not in ("P", "RGB"):
        result.info.pop("icc_profile", None)  # That profile is for grey or CMYK.
    return result


def opaque_pixels(image: Image.Image, step: int = 1) -> Pixels:
    """The picture as an RGB array, `step` times smaller, over a backdrop on which it can be seen."""
    backdrop = backdrop_for(image)
    pixels = np.empty((math.ceil(image.height / step), math.ceil(image.width / step), 3), np.uint8)
    for top, band in _bands(image, step):
        flat = flattened(true_colour(band), backdrop)
        rows = np.asarray(flat.reduce(step) if step > 1 else flat)
        pixels[top // step : top // step + len(rows)] = rows
    return pixels


def flattened(image: Image.Image, backdrop: str | None = None) -> Image.Image:
    if image.mode != "RGBA":
        return image
    flat = Image.new("RGB", image.size, backdrop or backdrop_for(image))
    flat.paste(image, mask=image)
    return flat


def white_level(values: Pixels) -> float:
    """Scanners put 8, 10 or 12 bits in a 16-bit file, and floats may run to 1 or to 255."""
    peak = float(np.nan_to_num(values, posinf=0).max())
    return next((level for level in (1.0, 255.0, 1023.0, 4095.0, 65535.0) if peak <= level), peak)


def as_bytes(values: Pixels, white: float) -> Pixels:
    return np.asarray(np.rint(np.nan_to_num(values.astype(np.float32)).clip(0, white) * (255 / white)), np.uint8)


@lru_cache(maxsize=4)
def _to_srgb(profile: bytes, mode: str) -> ImageCms.ImageCmsTransform | None:
    """Returns None for a damaged profile, which viewers ignore."""
    try:
        return ImageCms.buildTransform(BytesIO(profile), ImageCms.createProfile("sRGB"), mode, "RGB")
    except ImageCms.PyCMSError:
        return None


def backdrop_for(image: Image.Image) -> str:
    """White, or black for pale ink on transparency, which is a dark theme exported without its background."""
    if not image.has_transparency_data:
        return "white"
    sample = np.asarray(true_colour(_sample(image)).convert("LA"))
    ink = sample[..., 0][sample[..., 1] > 127]
    mostly_clear = 0 < ink.size < sample[..., 0].size / 2
    return "black" if mostly_clear and np.mean(ink < PALE) < DARK_SHARE else "white"


def _sample(image: Image.Image) -> Image.Image:
    return image.resize((min(image.width, SAMPLE_SIDE), min(image.height, SAMPLE_SIDE)), Image.Resampling.NEAREST)


def _bands(image: Image.Image, step: int = 1) -> Iterator[tuple[int, Image.Image]]:
    """Each band's top row, and the band in eight bits. Their heights are multiples of `step`."""
    white = white_level(np.asarray(_sample(image))) if image.mode in DEEP_MODES else None
    rows = step * max(BAND_PIXELS // (image.width * step), 1)
    for top in range(0, image.height, rows):
        band = image.crop((0, top, image.width, min(top + rows, image.height)))
        yield top, Image.fromarray(as_bytes(np.asarray(band), white)) if white else band
