"""Recovers what a browser would show of a truncated file, or of a PNG with bad metadata, with Pillow's lenient mode."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from PIL import Image, ImageFile

from vision.io.formats import FileError

FORMATS = ("JPEG", "PNG", "GIF", "BMP")
UNFILLED = 128  # the level that libjpeg leaves where it had no data; the others leave what was there
# If more of the picture is missing, the rest holds no grid, and "truncated" is the more useful reply.
MOST_MISSING = 0.8
BAND = 16  # A JPEG codes this many rows together, so those beside the missing ones may be incomplete.
BRIGHTNESS_PASS = b"\xff\xda\x00\x08\x01\x01"  # This starts a progressive JPEG's luma scan. Numbers need three.

_lock = threading.RLock()  # The mode is one setting for the whole process.


@contextmanager
def leniency(on: bool) -> Iterator[None]:
    """Sets the mode explicitly even when it is off, since a caller's own setting would hide the damage from us."""
    with _lock:
        before, ImageFile.LOAD_TRUNCATED_IMAGES = ImageFile.LOAD_TRUNCATED_IMAGES, on
        try:
            yield
        finally:
            ImageFile.LOAD_TRUNCATED_IMAGES = before


def load_rest(image: Image.Image, data: bytes, file_format: str) -> Image.Image | None:
    """Loads what there is.

    Returns a mask one pixel wide that is 255 in the missing rows, or None if none is missing.
    """
    blank = Image.new(image.mode, image.size, (UNFILLED,) * len(image.getbands()))
    unfilled, image.im = np.asarray(blank.crop((0, 0, 1, 1)), int), blank.im
    image.load()
    sample = np.asarray(image.resize((64, image.height), Image.Resampling.NEAREST), int)
    same = np.abs(sample - unfilled) <= (file_format == "JPEG")
    rows = np.flatnonzero(same.reshape(image.height, -1).all(axis=1))
    if image.info.get("progressive") and data.count(BRIGHTNESS_PASS) < 3:
        raise FileError("damaged", format=file_format)
    if not rows.size and file_format in ("JPEG", "PNG"):  # only its metadata or its last bytes were bad
        return None
    if not rows.size or np.ptp(rows) > MOST_MISSING * image.height:
        raise FileError("damaged", format=file_format)
    missing = Image.new("L", (1, image.height))
    missing.paste(255, (0, int(rows[0]) - BAND, 1, int(rows[-1]) + 1 + BAND))
    return missing
