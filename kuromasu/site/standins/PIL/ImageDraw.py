from collections.abc import Sequence

import cv2
import numpy as np

from .Image import Image


class Draw:
    def __init__(self, image: Image) -> None:
        self._pixels = image.pixels

    def polygon(self, coordinates: Sequence[float], fill: int) -> None:
        cv2.fillPoly(self._pixels, [np.reshape(coordinates, (-1, 2)).astype(np.int32)], fill)
