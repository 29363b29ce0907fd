"""The usual recipe's OCR alone: one pytesseract call for each clue's cell, in turn. It prints the seconds in them.

    python -m tests.benchmarks.recipe FOLDER

The recipe is given each photo's true corners and which cells hold clues, and only its calls are timed.
"""

import json
import os
import sys
import time
from pathlib import Path

import pytesseract

from tests.benchmarks.processes import CPU_TIME
from vision.io.images.document import ImageDocument
from vision.lattice import Lattice

CELL, INSET = 64, 6  # pixels


def now() -> float:
    return sum(os.times()[:4]) if CPU_TIME else time.perf_counter()


def main(folder: Path) -> None:
    os.environ["OMP_THREAD_LIMIT"] = "1"  # as ours has it, and at its quickest
    seconds = 0.0
    for photo in sorted(folder.glob("*.jpg")):
        pixels = ImageDocument(photo.read_bytes()).page(1).pixels
        for puzzle in json.loads(photo.with_suffix(".json").read_text(encoding="utf-8"))["puzzles"]:
            clues = [row.split() for row in puzzle["clues"]]
            grid = Lattice.from_corners(puzzle["corners"], len(clues), len(clues[0])).straighten(pixels, CELL)
            places = [(r * CELL, c * CELL) for r, row in enumerate(clues) for c, clue in enumerate(row) if clue != "."]
            start = now()
            for top, left in places:
                cell = grid[top + INSET : top + CELL - INSET, left + INSET : left + CELL - INSET]
                pytesseract.image_to_string(cell, config="--psm 7")
            seconds += now() - start
    print(seconds)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
