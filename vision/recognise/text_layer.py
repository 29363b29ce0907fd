"""Finds which number of a PDF's own text stands in each cell."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision.evidence import Place
from vision.io.page import Character
from vision.lattice import Lattice
from vision.reading import Reading


def with_text_layer(reading: Reading, digits: Sequence[Character]) -> Reading:
    if not digits:
        return reading
    numbers = _numbers_by_cell(digits, reading.lattice)
    return replace(reading, evidence=reading.evidence.mapped(lambda at, cell: replace(cell, pdf_text=numbers.get(at))))


def _numbers_by_cell(characters: Sequence[Character], lattice: Lattice) -> dict[Place, str]:
    """Returns the digits in each cell, in the puzzle's own reading order. Text lies on a flat page."""
    in_cells = np.array([[0, 0], [lattice.cols, 0], [lattice.cols, lattice.rows], [0, lattice.rows]], np.float32)
    matrix = cv2.getPerspectiveTransform(lattice.corners.astype(np.float32), in_cells)
    positions = cv2.perspectiveTransform(np.array([[(x, y) for _, x, y in characters]], float), matrix)[0].tolist()
    numbers: dict[Place, str] = defaultdict(str)
    for (col, row), (digit, _, _) in sorted(zip(positions, characters, strict=True)):
        if 0 <= row < lattice.rows and 0 <= col < lattice.cols:
            numbers[int(row), int(col)] += digit
    return dict(numbers)
