"""Damages labelled pictures step by step, and counts what `solve` says. No answer may be wrong.

python -m tests.benchmarks.damage [FOLDER...] [--rounds 2] [--only thumb,crop] [--keep DIR]
"""

import argparse
import json
import os
import sys
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from unittest.mock import patch

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import cv2
import numpy as np
from PIL import Image, ImageOps

from kuromasu.trust import candidates, genre, reconcile
from tests.benchmarks.harms import HARMS
from vision.lattice import Lattice
from vision.scan import scan

STEPS = 8
THRESHOLDS = (0.5, 0.1, 0.03, 0.01, 0.003, 0.001)
LARGEST_PITCH = 48
TIMEOUT = 10


def pictures(folders):
    for file in sorted(file for folder in folders for file in folder.iterdir()):
        if file.suffix in (".png", ".jpg", ".webp") and (label := file.with_suffix(".json")).exists():
            puzzles = json.loads(label.read_text(encoding="utf-8"))["puzzles"]
            if len(puzzles) == 1 and puzzles[0].get("count") == 1 and "corners" in puzzles[0]:
                yield file, puzzles[0]


def around_the_grid(file, puzzle):
    image = ImageOps.exif_transpose(Image.open(file)).convert("RGBA")
    pixels = np.asarray(Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB"))
    clues = np.array([row.split() for row in puzzle["clues"]])
    lattice = Lattice.from_corners(puzzle["corners"], *clues.shape)
    margin, scale = round(2 * lattice.pitch), min(1, LARGEST_PITCH / lattice.pitch)
    low, high = (np.rint(corner).astype(int) for corner in (lattice.corners.min(axis=0), lattice.corners.max(axis=0)))
    padded = np.pad(pixels, [(margin, margin), (margin, margin), (0, 0)], mode="edge")
    part = padded[low[1] : high[1] + 2 * margin, low[0] : high[0] + 2 * margin]
    reduced = cv2.resize(part, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return reduced, Lattice(lattice.points - low + margin).scaled(scale), np.argwhere(clues != ".")


def judged(verdicts, solution):
    answers = [list(verdict.outcome.solution) for verdict in verdicts if verdict.status == "solved"]
    if answers:
        return "solved" if all(answer == solution for answer in answers) else "WRONG"
    return "misjudged" if any(verdict.status in ("no-solution", "multiple") for verdict in verdicts) else "refused"


def trials(job):
    """For each step: the result, and the result at each least probability of a rival number."""
    (number, (file, puzzle)), harm, round_, keep = job
    cv2.setNumThreads(1)
    pixels, lattice, clues = around_the_grid(file, puzzle)
    found = []
    for step in range(1, STEPS + 1):
        random = np.random.default_rng([number, HARMS.index(harm), round_, step])
        damaged = harm(pixels, lattice, clues, (step - random.uniform(0, 0.5)) / STEPS, random)
        readings = genre.likeliest({reading: reading.evidence for reading in scan(damaged).readings})[0]
        by_threshold = {}
        for likely in THRESHOLDS:
            with patch.object(candidates, "RIVAL", likely):
                verdicts = [reconcile.settle(reading.evidence, timeout=TIMEOUT) for reading in readings]
            by_threshold[likely] = judged(verdicts, puzzle["solution"])
        result = by_threshold[candidates.RIVAL]
        if keep and result != "solved":
            Image.fromarray(damaged).save(keep / f"{result}-{harm.__name__}-{step}-{file.stem}-{round_}.png")
        found.append((harm.__name__, step, result, by_threshold))
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="*", default=[Path(__file__).parents[2] / "samples"])
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--only", type=lambda names: names.split(","), default=[harm.__name__ for harm in HARMS])
    parser.add_argument("--keep", type=Path, help="a folder for the pictures that were not solved")
    options = parser.parse_args()
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)
    harms = [harm for harm in HARMS if harm.__name__ in options.only]
    jobs = [
        (picture, harm, round_, options.keep)
        for picture in enumerate(pictures(options.folders))
        for harm in harms
        for round_ in range(options.rounds)
    ]
    steps, totals, thresholds = defaultdict(Counter), defaultdict(Counter), defaultdict(Counter)
    with ProcessPoolExecutor(2) as pool:
        for name, step, result, by_threshold in (trial for found in pool.map(trials, jobs) for trial in found):
            steps[name][step] += result == "solved"
            totals[name][result] += 1
            for likely, early in by_threshold.items():
                thresholds[likely][early] += 1

    def counts(tally):
        return "".join(f"{tally[result]:11}" for result in results)

    results, total = ("solved", "refused", "misjudged", "WRONG"), sum(totals.values(), Counter())
    heading = "".join(f"{result:>11}" for result in results)
    print(
        f"{total.total()} pictures, {len(jobs) // len(harms)} at each step. Misjudged: called no-solution or multiple."
    )
    print(f"{'damage':8}{heading}   solved at steps 1 to {STEPS}")
    for name, tally in totals.items():
        print(f"{name:8}{counts(tally)}  ", *(f"{steps[name][step]:3}" for step in range(1, STEPS + 1)))
    print(f"{'all':8}{counts(total)}\n\n{'rival':8}{heading}")
    for likely, tally in thresholds.items():
        print(f"{likely:<8}{counts(tally)}")
    sys.exit(total["WRONG"] > 0)


if __name__ == "__main__":
    main()
