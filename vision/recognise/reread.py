"""The closer look: doubtful cells are deblurred and thresholded at full resolution, and read again."""

from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Pixels
from vision.inference import Edition, edition
from vision.lattice import halved
from vision.reading import UNNAMED, CellReading, Guess, Reading, TesseractError
from vision.recognise import decode, glyphs, network, tesseract
from vision.recognise.crops import close_up, in_grey

SIDE = 2 * network.CROP  # so that the cell itself is glyphs.SIDE wide
BLUR = 0.03  # in cells: a lens's spread, at about the point where digits begin to be misread
ROUNDS = 8  # more would sharpen the noise too
WINDOW = 25  # of the local threshold: wider than a stroke, narrower than a shadow's edge is long
REMEMBERED = 256  # cells, since the web page asks for the same ones after every tap

Look = tuple[tuple[Guess, ...], Guess, tuple[Pixels, ...]]  # the network's guesses; Tesseract's, with what it was shown

_looks: dict[tuple[bytes, Edition, bool], Look] = {}


def closer_look(reading: Reading, pixels: Pixels, places: Collection[tuple[int, int]]) -> Reading:
    """The reading with those cells read again, by the readers that read them before. Only plain print gains by it."""
    cells = {(row, col): reading.cells[row][col] for row, col in places}
    places = [place for place, cell in cells.items() if not (cell.obscured or cell.struck or cell.written > 0.5)]
    if not places:
        return reading
    part, lattice = reading.lattice.region(pixels, 1.2 * glyphs.SIDE)
    grey, witnessed = in_grey(part) if part.ndim == 3 else part, bool(reading.strips)
    crops = [close_up(grey, lattice, *place, SIDE, SIDE / glyphs.SIDE) for place in places]
    keys = [(crop.tobytes(), edition(reading.weights or network.WEIGHTS), witnessed) for crop in crops]
    looks = _looks.copy()
    if new := {key: crop for key, crop in zip(keys, crops, strict=True) if key not in looks}:
        looks |= zip(new, _look(list(new.values()), reading.weights, witnessed), strict=True)
        if len(_looks) > REMEMBERED:
            _looks.clear()
        _looks.update((key, looks[key]) for key in keys)
    grid = [list(row) for row in reading.cells]
    for key, (row, col) in zip(keys, places, strict=True):
        grid[row][col] = merged(grid[row][col], *looks[key][:2])
    return replace(reading, cells=tuple(map(tuple, grid)), strips=reading.strips + looks[keys[0]][2])


def _look(crops: list[Pixels], weights: Path | None, witnessed: bool) -> list[Look]:
    restored = [[cv2.cvtColor(look, cv2.COLOR_GRAY2RGB) for look in _restore(crop)] for crop in crops]
    again = network.classify(np.array([halved(sharp) for sharp, _ in restored]), weights)
    guesses = [decode.clue_guesses(*heads, circled=True) for heads in zip(again.kind, again.numbers, strict=True)]
    if witnessed:
        rim = (SIDE - glyphs.SIDE) // 2
        lifted = [
            glyphs.lift(clean[rim:-rim, rim:-rim], ring > 0.5)
            for (_, clean), ring in zip(restored, again.circled[:, 1], strict=True)
        ]
        with suppress(TesseractError):  # the first reading stands
            [(said, sheet)] = tesseract.read_thrice([glyph.pixels if glyph else None for glyph in lifted])
            return [(*pair, (sheet,) if any(lifted) else ()) for pair in zip(guesses, said, strict=True)]
    return [(one, tesseract.NOTHING, ()) for one in guesses]


def _restore(cell: Pixels) -> tuple[Pixels, Pixels]:
    """The cell deblurred, and that again as black on white."""
    # These take a second to import, and most pictures need no closer look.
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


def merged(cell: CellReading, again: tuple[Guess, ...], said: Guess) -> CellReading:
    """Two looks at one crop share its damage: they are averaged, and what Tesseract said at first is never erased."""
    witness = said if cell.tesseract and cell.tesseract.text == UNNAMED else cell.tesseract
    chances: dict[str, float] = defaultdict(float)
    for guess in (*cell.network, *again) if cell.network else ():
        chances[guess.text] += guess.probability / 2
    return replace(cell, network=decode.ranked(chances), tesseract=witness)
