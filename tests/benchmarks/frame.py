"""Prints the mean seconds in which a warm process finds and reads a photo as a 960 × 720 frame.

    python tests/benchmarks/frame.py PHOTO...

It uses only public names, so it runs on any release.
"""

import sys
import time

import numpy as np
from PIL import Image, ImageOps

import kuromasu


def as_frame(path):
    photo = ImageOps.exif_transpose(Image.open(path)).convert("RGB")
    return np.asarray(ImageOps.pad(photo, (960, 720) if photo.width > photo.height else (720, 960), color="grey"))


if __name__ == "__main__":
    frames = [as_frame(path) for path in sys.argv[1:]]
    for _ in ("warming", "timed"):
        start = time.perf_counter()
        statuses = {kuromasu.read(frame).status for frame in frames}
    assert statuses == {"read"}
    print((time.perf_counter() - start) / len(frames))
