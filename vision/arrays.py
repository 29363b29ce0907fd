"""Names for the kinds of array that pass between the stages."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

# OpenCV's annotations do not keep an array's dtype. So these names document the intent, and check only for an array.
Pixels: TypeAlias = NDArray[Any]  # They are uint8, as height × width for grey or height × width × 3 for RGB.
Floats: TypeAlias = NDArray[Any]
Mask: TypeAlias = NDArray[Any]
Points: TypeAlias = NDArray[Any]  # The last axis holds float (x, y). The centre of the first pixel is (0, 0).
