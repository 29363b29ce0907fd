from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray


def richardson_lucy(image: NDArray[Any], psf: NDArray[Any], iterations: int) -> Any:
    """Richardson–Lucy deconvolution, with zeros beyond the picture's edge."""

    def convolved(values: NDArray[Any], kernel: NDArray[Any]) -> Any:
        return cv2.filter2D(values, -1, kernel[::-1, ::-1], borderType=cv2.BORDER_CONSTANT)

    estimate = np.full(image.shape, 0.5)
    for _ in range(iterations):
        estimate *= convolved(image / (convolved(estimate, psf) + 1e-12), psf[::-1, ::-1])
    return estimate.clip(-1, 1)
