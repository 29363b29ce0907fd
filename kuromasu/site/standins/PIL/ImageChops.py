import numpy as np

from .Image import Image


def difference(first: Image, second: Image) -> Image:
    return Image(np.maximum(first.pixels, second.pixels) - np.minimum(first.pixels, second.pixels))
