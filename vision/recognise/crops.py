"""Cuts a grid into its cells, along the lattice."""

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.arrays import Pixels
from vision.lattice import Lattice
from vision.recognise.network import CELL, CROP

MARGIN = (CROP - CELL) // 2


def crops_of(straight: Pixels) -> Pixels:
    """Returns rows × cols × CROP × CROP × 3, from a grid that was rectified at CELL with MARGIN."""
    return np.ascontiguousarray(sliding_window_view(straight, (CROP, CROP, 3))[::CELL, ::CELL, 0])


def part_of(straight: Pixels, rows: slice, cols: slice) -> Pixels:
    """Returns those cells of a rectified grid, with their margin."""
    down, across = (
        slice(start * CELL, stop * CELL + 2 * MARGIN)
        for start, stop, _ in (rows.indices(len(straight) // CELL), cols.indices(straight.shape[1] // CELL))
    )
    return straight[down, across]


def grounds_of(straight: Pixels) -> Pixels:
    """Returns the background colour of each cell, as rows × cols × 3."""
    inner = crops_of(straight)[:, :, 2 * MARGIN : -2 * MARGIN : 3, 2 * MARGIN : -2 * MARGIN : 3]
    return np.asarray(np.median(inner, axis=(2, 3)))


def in_grey(pixels: Pixels) -> Pixels:
    """Converts one RGB picture, or an array of them, to grey."""
    return cv2.cvtColor(pixels.reshape(-1, *pixels.shape[-2:]), cv2.COLOR_RGB2GRAY).reshape(pixels.shape[:-1])


def close_up(pixels: Pixels, lattice: Lattice, row: float, col: float, side: int, span: float = 1.0) -> Pixels:
    """Returns a square of `side` pixels that shows `span` cells' width around the middle of one cell."""
    corners = lattice.at(
        row + 0.5 + span * np.array([-0.5, -0.5, 0.5, 0.5]), col + 0.5 + span * np.array([-0.5, 0.5, 0.5, -0.5])
    )
    square = np.array([[0, 0], [side, 0], [side, side], [0, side]], np.float32) - 0.5
    matrix = cv2.getPerspectiveTransform(square, corners.astype(np.float32))
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(pixels, matrix, (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE)
