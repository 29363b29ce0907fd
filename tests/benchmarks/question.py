"""Prints the most seconds that choosing a question takes on a 17 × 17, and an answer's share of a reading's time.

python -m tests.benchmarks.question PUZZLES.jsonl
"""

import json
import sys
import time
from pathlib import Path
from random import Random
from statistics import median

from PIL import Image, ImageDraw

import kuromasu
from kuromasu.trust.questions import question_for
from kuromasu.trust.reconcile import settle
from tests.support.evidence import sure
from vision.evidence import CellEvidence

SIDE, COVERED = 17, 6


def timed(call, *arguments):
    start = time.perf_counter()
    return call(*arguments), time.perf_counter() - start


def choosing(listing):
    for line in listing.read_text(encoding="utf-8").splitlines():
        rows = [row.split() for row in json.loads(line)["clues"]]
        if len(rows) == len(rows[0]) == SIDE:
            places = [(r, c) for r, row in enumerate(rows) for c, clue in enumerate(row) if clue != "."]
            covers = dict.fromkeys(Random(0).sample(places, COVERED), CellEvidence(hidden=1.0))
            if (verdict := settle(sure(list(map(" ".join, rows)), covers))).status == "uncertain":
                yield timed(question_for, verdict, 30)[1]


def answering():
    photo = Image.open("samples/photo.jpg")
    ImageDraw.Draw(photo).ellipse((731, 659, 821, 749), "crimson")  # over the 3 at r5c7
    for _ in range(5):
        asking, reading = timed(kuromasu.solve, photo)
        answered, seconds = timed(asking.answer, 3)
        assert answered.status == "solved"
        yield seconds / reading


if __name__ == "__main__":
    print(max(choosing(Path(sys.argv[1]))), median(answering()))
