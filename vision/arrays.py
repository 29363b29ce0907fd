"""Names for the kinds of array that pass between the stages."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

# OpenCV's own annotations do not keep an array's dtype, so these say what is meant and check only "an array".
Pixels: TypeAlias = NDArray[Any]  # uint8: height × width (grey) or height × width × 3 (RGB)
Floats: TypeAlias = NDArray[Any]
Mask: TypeAlias = NDArray[Any]
Points: TypeAlias = NDArray[Any]  # float, ... × 2: (x, y), where the centre of the first pixel is (0, 0)
