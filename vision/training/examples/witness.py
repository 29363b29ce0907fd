"""Whether Tesseract can read a typeface. Where it cannot, its dissent would keep a tuned reader in doubt for ever."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from vision.arrays import Pixels
from vision.evidence import UNNAMED
from vision.reading import TesseractError
from vision.recognise import glyphs, ocr
from vision.recognise.crops import in_grey
from vision.training.pages.canvas import flat, stamp
from vision.training.pages.draft import printed

MOST_MISNAMED = 0.1  # of the numbers: on ordinary print it misnames a few in a hundred, even in poor photos
SPECIMEN = (*range(1, 20), *range(2, 10))  # about as often as a puzzle has them


@dataclass(frozen=True)
class Slips:
    """Counts of numbers."""

    misnamed: int = 0
    unnamed: int = 0


def slips(cells: Sequence[Pixels], numbers: Sequence[int], circled: bool = False) -> Slips:
    """Tesseract's on those cells, each glyphs.SIDE wide. Where it cannot be run, it makes none."""
    lifted = [glyphs.lift(in_grey(cell), circled) for cell in cells]
    try:
        [(said, _)] = ocr.read(lifted)
    except TesseractError:
        return Slips()
    others = [guess.text for guess, number in zip(said, numbers, strict=True) if guess.text != str(number)]
    return Slips(len(others) - others.count(UNNAMED), others.count(UNNAMED))


def defeats_tesseract(face: Path) -> bool:
    cells = [flat((glyphs.SIDE, glyphs.SIDE), (255, 255, 255)) for _ in SPECIMEN]
    for cell, number in zip(cells, SPECIMEN, strict=True):
        ink = printed(face, str(number), 0.5 * glyphs.SIDE, 0.8 * glyphs.SIDE)
        stamp(cell, ink, np.full(2, glyphs.SIDE / 2), (0, 0, 0))
    return slips(cells, SPECIMEN).misnamed > MOST_MISNAMED * len(SPECIMEN)
