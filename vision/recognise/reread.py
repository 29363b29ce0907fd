"""The closer look: doubtful cells are deblurred and thresholded at full resolution, and read again."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Pixels
from vision.reading import CellReading, Guess, Reading, TesseractError
from vision.recognise import crops as cells
from vision.recognise import decode as guesses
from vision.recognise import glyphs, network, tesseract

SIDE = 2 * network.CROP  # so that the cell itself is glyphs.SIDE wide
BLUR = 0.03  # in cells: a lens's spread, at about the point where digits begin to be misread
ROUNDS = 8  # more would sharpen the noise too
WINDOW = 25  # of the local threshold: wider than a stroke, narrower than a shadow's edge is long


def closer_look(reading: Reading, pixels: Pixels, places: Collection[tuple[int, int]]) -> Reading:
    """The reading with those cells read again, by the readers that read them before."""
    part, lattice = cells.region(pixels, reading.lattice, 1.2 * glyphs.SIDE)
    grey = cv2.cvtColor(part, cv2.COLOR_RGB2GRAY) if part.ndim == 3 else part
    restored = [_restore(cells.close_up(grey, lattice, *place, SIDE, SIDE / glyphs.SIDE)) for place in places]
    probabilities = network.classify(
        np.array([cv2.resize(sharp, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA) for sharp, _ in restored])
    )
    said: list[Guess] = []
    strips = reading.strips
    if strips:
        rim = (SIDE - glyphs.SIDE) // 2
        lifted = [
            glyphs.lift(clean[rim:-rim, rim:-rim], ring > 0.5)
            for (_, clean), ring in zip(restored, probabilities.circled[:, 1], strict=True)
        ]
        with suppress(TesseractError):  # the first reading stands
            said, sheet = tesseract.read_thrice(lifted)
            strips = (*strips, sheet) if sheet.min() < 255 else strips
    grid = [list(row) for row in reading.cells]
    for index, (row, col) in enumerate(places):
        again = guesses.clue_guesses(probabilities.kind[index], probabilities.numbers[index], circled=True)
        grid[row][col] = _merged(grid[row][col], again, said[index] if said else tesseract.NOTHING)
    return replace(reading, cells=tuple(map(tuple, grid)), strips=strips)


def _restore(cell: Pixels) -> tuple[Pixels, Pixels]:
    """The cell deblurred, and that again as black on white."""
    from skimage.filters import threshold_sauvola
    from skimage.restoration import richardson_lucy

    light = cell if np.median(cell) >= cell.mean() else 255 - cell
    paper = float(light.max()) + 1
    spread = cv2.getGaussianKernel(11, BLUR * glyphs.SIDE)
    sharp = paper * (
        1 - richardson_lucy(np.pad(1 - light / paper, 8, mode="edge"), spread @ spread.T, ROUNDS)[8:-8, 8:-8]
    )
    stretched = cv2.normalize(sharp, sharp.copy(), 0, 255, cv2.NORM_MINMAX)
    clean = np.where(stretched > threshold_sauvola(stretched, WINDOW, r=128), 255, 0).astype(np.uint8)
    return np.asarray(sharp if light is cell else 255 - sharp).clip(0, 255).astype(np.uint8), cv2.GaussianBlur(
        clean, (3, 3), 0
    )


def _merged(cell: CellReading, again: tuple[Guess, ...], said: Guess) -> CellReading:
    """The network's two looks count as two pieces of evidence only where Tesseract now bears them out."""
    if cell.obscured:
        return cell
    if not cell.network:
        return cell if said is tesseract.NOTHING else replace(cell, tesseract=said)
    if not said.text == again[0].text == cell.network[0].text:
        return cell
    second = {guess.text: guess.probability for guess in again}
    both = {guess.text: guess.probability * second.get(guess.text, guesses.WORTH_KEEPING) for guess in cell.network}
    return replace(
        cell, network=guesses.ranked({text: p / sum(both.values()) for text, p in both.items()}), tesseract=said
    )
