"""The eight ways in which EXIF says that a picture is stored. Any other value means upright."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PIL import Image

if TYPE_CHECKING:
    from vision.arrays import Points

UPRIGHT = 1

# What turns the stored picture upright; and the same as steps: swap the axes, mirror the stored x, mirror the stored y.
_TURNS = {
    2: (Image.Transpose.FLIP_LEFT_RIGHT, False, True, False),
    3: (Image.Transpose.ROTATE_180, False, True, True),
    4: (Image.Transpose.FLIP_TOP_BOTTOM, False, False, True),
    5: (Image.Transpose.TRANSPOSE, True, False, False),
    6: (Image.Transpose.ROTATE_270, True, False, True),
    7: (Image.Transpose.TRANSVERSE, True, True, True),
    8: (Image.Transpose.ROTATE_90, True, True, False),
}


def upright(image: Image.Image, turn: int) -> Image.Image:
    """As `ImageOps.exif_transpose`, but also for a reduced copy, and with no copy of an upright picture."""
    if turn not in _TURNS:
        return image
    turned = image.transpose(_TURNS[turn][0])
    swap_dpi(turned, turn)
    return turned


def swap_dpi(turned: Image.Image, turn: int) -> None:
    if turn in _TURNS and _TURNS[turn][1] and "dpi" in turned.info:
        turned.info["dpi"] = turned.info["dpi"][::-1]


def as_stored(points: Points, turn: int, stored_size: tuple[int, int]) -> Points:
    """Where points of the upright picture lie in the stored one."""
    if turn not in _TURNS:
        return points
    _, swapped, *mirrored = _TURNS[turn]
    stored = (points[..., ::-1] if swapped else points).copy()
    stored[..., mirrored] = (stored_size - stored)[..., mirrored]
    return stored
