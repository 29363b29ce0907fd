"""Finds cells that have the same pixels, as an app's signs do. This needs no training."""

from collections.abc import Iterator
from zlib import crc32

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.arrays import Floats, Mask, Pixels
from vision.recognise.crops import MARGIN
from vision.recognise.network import CELL, CROP

SIDE = 20  # So many pixels at the middle of a crop are compared, at the best shift of one pixel each way.
BLUR = 1.5  # The crops are blurred by so many pixels, to forgive a shift of less than one.
MIN_CONTRAST = 30  # A cell with a smaller range of grey levels shows no sign.
MAX_DIFFERENCE = 0.25  # Twins differ nowhere by more than this share of their contrast.
LINE = 0.6  # Ink that runs along this share of a cell is one of the grid's lines.
RIM = 3  # So many pixels along each side of a cell may belong to its lines.
MIN_AREA = 4  # Ink with fewer pixels inside its outline is a speck.
MOST_SIGNS = 12  # No more signs than this are looked for, which bounds the cost in a damaged picture.


def unfamiliar_signs(crops: Pixels, unsure: Mask) -> Floats:
    """Gives one number to all copies of each sign that the networks are mostly unsure of, and 0 to the other cells."""
    signs = np.zeros(unsure.shape, np.int64)
    for first, copies in _copies(crops, np.flatnonzero(unsure)[:MOST_SIGNS]):
        if 2 * unsure.ravel()[copies].sum() >= copies.sum() > 1:
            signs.flat[copies] = _number_for(crops.reshape(unsure.size, -1)[first])
    return signs


def most_copies(crops: Pixels, originals: Floats) -> int:
    """Returns the largest number of cells that show the same sign as one of the cells with those flat indices."""
    return max((int(copies.sum()) for _, copies in _copies(crops, originals)), default=0)


def overlooked_signs(crops: Pixels, bare: Mask) -> Floats:
    """Numbers the copies of any ink in the cells that were taken for `bare`, such as a flag in a corner."""
    cells = crops[bare][:, MARGIN:-MARGIN, MARGIN:-MARGIN].astype(np.int16)
    ink = np.abs(cells - cells[:, CELL // 2, CELL // 2][:, None, None]).max(axis=3) > 2 * MIN_CONTRAST
    ink &= (ink.mean(axis=1, keepdims=True) < LINE) & (ink.mean(axis=2, keepdims=True) < LINE)
    # A tile's rounded corners are alike on its left and its right. Dashes and frayed lines are thin, or lie at the rim.
    solid = _neighbourhoods(ink).all(axis=0) & ~_neighbourhoods(ink[..., ::-1]).any(axis=0)
    solid, ink = (np.asarray(mask)[:, RIM:-RIM, RIM:-RIM] for mask in (solid, ink))
    found, areas = np.zeros(len(cells), np.int64), solid.sum(axis=(1, 2))
    for index in np.flatnonzero(areas >= MIN_AREA)[:MOST_SIGNS].tolist():
        is_repeated = (2 * (solid & solid[index]).sum(axis=(1, 2)) > (solid | solid[index]).sum(axis=(1, 2))).sum() > 1
        if is_repeated and not found[index]:  # A copy that lies a little off the lattice still covers much of it.
            found[3 * (ink & solid[index]).sum(axis=(1, 2)) > areas[index]] = _number_for(cells[index])
    signs = np.zeros(bare.shape, np.int64)
    signs[bare] = found
    return signs


def _neighbourhoods(masks: Mask) -> Mask:
    """Returns the masks at each of the nine shifts of up to one pixel."""
    padded = np.pad(masks, [(0, 0), (1, 1), (1, 1)])
    return np.array([padded[:, y : y + CELL, x : x + CELL] for y in range(3) for x in range(3)])


def _number_for(pixels: Pixels) -> int:
    """A sign's number comes from its pixels, so that signs in different pictures do not share one."""
    return crc32(pixels.tobytes()) + 1


def _middles(crops: Pixels) -> Floats:
    """Returns a blurred square from the middle of each crop, with one more pixel all round for shifting it."""
    inner = slice((CROP - SIDE) // 2 - 1, (CROP + SIDE) // 2 + 1)
    blurred = cv2.GaussianBlur(np.ascontiguousarray(crops).reshape(-1, CROP, 3), (0, 0), BLUR)
    return np.asarray(blurred.reshape(-1, CROP, CROP, 3)[:, inner, inner], np.int16)


def _differences(middles: Floats, original: Floats) -> Floats:
    """Returns the largest difference of each middle from the original, at the shift that fits best."""
    shifted = sliding_window_view(middles, original.shape, (1, 2, 3))
    return np.asarray(np.abs(shifted - original).reshape(len(middles), 9, -1).max(axis=2).min(axis=1))


def _copies(crops: Pixels, originals: Floats) -> Iterator[tuple[int, Mask]]:
    """Yields each of the `originals` that shows a new sign, and which of all the cells show that sign."""
    if not len(originals):
        return
    middles = _middles(crops)
    taken = np.zeros(len(middles), bool)
    for index in originals.tolist():
        original = middles[index, 1:-1, 1:-1]
        if not taken[index] and (contrast := np.ptp(original, axis=(0, 1)).max()) >= MIN_CONTRAST:
            copies = (_differences(middles, original) < MAX_DIFFERENCE * contrast) & ~taken
            taken |= copies
            yield index, copies
