"""Lays a cover where it does most harm, and counts what `check` says. No answer may be wrong, and no player blamed.

python -m tests.benchmarks.aimed [--count 3200] [--first 0] [--jobs 2] [--typefaces build] [--told] [--keep DIR]
"""

import argparse
import sys
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import cv2
from PIL import Image

from tests.support import aim, games
from vision.training.examples.store import materials

RESULTS = ("solved", "pointed", "refused", "misjudged", "BLAMED", "WRONG")


def trial(options, number):
    cv2.setNumThreads(1)
    faces = materials(options.typefaces, held_out=True) if options.typefaces else games.PLAIN
    harm, game, picture, hidden = aim.aimed(number, faces)
    result = aim.judge(game, picture, hidden, options.told, reader=options.reader)
    if result in RESULTS[3:]:
        print(result, harm, number, flush=True)
        if options.keep:
            options.keep.mkdir(parents=True, exist_ok=True)
            Image.fromarray(picture.pixels).save(options.keep / f"{result}-{harm}-{number}.png")
    return harm, result


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=3200)
    parser.add_argument("--first", type=int, default=0, help="each number is the seed of one picture")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--reader", default="both")
    parser.add_argument("--typefaces", type=Path, help="use the held-out typefaces, which npm fetches into this folder")
    parser.add_argument("--told", action="store_true", help="type in a hidden clue that is pointed at, and check again")
    parser.add_argument("--keep", type=Path, help="a folder for the pictures that were judged wrongly")
    options = parser.parse_args()
    tallies = defaultdict(Counter)
    with ProcessPoolExecutor(options.jobs) as pool:
        numbers = range(options.first, options.first + options.count)
        for harm, result in pool.map(partial(trial, options), numbers, chunksize=len(aim.HARMS)):
            tallies[harm][result] += 1
    total = tallies["all"] = sum(tallies.values(), Counter())
    print(f"{'cover':12}" + "".join(f"{result:>11}" for result in RESULTS))
    for harm, tally in tallies.items():
        print(f"{harm:12}" + "".join(f"{tally[result]:11}" for result in RESULTS))
    sys.exit(total["WRONG"] + total["BLAMED"] > 0)


if __name__ == "__main__":
    main()
