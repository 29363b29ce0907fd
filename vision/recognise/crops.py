"""Cuts a grid into its cells, along the lattice."""

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.arrays import Pixels
from vision.lattice import Lattice
from vision.recognise.network import CELL, CROP

MARGIN = (CROP - CELL) // 2


def region(pixels: Pixels, lattice: Lattice, pitch: float) -> tuple[Pixels, Lattice]:
    """The grid's part of the picture, reduced until a cell is at most `pitch` wide, and the lattice on it."""
    points, reach = lattice.points.reshape(-1, 2), lattice.pitch
    size = np.array(pixels.shape[1::-1])
    low = np.clip(points.min(axis=0) - reach, 0, size - 1).astype(int)
    high = np.clip(points.max(axis=0) + reach, low + 1, size).astype(int)
    part, moved = pixels[low[1] : high[1], low[0] : high[0]], Lattice(lattice.points - low)
    scale = pitch / lattice.pitch
    if scale >= 1 or min(part.shape[:2]) * scale < 1:
        return part, moved
    return cv2.resize(part, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), moved.scaled(scale)


def crops_of(straight: Pixels) -> Pixels:
    """Rows × cols × CROP × CROP, from a grid straightened at CELL with MARGIN."""
    return np.ascontiguousarray(sliding_window_view(straight, (CROP, CROP))[::CELL, ::CELL])


def close_up(grey: Pixels, lattice: Lattice, row: int, col: int, side: int, span: float = 1.0) -> Pixels:
    """One cell at `side` pixels, showing `span` cells' width around its middle."""
    corners = lattice.at(
        row + 0.5 + span * np.array([-0.5, -0.5, 0.5, 0.5]), col + 0.5 + span * np.array([-0.5, 0.5, 0.5, -0.5])
    )
    square = np.array([[0, 0], [side, 0], [side, side], [0, side]], np.float32) - 0.5
    matrix = cv2.getPerspectiveTransform(square, corners.astype(np.float32))
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(grey, matrix, (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE)
