"""Tests whether Tesseract can read a typeface. If it cannot, its disagreement would keep a tuned reader in doubt."""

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

# This is a share of the numbers. On ordinary print Tesseract misnames a few in a hundred, even in poor photos.
MAX_MISNAMED = 0.1
SPECIMEN = (*range(1, 20), *range(2, 10))  # These numbers occur about as often as in a puzzle.


@dataclass(frozen=True)
class Misreadings:
    """How many numbers Tesseract named wrongly, and how many it could not name."""

    misnamed: int = 0
    unnamed: int = 0


def misreadings(cells: Sequence[Pixels], numbers: Sequence[int], circled: bool = False) -> Misreadings:
    """Counts Tesseract's errors on those cells, each glyphs.SIDE wide. If it cannot be run, it makes none."""
    lifted = [glyphs.lift(in_grey(cell), circled) for cell in cells]
    try:
        [(teacher_logits, _)] = ocr.read(lifted)
    except TesseractError:
        return Misreadings()
    others = [guess.text for guess, number in zip(teacher_logits, numbers, strict=True) if guess.text != str(number)]
    return Misreadings(len(others) - others.count(UNNAMED), others.count(UNNAMED))


def defeats_tesseract(face: Path) -> bool:
    cells = [flat((glyphs.SIDE, glyphs.SIDE), (255, 255, 255)) for _ in SPECIMEN]
    for cell, number in zip(cells, SPECIMEN, strict=True):
        ink = printed(face, str(number), 0.5 * glyphs.SIDE, 0.8 * glyphs.SIDE)
        stamp(cell, ink, np.full(2, glyphs.SIDE / 2), (0, 0, 0))
    return misreadings(cells, SPECIMEN).misnamed > MAX_MISNAMED * len(SPECIMEN)
